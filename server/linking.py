"""The routes by which other graphs find, mirror and follow this one."""

from fastapi import APIRouter

from wenmai.server import changes, dumps, named_graphs, signposting, sitemaps, void

router = APIRouter()
for _routes in (void, dumps, changes, named_graphs, signposting, sitemaps):
    router.include_router(_routes.router)
