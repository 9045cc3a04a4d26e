"""The home page, the health check and the pages' own files."""

from datetime import UTC

import orjson
from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from wenmai.server.assets import assets
from wenmai.server.negotiation import HTML
from wenmai.server.responses import render, respond
from wenmai.server.values import Presenter
from wenmai.server.visit import READ, CurrentVisit
from wenmai.vocabulary import MAPPABLE_CLASSES, RECORD, kind_of

router = APIRouter()

_KINDS = [kind_of(cls) for cls in (*MAPPABLE_CLASSES, RECORD)]


@router.api_route("/", methods=READ)
def home(visit: CurrentVisit) -> Response:
    manifest, presenter = visit.site.snapshot.manifest, Presenter(visit)
    counts = {kind: manifest.entities.get(kind, 0) for kind in _KINDS} | manifest.entities
    body = render(
        visit,
        "home.html",
        counts={kind: count for kind, count in counts.items() if count},
        triples=manifest.triples,
        built_at=manifest.built_at.astimezone(UTC),
        starting_points={kind: presenter.values(found) for kind, found in visit.site.starting_points.items()},
    )
    return respond(visit, body, HTML.media_type)


@router.api_route("/healthz", methods=READ)
async def health(visit: CurrentVisit) -> Response:
    snapshot = visit.site.snapshot
    report = {
        "status": "ok",
        "snapshot": snapshot.path.name,
        "built_at": snapshot.manifest.built_at,
        "triples": snapshot.manifest.triples,
    }
    return Response(orjson.dumps(report), headers={"Cache-Control": "no-store"}, media_type="application/json")


@router.api_route("/static/{name}", methods=READ)
async def static_file(visit: CurrentVisit, name: str) -> Response:
    if not (asset := assets().get(name)):
        raise HTTPException(404)
    is_pinned = visit.request.query_params.get("v") == asset.version
    headers = {"Cache-Control": "max-age=31536000, immutable"} if is_pinned else {}
    return respond(visit, asset.body, asset.media_type, dated=False, headers=headers)
