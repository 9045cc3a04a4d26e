"""Drawing the graph's outline while its entities are written."""

from collections import Counter
from collections.abc import Iterator

from wenmai import terms
from wenmai.fusion.choice import Values
from wenmai.publishing.outline import Item, Relation
from wenmai.publishing.writer import SnapshotWriter
from wenmai.vocabulary import AUTHORSHIP, CITATION, INVERSES, WORKS, kind_of

RELATIONS: dict[str, Relation] = {
    "dcterms:creator": "author",
    "dcterms:isPartOf": "venue",
    "dcterms:subject": "keyword",
    "cito:cites": "cites",
    "cito:usesDataFrom": "dataset",
    "dcterms:hasVersion": "version",
    "wm:proposes": "proposes",
    "wm:improves": "improves",
    "wm:applies": "applies",
}
_STATED_BACKWARDS = {prop: RELATIONS[inverse] for prop, inverse in INVERSES.items() if inverse in RELATIONS}


class Outliner:
    def __init__(self, writer: SnapshotWriter, base: str) -> None:
        self._writer = writer
        self._base = base
        self._things: dict[str, tuple[str, str, int | None]] = {}
        self._links: list[tuple[str, Relation, list[str]]] = []
        self._authorships: dict[str, list[str]] = {}
        self._affiliations: dict[str, list[str]] = {}
        self.items: list[Item] = []
        self.links: list[tuple[int, Relation, int, int]] = []
        """Both are filled by `finish`."""

    def observe(self, iri: str, cls: str, values: Values) -> None:
        if cls == AUTHORSHIP and "wm:affiliation" in values:
            self._affiliations[iri] = values["wm:affiliation"]
        if cls in (AUTHORSHIP, CITATION):
            return
        year = int(terms.lexical(years[0])) if (years := values.get("wm:year")) else None
        self._things[iri] = (kind_of(cls), terms.lexical(values["rdfs:label"][0]), year)
        if cls in WORKS:
            self._authorships[iri] = values.get("wm:authorship", [])
            self._links += [(iri, relation, values[prop]) for prop, relation in RELATIONS.items() if prop in values]
            for prop, relation in _STATED_BACKWARDS.items():
                self._links += [(other, relation, [iri]) for other in values.get(prop, ())]

    def finish(self) -> None:
        ids = {iri: number for number, iri in enumerate(sorted(self._things), 1)}
        links = self.links = sorted(
            {
                (ids[work], relation, ids[thing], place if relation == "author" else 0)
                for work, relation, things in self._all_links()
                if work in ids
                for place, thing in enumerate(things, 1)
                if thing in ids
            }
        )
        # A work that both cites and uses a dataset counts once.
        weights = Counter(thing for _, thing in {(work, thing) for work, how, thing, _ in links if how != "version"})
        start = len(self._base) + 1
        self.items = [Item(number, iri[start:-1], *self._things[iri], weights[number]) for iri, number in ids.items()]
        self._writer.add_outline(self.items, links)

    def _all_links(self) -> Iterator[tuple[str, Relation, list[str]]]:
        yield from self._links
        for work, authorships in self._authorships.items():
            yield work, "institution", [at for place in authorships for at in self._affiliations.get(place, ())]
