"""Mentions: the nodes of all records, cut down to what alignment needs."""

from array import array
from collections.abc import Iterator, Sequence
from sys import intern
from typing import NamedTuple

import msgspec

from wenmai import terms
from wenmai.claims import Claims, Node, Value, is_link
from wenmai.extraction.finds import Extracted
from wenmai.values.text import folded
from wenmai.vocabulary import AUTHOR, AUTHORSHIP, DATASET, PAPER, WORKS

# Large, and no matcher reads them.
_NOT_KEPT = frozenset(
    {"dcterms:abstract", "cito:cites", "dcterms:creator", "wm:authorship", "wm:author", "wm:position"}
    | {"wm:printedName", "foaf:name", "foaf:page", "dcterms:license", "wm:citationCount", "wm:isOpenAccess"}
    | {"wm:pageLinksTo", "foaf:givenName", "foaf:familyName"}
)
Facts = dict[str, Sequence[Value]]
_NO_FACTS: Facts = {}
_NO_NODE = -1


class Mention(msgspec.Struct, gc=False):
    cls: str
    ids: tuple[str, ...]
    name: str
    record: int
    """The number of its record; of the first, if it is shared."""
    node: int
    """Its index in that record's claims."""
    facts: Facts
    """The node's values, with mention numbers for nodes."""
    is_shared: bool = False
    """Stands for every nested node with these identifiers and this name, such as one keyword on a thousand papers."""
    authority: str = ""
    in_registry: bool = False
    """Only registries, such as ROR, mention it."""
    occurrences: int = 1
    """0 for one that a matcher read out of some text."""

    @property
    def is_subject(self) -> bool:
        return self.node == 0

    def texts(self, prop: str) -> list[str]:
        """Literals as plain text, IRIs without their brackets, and links as identifiers."""
        return [v if is_link(v) else terms.lexical(v) for v in self.facts.get(prop, ()) if isinstance(v, str)]

    def text(self, prop: str) -> str:
        return found[0] if prop in self.facts and (found := self.texts(prop)) else ""

    def linked(self, prop: str) -> list[int]:
        return [value for value in self.facts.get(prop, ()) if isinstance(value, int)]


class AuthorList(msgspec.Struct, gc=False):
    """One record's list for one work, as mention numbers."""

    authorships: Sequence[int]
    authors: Sequence[int]
    is_cut: bool


class Reading(NamedTuple):
    """What extraction found in one record."""

    record: int
    key: str
    extracted: Extracted
    cites: frozenset[Value]
    """Kept only where they may tell which method a name means."""


class RecordKey(NamedTuple):
    """How a mention's key names its record: by its key, and by enough of its subject to know it under another."""

    source: str
    key: str
    name: str
    first_author: str

    def __str__(self) -> str:
        return "\n".join(self)

    @classmethod
    def at_start_of(cls, mention_key: str) -> "RecordKey | None":
        """None for the key of a shared mention or an identifier."""
        parts = mention_key.split("\n")
        return cls(*parts[:4]) if len(parts) >= 4 else None


def shared_key(cls: str, name: str, ids: Sequence[str]) -> str:
    """An identifier that is a name says it already, whatever the case of the first record's spelling."""
    return "\t".join((cls, *ids, "" if ids[-1].startswith("name:") else name))


def family_of(cls: str) -> str:
    """Sources disagree on what is a paper and what a dataset, so the two align together."""
    return PAPER if cls == DATASET else cls


def qualified(identifier: str, source: str) -> str:
    return f"{identifier}\n{source}" if identifier.startswith("local:") else identifier


class MentionKeys:
    """For each mention, a key that outlasts a rebuild, an edit of its record, and a reordered author list."""

    def __init__(self, mentions: "Mentions") -> None:
        self._said, self._of_record = mentions.all, mentions.of_record
        self.own_parts: list[str] = []
        """Without what a nested node's key repeats of its record's: `li na/1` for the first of that name."""

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self.own_parts)))

    def __getitem__(self, number: int) -> str:
        mention = self._said[number]
        if mention.is_shared or mention.is_subject:
            return self.own_parts[number]
        record = self.own_parts[self._of_record[mention.record][0]]
        return f"{record}\n{family_of(mention.cls)}\n{self.own_parts[number]}"


