"""Finding the authors who have a name: in either order, and in Chinese characters or in pinyin."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import pyoxigraph as ox

from wenmai.publishing.snapshot import Snapshot
from wenmai.server.rdf import LABEL, term
from wenmai.values.name_matching import agreement
from wenmai.values.name_readings import HAS_HAN, Reading, read_name
from wenmai.values.names import COMPOUND_SURNAMES

_NAMINGS = (LABEL, term("skos:altLabel"))
_IN_CHARACTERS = "SELECT path, label FROM things WHERE kind = 'author' AND label BETWEEN '\u3400' AND '\ua000'"


class Namesakes:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def of(self, names: list[str]) -> set[str]:
        """The paths of the authors who have one of a person's names. The first is the one that they go by."""
        # "W. Wang" is another name of half the Wangs, so it counts only for someone who has no fuller one.
        names = [names[0], *(name for name in names[1:] if all(len(word.strip(".")) > 1 for word in name.split()))]
        found = set()
        for name in names:
            readings = [reading for reading in read_name(name).readings if reading.is_chinese]
            found |= self._written({name, *(text for reading in readings for text in _spellings(reading))})
            for reading in readings:
                alike = self._by_surname.get(reading.family, ())
                found |= {path for path, label in alike if agreement(name, label)}
        return found

    def _written(self, spellings: Iterable[str]) -> set[str]:
        base, store = self._snapshot.base, self._snapshot.store
        subjects = (
            quad.subject.value
            for spelling in spellings
            for naming in _NAMINGS
            for quad in store.quads_for_pattern(None, naming, ox.Literal(spelling), ox.DefaultGraph())
            if isinstance(quad.subject, ox.NamedNode)
        )
        return {uri.removeprefix(base) for uri in subjects if uri.startswith(f"{base}id/author/")}

    @cached_property
    def _by_surname(self) -> dict[str, list[tuple[str, str]]]:
        """The authors named in characters, by their surname in pinyin. Reading every whole name would take too long."""
        by_characters = defaultdict(list)
        for path, label in self._snapshot.outline.rows(_IN_CHARACTERS):
            if HAS_HAN.match(label):
                by_characters[label[:2] if label[:2] in COMPOUND_SURNAMES else label[0]].append((path, label))
        found: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for authors in by_characters.values():
            shortest = min((label for _, label in authors), key=lambda label: (len(label) < 2, len(label), label))
            for surname in {reading.family for reading in read_name(shortest).readings}:
                found[surname] += authors
        return found


def _spellings(reading: Reading) -> set[str]:
    givens = {"".join(reading.given).title(), "-".join(reading.given).title(), "-".join(reading.given).capitalize()}
    family = reading.family.title()
    return {spelling for given in givens for spelling in (f"{given} {family}", f"{family} {given}")}
