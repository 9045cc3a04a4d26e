"""Checks on a new snapshot that no single record can answer. One that fails keeps it from going live."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph as ox

from wenmai.errors import BuildError
from wenmai.publishing.publication import Publication
from wenmai.vocabulary import PREFIXES, expand

_MUST_FIND_NOTHING = {
    "is owl:sameAs two entities": """
        SELECT ?it { ?entity owl:sameAs ?it } GROUP BY ?it HAVING (COUNT(*) > 1)""",
    "has two authors at one position": """
        SELECT ?it { ?it wm:authorship/wm:position ?position }
        GROUP BY ?it HAVING (COUNT(DISTINCT ?position) != MAX(?position) || COUNT(*) != MAX(?position))""",
    "is a record that no entity was derived from": """
        SELECT ?it { ?it a wm:Record FILTER NOT EXISTS { ?entity prov:wasDerivedFrom ?it } }""",
}


def check_graph(store: ox.Store, expected: Mapping[str, int], publication: Publication) -> int:
    """`expected` counts the entities written, by class.

    Returns the number of triples in the merged graph, and notes in `publication` how they divide.
    """

    def rows(query: str) -> list[list[str]]:
        solutions = store.query(query, prefixes=PREFIXES)
        assert isinstance(solutions, ox.QuerySolutions)
        return [[term.value for term in solution] for solution in solutions]

    def counts(pattern: str) -> dict[str, int]:
        return {it: int(n) for it, n in sorted(rows(f"SELECT ?it (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?it"))}

    with ThreadPoolExecutor(2) as threads:
        properties = threads.submit(counts, "?s ?it ?o")
        found = threads.map(rows, (f"{query} LIMIT 1" for query in _MUST_FIND_NOTHING.values()))
        for fault, culprits in zip(_MUST_FIND_NOTHING, found, strict=True):
            if culprits:
                raise _failure(f"{culprits[0][0]} {fault}")
        publication.classes, publication.properties = counts("?s a ?it"), properties.result()
    for cls, count in expected.items():
        if (held := publication.classes.get(expand(cls), 0)) != count:
            raise _failure(f"it holds {held} of {count} {cls}")
    return sum(publication.properties.values())


def _failure(cause: str) -> BuildError:
    return BuildError(f"the new graph failed a check ({cause}), so the last good one stays")
