"""Relations that follow from the fused graph: co-authors, membership, keyword co-occurrence and inverses."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from wenmai import terms
from wenmai.fusion.choice import Values
from wenmai.settings import GraphSettings
from wenmai.vocabulary import AUTHORSHIP, INVERSES, WORKS

# A work with more is an index, and its pairs would cost the square.
MAX_KEYWORDS = 200
_DERIVED = frozenset({"org:memberOf", "wm:coauthor", "wm:cooccursWith", "wm:isRetracted", *INVERSES.values()})

Statements = tuple[str, str, list[str]]
"""A subject, a property and its objects."""


class Derived:
    def __init__(self, settings: GraphSettings, base: str) -> None:
        self._settings = settings
        self._own = f"<{base}id/"
        self._teams: dict[str, list[list[str]]] = defaultdict(list)
        self._keyword_sets: dict[str, list[list[str]]] = defaultdict(list)
        self._sets: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._stated: dict[tuple[str, str], list[str]] = {}

    def observe(self, subject: str, cls: str, values: Values) -> None:
        for prop in _DERIVED.intersection(values):
            self._stated[subject, prop] = values[prop]
        if cls == AUTHORSHIP and "wm:affiliation" in values:
            self._sets[values["wm:author"][0], "org:memberOf"].update(values["wm:affiliation"])
        if cls not in WORKS:
            return
        if len(values.get("wm:authorship", ())) <= self._settings.coauthor_max_authors:
            for author in (team := values.get("dcterms:creator", [])):
                self._teams[author].append(team)
        if len(keywords := values.get("dcterms:subject", [])) <= MAX_KEYWORDS:
            for keyword in keywords:
                self._keyword_sets[keyword].append(keywords)
        for prop, inverse in INVERSES.items():
            for other in values.get(prop, ()):
                if other.startswith(self._own):
                    self._sets[other, inverse].add(subject)
        for other in values.get("cito:retracts", ()):
            if other.startswith(self._own):
                self._sets[other, "wm:isRetracted"].add(terms.boolean(True))

    def statements(self) -> Iterator[Statements]:
        """Without those that were stated outright, so that no line of a dump is there twice."""
        for subject, prop, objects in self._implied():
            yield subject, prop, list(objects.difference(self._stated.get((subject, prop), ())))

    def _implied(self) -> Iterator[tuple[str, str, set[str]]]:
        for (subject, prop), objects in self._sets.items():
            yield subject, prop, objects
        for author, teams in self._teams.items():
            yield author, "wm:coauthor", set(chain.from_iterable(teams)) - {author}
        for keyword, partners in self._cooccurring().items():
            yield keyword, "wm:cooccursWith", set(partners)

    def _cooccurring(self) -> dict[str, list[str]]:
        """The strongest pairs by cosine first, while both keywords have room, so that the relation is symmetric."""
        room, least = self._settings.cooccurrence_max_per_keyword, self._settings.cooccurrence_min_papers
        uses = {keyword: len(sets) for keyword, sets in self._keyword_sets.items()}
        candidates: set[tuple[float, int, str, str]] = set()
        for keyword, sets in self._keyword_sets.items():
            if len(sets) >= least:
                counts = Counter(chain.from_iterable(sets))
                del counts[keyword]
                ranked = [
                    (-shared * shared / uses[other], other) for other, shared in counts.items() if shared >= least
                ]
                for _, other in sorted(ranked)[: 2 * room]:
                    cosine_squared = counts[other] ** 2 / (len(sets) * uses[other])
                    candidates.add((-cosine_squared, -counts[other], min(keyword, other), max(keyword, other)))
        partners: dict[str, list[str]] = defaultdict(list)
        for _, _, one, other in sorted(candidates):
            if len(partners[one]) < room and len(partners[other]) < room:
                partners[one].append(other)
                partners[other].append(one)
        return partners
