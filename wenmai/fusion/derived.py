"""Relations that follow from the fused graph: co-authors, membership, keyword co-occurrence and inverses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from sys import intern

import msgspec

from wenmai import terms
from wenmai.fusion.choice import Values
from wenmai.settings import GraphSettings
from wenmai.vocabulary import INVERSES, WORKS

# A work with more is an index, and its pairs would cost the square.
MAX_KEYWORDS = 200
_DERIVED = frozenset({"org:memberOf", "wm:coauthor", "wm:cooccursWith", "wm:isRetracted", *INVERSES.values()})

Statements = tuple[str, str, list[str]]
"""A subject, a property and its objects."""


class Ties(msgspec.Struct, array_like=True, gc=False):
    """What one entity adds to the derived relations."""

    stated: list[Statements]
    implied: list[Statements]
    team: list[str] = []
    keywords: list[str] = []


def ties_of(iri: str, cls: str, values: Values, places: list[Values], settings: GraphSettings, base: str) -> Ties:
    """`places` describe a work's authorships."""
    ties = Ties([(iri, prop, values[prop]) for prop in sorted(_DERIVED.intersection(values))], [])
    if cls not in WORKS:
        return ties
    ties.implied += [
        (at["wm:author"][0], "org:memberOf", at["wm:affiliation"]) for at in places if "wm:affiliation" in at
    ]
    if len(values.get("wm:authorship", ())) <= settings.coauthor_max_authors:
        ties.team = values.get("dcterms:creator", [])
    if len(keywords := values.get("dcterms:subject", [])) <= MAX_KEYWORDS:
        ties.keywords = keywords
    echoes = [(prop, inverse, iri) for prop, inverse in INVERSES.items()]
    for prop, echo, value in (*echoes, ("cito:retracts", "wm:isRetracted", terms.boolean(True))):
        ties.implied += [(other, echo, [value]) for other in values.get(prop, ()) if other.startswith(f"<{base}id/")]
    return ties


class Derived:
    """A subject's statements are worked out when asked for, since co-authors are many times the authorships."""

    def __init__(self, all_ties: Iterable[Ties], settings: GraphSettings) -> None:
        self._settings = settings
        self._teams: dict[str, list[list[str]]] = defaultdict(list)
        self._keyword_sets: dict[str, list[list[str]]] = defaultdict(list)
        self._implied: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        """By property, then by subject."""
        self._stated: dict[tuple[str, str], list[str]] = {}
        for ties in all_ties:
            for subject, prop, objects in ties.stated:
                self._stated[subject, prop] = objects
            for subject, prop, objects in ties.implied:
                self._implied[prop][intern(subject)] += map(intern, objects)
            for members, sets in ((ties.team, self._teams), (ties.keywords, self._keyword_sets)):
                for member in (together := list(map(intern, members))):
                    sets[member].append(together)
        self._implied["wm:cooccursWith"] = self._cooccurring()

    def subjects(self) -> Iterator[str]:
        """All of which something may follow, each once."""
        yield from self._teams
        yield from dict.fromkeys(it for it in chain.from_iterable(self._implied.values()) if it not in self._teams)

    def about(self, subject: str) -> Values:
        """Without what was stated outright, so that no line of a dump is there twice."""
        implied = {prop: set(known[subject]) for prop, known in self._implied.items() if subject in known}
        if subject in self._teams:
            implied["wm:coauthor"] = set(chain.from_iterable(self._teams[subject])) - {subject}
        return {
            prop: sorted(unstated)
            for prop in sorted(implied)
            if (unstated := implied[prop].difference(self._stated.get((subject, prop), ())))
        }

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
