"""Works as the lines of a list: what the `paper_list` macro shows."""

from collections.abc import Iterable
from typing import NamedTuple

import pyoxigraph as ox

from wenmai.server.rdf import term
from wenmai.server.values import Presenter, Value
from wenmai.server.visit import Visit
from wenmai.sparql.tables import plain_text

_AUTHORS_SHOWN = 4
_TRUE = ox.Literal(True)


class WorkLine(NamedTuple):
    path: str
    title: Value
    authors: list[Value]
    more_authors: int
    venue: Value | None
    year: str
    citations: int
    """By works in this graph."""
    is_retracted: bool
    is_open: bool


def work_lines(visit: Visit, paths: Iterable[str]) -> list[WorkLine]:
    """`paths` are those of papers or datasets, as in `id/paper/…`."""
    presenter = Presenter(visit)
    return [_line(visit, presenter, path) for path in paths]


def _line(visit: Visit, presenter: Presenter, path: str) -> WorkLine:
    work = visit.site.node(path)
    authors = [triple.object for triple in visit.site.about(work, term("dcterms:creator"))]
    venue = presenter.first(work, term("dcterms:isPartOf"))
    return WorkLine(
        path,
        presenter.value(work)._replace(note=""),
        presenter.values(authors[:_AUTHORS_SHOWN]),
        len(authors[_AUTHORS_SHOWN:]),
        presenter.value(venue) if venue else None,
        plain_text(presenter.first(work, term("wm:year"))),
        sum(link == term("cito:cites").value for link, _ in visit.site.incoming(work)),
        presenter.first(work, term("wm:isRetracted")) == _TRUE,
        presenter.first(work, term("wm:isOpenAccess")) == _TRUE,
    )
