"""The web application."""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import FastAPI

from wenmai.publishing.shelf import Shelf
from wenmai.server import alignment, endpoint, entities, explorer, home, networks, openapi, schemas, search
from wenmai.server.failures import answer_failures
from wenmai.server.gateway import Gateway
from wenmai.settings import Settings
from wenmai.sparql.pool import QueryPool

# Queries wait on threads of their own, so that however many there are, pages are still served.
_QUERY_THREADS = 64


def create_app(shelf: Shelf, settings: Settings) -> FastAPI:
    """Serves whichever snapshot is live on the shelf, under that snapshot's base."""
    # The redirect for a trailing slash would be built from Host, and /docs loads from a CDN.
    app = FastAPI(title=settings.name, openapi_url=None, redirect_slashes=False, lifespan=_lifespan)
    app.state.pool = QueryPool(settings.sparql)
    app.state.query_threads = ThreadPoolExecutor(_QUERY_THREADS + settings.sparql.workers, "query")
    for routes in (home, entities, endpoint, schemas, alignment, explorer, networks, search, openapi):
        app.include_router(routes.router)
    answer_failures(app)
    app.add_middleware(Gateway, shelf=shelf, settings=settings)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.pool.close()
