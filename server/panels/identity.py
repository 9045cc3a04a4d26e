"""An entity elsewhere on the web, and as linked data here."""

from collections.abc import Iterator

from wenmai.server.panel import Panel
from wenmai.server.subject import Subject

_OUTWARD = ("owl:sameAs", "skos:exactMatch", "foaf:homepage", "foaf:page", "foaf:isPrimaryTopicOf")


def panels(subject: Subject) -> Iterator[Panel]:
    word, is_ours = subject.visit.word, subject.site.is_entity
    links = list(dict.fromkeys(node for name in _OUTWARD for node in subject.nodes(name)))
    yield Panel(
        "elsewhere",
        word("panel_elsewhere"),
        70,
        lambda: [node for node in links if not is_ours(node)],
        "values.html",
        lambda nodes: list(dict.fromkeys(map(subject.presenter.outward, nodes))),
        is_aside=True,
        is_counted=False,
        # A link to another live entity stays among the details.
        covers=tuple(name for name in _OUTWARD if name == "owl:sameAs" or not any(map(is_ours, subject.nodes(name)))),
    )
    former = [node.value for node in subject.nodes("owl:sameAs") if is_ours(node)]
    uris = [subject.uri, *former]
    yield Panel("data", word("panel_data"), 80, uris.copy, "data.html", at_first=None, is_aside=True, is_counted=False)
