"""The home page, the health check and the pages' own files."""

from datetime import UTC

import orjson
from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from wenmai.publishing.outline import Item
from wenmai.server.common.assets import assets
from wenmai.server.common.downloads import csv_download
from wenmai.server.common.negotiation import HTML
from wenmai.server.common.presenter import Presenter, Value
from wenmai.server.common.responses import render, respond
from wenmai.server.common.visit import READ, CurrentVisit
from wenmai.server.common.work_lines import work_lines
from wenmai.server.common.year_chart import year_chart, year_table
from wenmai.server.linking.discovery import discovery_links

router = APIRouter()

_KINDS = ("paper", "author", "institution", "venue", "keyword", "dataset", "method", "webpage", "thing")
_LEADING = ("author", "institution", "venue")
_YEARS_QUERY = "SELECT ?year (COUNT(?work) AS ?works) WHERE {\n  ?work wm:year ?year .\n} GROUP BY ?year ORDER BY ?year"


@router.api_route("/", methods=READ)
def home(visit: CurrentVisit) -> Response:
    site, presenter = visit.site, Presenter(visit)
    manifest, outline = site.snapshot.manifest, site.snapshot.outline
    starts = site.starting_points
    papers = {"cited": starts.most_cited, "newest": starts.newest}
    sources = sorted(manifest.sources.items(), key=lambda source: (-source[1].published, source[0]))

    def counted(items: list[Item]) -> list[tuple[Value, int]]:
        return [(presenter.named(item.path, item.label), item.weight) for item in items]

    body = render(
        visit,
        "home.html",
        counts={kind: manifest.entities[kind] for kind in _KINDS if manifest.entities.get(kind)},
        triples=manifest.triples,
        built_at=manifest.built_at.astimezone(UTC),
        chart=starts.works_by_year and year_chart(starts.works_by_year),
        years_query=_YEARS_QUERY,
        papers={order: work_lines(visit, (item.path for item in items)) for order, items in papers.items()},
        topics=counted(starts.topics),
        leading={kind: counted(outline.heaviest(kind, 6)) for kind in _LEADING},
        sources=[(Value(name), counts.published) for name, counts in sources if counts.published],
    )
    return respond(visit, body, HTML.media_type, links=discovery_links(site))


@router.api_route("/years.csv", methods=READ)
def works_by_year(visit: CurrentVisit) -> Response:
    return csv_download("years.csv", year_table(visit, visit.site.starting_points.works_by_year))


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
