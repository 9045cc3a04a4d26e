"""What is learnt: where a field stands in a page or in a record, and how its value is cut out of the text."""

import os
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lxml import etree

from wenmai.harvesters.web.page import Page
from wenmai.mapping.markup import UNSEEN, Element, absolute, selector, text_of, value_of

_MAX_VALUES = 200
_MAX_CHARACTERS = 5000
_RECORD_FRAME = "wenmai-record"
_compiled = lru_cache(maxsize=4096)(selector)


class Spot(NamedTuple):
    """An element's whole text, one of its text nodes (counted from 1), or one of its attributes."""

    element: Element
    text: str
    node: int = 0
    attribute: str = ""


@dataclass(frozen=True, eq=False)
class Unit:
    """A page, or one record of a list. Paths begin at `start`."""

    start: Element
    url: str = ""
    _found: dict[str, list[str]] = field(default_factory=dict)
    _shown: dict[Element, str] = field(default_factory=dict)

    @classmethod
    def of_record(cls, elements: list[Element], url: str) -> "Unit":
        frame = etree.Element(_RECORD_FRAME)
        frame.extend([deepcopy(element) for element in elements])
        return cls(frame[0], url)

    @property
    def is_record(self) -> bool:
        return self.start.getparent() is not None

    @property
    def top(self) -> Element:
        return self.start.getparent() if self.is_record else self.start

    def nodes_at(self, path: str) -> list[Any]:
        found = _compiled(f"xpath:{path}")(self.start)
        return found if len(found) <= _MAX_VALUES else []

    def texts_at(self, path: str) -> list[str]:
        """Remembered, since one path is tried with many cuts, and many paths lead to one element."""
        if path not in self._found:
            self._found[path] = list(map(self._text_of, self.nodes_at(path)))
        return self._found[path]

    def _text_of(self, node: Any) -> str:
        if not etree.iselement(node):
            return str(value_of(node, self.url))
        if node not in self._shown:
            self._shown[node] = text_of(node)
        return self._shown[node]

    @cached_property
    def texts(self) -> list[Spot]:
        """The text nodes that a reader sees, in their order."""
        spots = []
        counts: dict[Element, int] = {}
        for node in self.top.xpath(".//text()"):
            parent = node.getparent().getparent() if node.is_tail else node.getparent()
            counts[parent] = counts.get(parent, 0) + 1
            if (text := " ".join(node.split())).strip("\ufeff") and parent.tag not in (*UNSEEN, "title", "option"):
                spots.append(Spot(parent, text, counts[parent]))
        return spots

    @cached_property
    def spots(self) -> list[Spot]:
        """Everywhere that a value could stand."""
        elements = [e for e in self.top.iterdescendants() if len(e.xpath("normalize-space()")) <= _MAX_CHARACTERS]
        return [
            *(Spot(element, text) for element in elements if element.tag != "head" and (text := text_of(element))),
            *self.texts,
            *(
                Spot(meta, " ".join(meta.get("content", "").split()), attribute="content")
                for meta in self.top.iter("meta")
            ),
            *(Spot(link, absolute(link.get("href", ""), self.url), attribute="href") for link in self.top.iter("a")),
        ]


@dataclass(frozen=True)
class Rule:
    """The part of a mapping's rule that is learnt."""

    path: str
    split: str = ""
    match: str = ""
    brittleness: float = field(default=0, compare=False)
    """How likely a small change to the page is to break it."""
    label: str = field(default="", compare=False)
    """The words that the page prints before the value."""

    def values(self, unit: Unit) -> list[str]:
        return self.cut(unit.texts_at(self.path))

    def cut(self, texts: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, (value.strip() for text in texts for value in self._pieces(text)))))

    def _pieces(self, text: str) -> Iterator[str]:
        for piece in text.split(self.split) if self.split else [text]:
            if not self.match:
                yield piece
            elif found := re.search(self.match, piece.strip(), re.IGNORECASE):
                yield found[1]


@dataclass
class Field:
    prop: str
    rules: list[Rule]
    """The first that gives a value counts."""
    note: str = ""
    is_doubtful: bool = False
    """It is written as a comment, for a person to name."""
    takes_all: bool = False
    """Its values stand in several places of one page, so every rule counts."""

    def values(self, unit: Unit) -> list[str]:
        given = [rule.values(unit) for rule in self.rules]
        if self.takes_all:
            return list(dict.fromkeys(value for values in given for value in values))
        return next(filter(None, given), [])


@dataclass
class Learnt:
    cls: str
    fields: list[Field]
    pages: list[Page]
    records: str = ""
    """The path of the records, on list pages."""


def literal(text: str) -> str:
    """A pattern for the text, whatever its numbers."""
    return re.sub(r"\d+", r"\\d+", re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", text))


def common_start(texts: list[str]) -> str:
    return os.path.commonprefix(texts)  # noqa: RUF071 (these are not file names)
