"""The named graph that holds the evidence for links, as a paged document."""

import pyoxigraph as ox
from fastapi import APIRouter, Response

from wenmai.server.common.documents import Document, Paging
from wenmai.server.common.negotiation import HTML
from wenmai.server.common.presenter import Presenter
from wenmai.server.common.rdf import by_subject
from wenmai.server.common.visit import READ, CurrentVisit
from wenmai.sparql.tables import plain_text
from wenmai.vocabulary import ALIGNMENT_GRAPH

router = APIRouter()


@router.api_route(f"/{ALIGNMENT_GRAPH}", methods=READ)
@router.api_route(f"/{ALIGNMENT_GRAPH}.{{extension}}", methods=READ)
def alignment(visit: CurrentVisit) -> Response:
    site = visit.site
    paging = Paging.of(visit, len(site.alignment_links))
    document = Document.at(visit, ALIGNMENT_GRAPH, paging)
    triples = [
        quad.triple
        for link in paging.cut(site.alignment_links)
        for quad in site.snapshot.store.quads_for_pattern(ox.NamedNode(link), None, None, site.alignment_graph)
    ]
    if document.format != HTML:
        return document.as_rdf(triples, site.alignment_graph, paged="links")
    presenter = Presenter(visit)
    links = [
        (plain_text(link).rpartition("#")[2], presenter.rows(properties))
        for link, properties in by_subject(triples).items()
    ]
    return document.as_page("alignment.html", links=links)
