"""Checks on a new snapshot that no single record can answer. One that fails keeps it from going live."""

from collections.abc import Collection, Mapping

import pyoxigraph as ox

from wenmai.errors import BuildError
from wenmai.publishing.publication import Publication
from wenmai.vocabulary import PREFIXES, expand

_MUST_FIND_NOTHING = {
    "has two authors at one position": """
        SELECT ?it { ?it wm:authorship/wm:position ?position }
        GROUP BY ?it HAVING (COUNT(DISTINCT ?position) != MAX(?position) || COUNT(*) != MAX(?position))""",
    "is a record that no entity was derived from": """
        SELECT ?it { ?it a wm:Record FILTER NOT EXISTS { ?entity prov:wasDerivedFrom ?it } }""",
}


def check_graph(
    store: ox.Store, expected: Mapping[str, int], publication: Publication, touched: Collection[str] | None = None
) -> int:
    """`expected` counts the entities by class. Returns the number of triples in the merged graph.

    A new store is checked whole, and counted into `publication`. Of a patched one, which `publication` counts
    already, only the `touched` terms are.
    """

    def rows(query: str) -> list[list[str]]:
        solutions = store.query(query, prefixes=PREFIXES)
        assert isinstance(solutions, ox.QuerySolutions)
        return [[term.value for term in solution] for solution in solutions]

    def counts(pattern: str) -> dict[str, int]:
        return {it: int(n) for it, n in sorted(rows(f"SELECT ?it (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?it"))}

    if contested := _same_as_two(store, touched):
        raise _failure(f"{contested} is owl:sameAs two entities")
    for fault, query in _MUST_FIND_NOTHING.items():
        if touched is not None:
            # With a plain join, Oxigraph would scan the whole graph.
            query = f"SELECT ?it {{ VALUES ?it {{ {' '.join(touched)} }} LATERAL {{ {query} }} }}"
        if culprits := rows(f"{query} LIMIT 1"):
            raise _failure(f"{culprits[0][0]} {fault}")
    if touched is None:
        publication.classes, publication.properties = counts("?s a ?it"), counts("?s ?it ?o")
    for cls, count in expected.items():
        if (held := publication.classes.get(expand(cls), 0)) != count:
            raise _failure(f"it holds {held} of {count} {cls}")
    return sum(publication.properties.values())


def _same_as_two(store: ox.Store, touched: Collection[str] | None) -> str | None:
    """A query's GROUP BY would take five times the memory."""
    seen: set[int] = set()
    same_as = ox.NamedNode(expand("owl:sameAs"))
    for term in [None] if touched is None else [ox.NamedNode(term[1:-1]) for term in touched]:
        for quad in store.quads_for_pattern(None, same_as, term, ox.DefaultGraph()):
            if (digest := hash(quad.object)) in seen:
                return str(quad.object).strip("<>")
            seen.add(digest)
    return None


def _failure(cause: str) -> BuildError:
    return BuildError(f"the new graph failed a check ({cause}), so the last good one stays")
