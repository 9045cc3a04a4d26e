"""The documents of the named graphs about records, and of the one that holds the example queries."""

from collections.abc import Iterable

import pyoxigraph as ox
from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from wenmai.publishing.examples import EXAMPLES_GRAPH
from wenmai.publishing.provenance import PROVENANCE_GRAPH, SOURCE_GRAPHS, source_graph
from wenmai.server.common.documents import Document, Paging
from wenmai.server.common.negotiation import HTML
from wenmai.server.common.presenter import Presenter
from wenmai.server.common.rdf import by_subject, said_of, term
from wenmai.server.common.visit import READ, CurrentVisit
from wenmai.sparql.tables import plain_text

router = APIRouter()


@router.api_route(f"/{EXAMPLES_GRAPH}", methods=READ)
@router.api_route(f"/{EXAMPLES_GRAPH}.{{extension}}", methods=READ)
def examples(visit: CurrentVisit) -> Response:
    snapshot, graph = visit.site.snapshot, visit.site.node(EXAMPLES_GRAPH)
    document = Document.at(visit, EXAMPLES_GRAPH)
    if document.format == HTML:
        return document.as_page("examples.html", examples=snapshot.manifest.publication.examples)
    triples = [quad.triple for quad in snapshot.store.quads_for_pattern(None, None, None, graph)]
    return document.as_rdf(triples, graph, paged="")


@router.api_route(f"/{PROVENANCE_GRAPH}", methods=READ)
@router.api_route(f"/{PROVENANCE_GRAPH}.{{extension}}", methods=READ)
def provenance(visit: CurrentVisit) -> Response:
    store, graph = visit.site.snapshot.store, visit.site.node(PROVENANCE_GRAPH)
    subjects = _subjects(store.quads_for_pattern(None, None, None, graph))
    paging = Paging.of(visit, len(subjects))
    quads = (quad for subject in paging.cut(subjects) for quad in store.quads_for_pattern(subject, None, None, graph))
    return _listed(Document.at(visit, PROVENANCE_GRAPH, paging), [quad.triple for quad in quads], "provenance_graph")


@router.api_route(f"/{SOURCE_GRAPHS}{{name}}", methods=READ)
@router.api_route(f"/{SOURCE_GRAPHS}{{name}}.{{extension}}", methods=READ)
def source(visit: CurrentVisit, name: str) -> Response:
    """Lists the source's records, whose own documents say the rest."""
    site, path = visit.site, SOURCE_GRAPHS + name
    found = next((source for source in site.snapshot.manifest.sources if source_graph(source) == path), None)
    if found is None:
        raise HTTPException(404)
    stated = site.snapshot.store.quads_for_pattern(None, term("wm:source"), ox.Literal(found), ox.DefaultGraph())
    records = _subjects(stated)
    paging = Paging.of(visit, len(records))
    triples = said_of(site.node(path), {"rdfs:label": found, "dcterms:hasPart": paging.cut(records)})
    return _listed(Document.at(visit, path, paging), triples, "source_graph")


def _subjects(quads: Iterable[ox.Quad]) -> list[ox.NamedNode]:
    return sorted({quad.subject for quad in quads if isinstance(quad.subject, ox.NamedNode)}, key=str)


def _listed(document: Document, triples: list[ox.Triple], title: str) -> Response:
    if document.format != HTML:
        return document.as_rdf(triples, document.visit.site.node(document.stem), paged="subjects")
    presenter = Presenter(document.visit)
    cards = [
        (plain_text(subject).partition("#")[2], presenter.value(subject), presenter.rows(properties))
        for subject, properties in by_subject(triples).items()
    ]
    return document.as_page("named_graph.html", title=title, cards=cards)