class Mentions:
    def __init__(self) -> None:
        self.all: list[Mention] = []
        self.of_record: list[Sequence[int]] = []
        """For each record, the mention number of each of its nodes."""
        self.sources: list[str] = []
        """For each record, its source."""
        self.keys = MentionKeys(self)
        self.author_lists: dict[int, AuthorList] = {}
        self.readings: list[Reading] = []
        self._single: dict[Value, Sequence[Value]] = {}
        self._shared: dict[tuple[str, ...], int] = {}

    def add_record(self, source: str, claims: Claims, key: str = "", extracted: Extracted | None = None) -> None:
        record, first_new = len(self.of_record), len(self.all)
        numbers = [self._mention(index, node, record, source, claims) for index, node in enumerate(claims.nodes)]
        self.of_record.append(array("I", numbers))
        self.sources.append(source)
        subject = claims.nodes[0]
        if extracted:
            cites = subject.terms("cito:cites") if any(find.is_ambiguous for find in extracted.finds) else []
            self.readings.append(Reading(record, key, extracted, frozenset(cites)))
        first_author = [claims.nodes[place].name() for place in subject.children("wm:authorship")[:1]]
        surname = max(folded("".join(first_author)).split(), key=len, default="")
        self._name_mentions(str(RecordKey(source, key, folded(subject.name()), surname)), first_new)
        alike: dict[bytes, Facts] = {}
        for number, node in zip(numbers, claims.nodes, strict=True):
            mention = self.all[number]
            if number >= first_new and mention.facts is _NO_FACTS:
                mention.facts = self._facts(node, numbers, alike)
            elif "skos:altLabel" in node.values:
                labels = [*mention.facts.get("skos:altLabel", ()), *node.values["skos:altLabel"]]
                mention.facts = mention.facts | {"skos:altLabel": list(dict.fromkeys(labels))}
            if node.cls in WORKS and (places := node.children("wm:authorship")):
                self.author_lists[number] = AuthorList(
                    array("I", [numbers[place] for place in places]),
                    array("I", [numbers[claims.nodes[place].children("wm:author")[0]] for place in places]),
                    "wm:authorsTruncated" in node.values,
                )

    def read_out(self, cls: str, identifier: str, name: str, within: int) -> int:
        """A mention that no node makes, found in the text of mention `within`. Equal identifiers give the same one."""
        return self.without_node(cls, identifier, name, self.all[within].record, self.all[within].node)

    def without_node(self, cls: str, identifier: str, name: str, record: int, node: int = _NO_NODE) -> int:
        number = self._shared.setdefault((cls, identifier), len(self.all))
        if number == len(self.all):
            self.all.append(Mention(cls, (identifier,), name, record, node, _NO_FACTS, True, occurrences=0))
            self.keys.own_parts.append(shared_key(cls, name, (identifier,)))
        return number

    def shed_facts(self) -> None:
        """Once all is aligned. They take much memory, and only those of shared mentions are read again."""
        for mention in self.all:
            if not mention.is_shared:
                mention.facts = _NO_FACTS
        self.readings, self._single, self._shared = [], {}, {}

    def author_names(self, work: int) -> list[str]:
        listed = self.author_lists.get(work)
        return [self.all[authorship].name for authorship in listed.authorships] if listed else []

    def _facts(self, node: Node, numbers: list[int], alike: dict[bytes, Facts]) -> Facts:
        """Colleagues on one paper share one dictionary, and works share their years, types and languages."""
        facts: Facts = {
            prop: tuple([numbers[value] if isinstance(value, int) else intern(value) for value in values])
            for prop, values in node.values.items()
            if prop not in _NOT_KEPT
        }
        if node.cls in WORKS:
            return {p: self._single.setdefault(v[0], v) if len(v) == 1 else v for p, v in facts.items()}
        return alike.setdefault(msgspec.msgpack.encode(facts), facts) if facts else _NO_FACTS

    def _name_mentions(self, record: str, first: int) -> None:
        seen: dict[tuple[str, str], int] = {}
        for mention in self.all[first:]:
            if mention.is_shared:
                self.keys.own_parts.append(shared_key(mention.cls, mention.name, mention.ids))
            elif mention.is_subject:
                self.keys.own_parts.append(record)
            else:
                named = family_of(mention.cls), folded(mention.name)
                seen[named] = seen.get(named, 0) + 1
                self.keys.own_parts.append(intern(f"{named[1]}/{seen[named]}"))

    def _mention(self, index: int, node: Node, record: int, source: str, claims: Claims) -> int:
        ids = tuple([qualified(identifier, source) for identifier in node.ids]) if node.ids else ()
        shared = bool(ids and index) and node.cls not in (AUTHOR, AUTHORSHIP) and "wm:authorship" not in node.values
        # Another name under the same identifier is another mention, which a curator can part from the rest.
        names = node.values.get("rdfs:label") if shared and not ids[-1].startswith("name:") else None
        alike = (node.cls, *ids, terms.lexical(str(names[0]))) if names else (node.cls, *ids)
        number = self._shared.setdefault(alike, len(self.all)) if shared else len(self.all)
        if number < len(self.all):
            self.all[number].occurrences += 1
            self.all[number].in_registry &= claims.is_registry
        else:
            authority = "" if index else claims.authority
            cls, ids, name = intern(node.cls), tuple(map(intern, ids)), intern(node.name())
            self.all.append(Mention(cls, ids, name, record, index, _NO_FACTS, shared, authority, claims.is_registry))
        return number
