"""Which triples the document about an entity holds."""

from collections.abc import Sequence

import pyoxigraph as ox

from wenmai.server.common.rdf import LABEL, TYPE, term
from wenmai.server.common.site import Site

AUTHORSHIP = term("wm:authorship")


def describe(site: Site, path: str, incoming: Sequence[tuple[str, str]], in_full: bool) -> list[ox.Triple]:
    """The given incoming links and, if `in_full`, all that is said of the entity; with everyone's labels."""
    entity = site.node(path)
    if in_full:
        triples = site.about(entity)
        for authorship in [triple.object for triple in triples if triple.predicate == AUTHORSHIP]:
            if isinstance(authorship, ox.NamedNode):
                triples += site.about(authorship)
        triples += site.snapshot.record_claims(path)
        triples += site.provenance(entity)
    else:
        triples = site.about(entity, TYPE) + site.about(entity, LABEL)
    described = {triple.subject for triple in triples}
    triples += [ox.Triple(ox.NamedNode(subject), ox.NamedNode(link), entity) for link, subject in incoming]
    neighbours = {node for triple in triples for node in (triple.subject, triple.object)}
    return triples + site.labels(neighbours - described)
