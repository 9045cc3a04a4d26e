"""Acronyms that a text spells out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wenmai.extraction.document import Document
from wenmai.extraction.words import FUNCTION_WORDS

_SHORT = r"(?=[\w+/-]*[A-Z])[A-Za-z0-9][A-Za-z0-9+/-]{1,15}"
_BRACKETS = re.compile(r"[(（] ?([^()（）\n]{2,120}?) ?[)）]")
_ONLY_SHORT = re.compile(rf"(?:(?:called|named|termed|i\.e\.,?|or|简称为?) ?)?({_SHORT})(?:[;,] .*)?")
_LONG_THEN_SHORT = re.compile(rf"([A-Za-z][A-Za-z -]+ [A-Za-z-]+) ?[,，] ?({_SHORT})")
_SHORT_BEFORE = re.compile(rf"(?<![\w-])({_SHORT}) ?$", re.ASCII)
_PLAIN_WORDS = re.compile(r"[\w'’/–-]+(?: [\w'’/–-]+){0,12}", re.ASCII)
_WORD_START = re.compile(r"(?<![A-Za-z0-9'’])[A-Za-z0-9]|(?<=[a-z])[A-Z]")
_NEVER_INSIDE = re.compile(r"\b(?:is|are|was|were|we|that|which|the|an?|called|named|termed)\b")
_NEVER_FIRST = FUNCTION_WORDS - {"least", "most", "first", "second", "one", "two", "three"}


class Definition(NamedTuple):
    start: int
    end: int
    """Of both forms together."""
    short: str
    long: str


def definitions(document: Document) -> Iterator[Definition]:
    text = document.text
    for brackets in _BRACKETS.finditer(text):
        offset = max(document.sentence_at(brackets.start()).start, brackets.start() - 140)
        inside, before = brackets[1], text[offset : brackets.start()]
        if both := _LONG_THEN_SHORT.fullmatch(inside):
            if _long_form(both[2], both[1]):
                yield Definition(*brackets.span(), _bare(both[2]), both[1].strip())
        elif (short := _ONLY_SHORT.fullmatch(inside)) and not short[1].istitle():
            # Read backwards, since a search for what ends a text tries every place in it.
            words = _PLAIN_WORDS.match(before.rstrip()[::-1])
            if words and (long := _long_form(short[1], words[0][::-1])):
                yield Definition(offset + len(before.rstrip()) - len(long), brackets.end(), _bare(short[1]), long)
        elif " " in inside:
            short = _SHORT_BEFORE.search(before, max(0, len(before) - 18))
            if short and not short[1].istitle() and _long_form(short[1], inside) == inside:
                yield Definition(offset + short.start(), brackets.end(), _bare(short[1]), inside)


def _long_form(short: str, words: str) -> str:
    """The end of `words` that the acronym stands for, or ''."""
    letters = [c for c in _bare(short).lower() if c.isalpha()]
    if len(letters) < 2:
        return ""
    starts = [found.start() for found in _WORD_START.finditer(words)]
    fitting = []
    for start in reversed(starts[-2 * len(letters) - 1 :]):
        rest = words[start:].lower()
        remaining = iter(rest)
        if rest[0] == letters[0] and rest.split()[0] not in _NEVER_FIRST and all(c in remaining for c in letters):
            fitting.append(start)
    # In "sparse spatial filter (SSF)" the letters also fit "spatial filters", but fewer of them begin a word.
    best = max(
        fitting, key=lambda start: _initials_met(letters, [words[s] for s in starts if s >= start]), default=None
    )
    if best is None:
        return ""
    long = words[words.rfind(" ", 0, best) + 1 :]
    return "" if _NEVER_INSIDE.search(long) or short in long.split() or len(long) <= len(short) + 2 else long


def _initials_met(letters: list[str], initials: list[str]) -> int:
    met, place = 0, 0
    for initial in map(str.lower, initials):
        if initial in letters[place:]:
            met, place = met + 1, letters.index(initial, place) + 1
    return met


def _bare(short: str) -> str:
    return short[:-1] if short.endswith("s") and short[-2].isupper() else short
