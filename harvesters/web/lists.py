"""Cutting a list page into its records. A record is an element and its following siblings, up to the next record."""

from collections.abc import Iterator
from itertools import takewhile

from lxml import etree

from wenmai.mapping.markup import RECORD_MARK, Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_GAP = "wenmai-gap"


def extents(starts: list[Element]) -> list[list[Element]]:
    """The elements of each record. A start inside another record begins none."""
    chosen = set(starts)
    outer = [start for start in starts if start.getparent() is not None and chosen.isdisjoint(start.iterancestors())]
    stops = chosen.union(*(start.iterancestors() for start in outer))
    return [[start, *takewhile(lambda sibling: sibling not in stops, start.itersiblings())] for start in outer]


def pages_of_one_record(root: Element, records: list[list[Element]]) -> Iterator[str]:
    """The page once for each record, without the others, so that paths still reach its headings. Spoils `root`."""
    markup = []
    heading = ""
    for number, (start, *rest) in enumerate(records):
        if not number or start.getparent() is not records[number - 1][0].getparent():
            heading = ""
        start.set(RECORD_MARK, "")
        markup.append(heading + "".join(map(_markup, (start, *rest))))
        heading = next((_markup(element) for element in reversed(rest) if element.tag in HEADINGS), heading)
    for record in records:
        record[0].addprevious(etree.Comment(_GAP))
    for element in (element for record in records for element in record):
        element.getparent().remove(element)
    pieces = _markup(root).split(f"<!--{_GAP}-->")
    frame, offset = "".join(pieces), 0
    for piece, record_markup in zip(pieces, markup, strict=False):
        offset += len(piece)
        yield frame[:offset] + record_markup + frame[offset:]


def _markup(element: Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode")
