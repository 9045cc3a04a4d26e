"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from wenmai.publishing.shelf import Shelf
from wenmai.server import (
    alignment,
    endpoint,
    entities,
    explorer,
    home,
    lineage,
    linking,
    monitoring,
    networks,
    openapi,
    reconciliation,
    schemas,
    search,
)
from wenmai.server.compression import Compression
from wenmai.server.failures import answer_failures
from wenmai.server.gateway import Gateway
from wenmai.server.query_queue import QueryQueue
from wenmai.settings import Settings


def create_app(shelf: Shelf, settings: Settings) -> FastAPI:
    """Serves whichever snapshot is live on the shelf, under that snapshot's base."""
    # The redirect for a trailing slash would be built from Host, and /docs loads from a CDN.
    app = FastAPI(title=settings.name, openapi_url=None, redirect_slashes=False, lifespan=_lifespan)
    app.state.settings = settings
    app.state.dumps = shelf.dumps
    app.state.queries = QueryQueue(settings.sparql)
    app.state.metrics = monitoring.Metrics()
    endpoint.add_endpoint(app)
    for routes in (
        home,
        entities,
        schemas,
        alignment,
        linking,
        explorer,
        networks,
        lineage,
        search,
        openapi,
        reconciliation,
        monitoring,
    ):
        app.include_router(routes.router)
    answer_failures(app)
    # The last to be added is the first to see a request.
    app.add_middleware(Compression)
    app.add_middleware(Gateway, shelf=shelf, settings=settings)
    app.add_middleware(monitoring.Monitor, metrics=app.state.metrics)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.queries.close()
