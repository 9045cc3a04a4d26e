"""Delimited text: which line is the header, what separates the cells, and the rows below it."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from wenmai.errors import ReadError
from wenmai.harvesters.formats.base import Fields, Item, Items, fault
from wenmai.harvesters.streams import Stream
from wenmai.limits import check_record, numbered_lines
from wenmai.mapping.paths import field_name
from wenmai.records import MAX_RECORD_BYTES, Skipped

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_TOTAL = re.compile(r"(?:(?:grand |sub)?total|sum|合计|总计|小计)[:：]?|```", re.IGNORECASE)
_HINT = re.compile(r"[(\[（][^()\[\]]{0,20}[)\]）]|[-—]+")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]

    @property
    def width(self) -> int:
        return sum(map(bool, self.names))


def possible_headers(head: str) -> Iterator[Header]:
    """Each of the first lines, cut at each delimiter."""
    lines = head.replace("\r\n", "\n").replace("\r", "\n").split("\n", _HEADER_WITHIN + 10)[:-1] or [head]
    for number in range(min(len(lines), _HEADER_WITHIN)):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                rest = (f"{line}\n" for line in lines[number:])
                cells = next(csv.reader(rest, delimiter=delimiter, skipinitialspace=True))
                yield Header(number, delimiter, _names(cells))


def rows(stream: Stream, header: Header, *, quoted: bool = True) -> Items:
    """Unless `quoted`, a quotation mark is text, except for a pair around a whole cell."""
    csv.field_size_limit(MAX_RECORD_BYTES)
    with stream.open_text() as file:
        lines = _Lines(islice(numbered_lines(file), header.line, None), header.delimiter)
        reader = csv.reader(
            lines,
            delimiter=header.delimiter,
            skipinitialspace=True,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        next(reader)
        row = header.line + 1
        while True:
            row += 1
            place = f"row {row}" if stream.is_sheet else f"line {header.line + reader.line_num + 1}"
            lines.begin_row(place)
            try:
                cells = next(reader) if quoted else [*map(_unquoted, next(reader))]
            except StopIteration:
                return
            except csv.Error as error:
                raise ReadError(f"{place}: {error}") from error
            is_last = not lines.last.endswith("\n")
            if lines.ran_out:
                yield fault("a quotation mark is never closed, or the file is cut off", place)
            elif not any(map(str.strip, cells)) or _repeats(header, cells):
                continue
            elif any(map(str.strip, cells[len(header.names) :])):
                yield fault(f"more cells than the header; put a cell that holds {header.delimiter!r} in quotes", place)
            elif is_last and (len(cells) < len(header.names) or stream.damage):
                yield fault("fewer cells than the header on the last line: the file is cut off", place)
            elif _is_remark(cells):
                yield Skipped("a row of totals or hints, not a record", place)
            else:
                yield Item("", "", _fields(header.names, cells), place)


def _names(cells: Iterable[str]) -> list[str]:
    # Files that were joined keep their byte-order marks, and with one before it a quotation mark is text.
    return [field_name(cell.lstrip("\ufeff").strip('"')) for cell in cells]


def _repeats(header: Header, cells: Sequence[str]) -> bool:
    return _names(cells[:1]) == header.names[:1] and _names(cells[: len(header.names)]) == header.names


def _is_remark(cells: Sequence[str]) -> bool:
    first, *others = filter(None, map(str.strip, cells))
    if _TOTAL.fullmatch(first):
        return not any(map(str.isalpha, "".join(others)))
    return all(map(_HINT.fullmatch, (first, *others)))


def _unquoted(cell: str) -> str:
    found = _QUOTED.fullmatch(cell)
    return found[1].replace('""', '"') if found else cell


class _Lines:
    """Shows the reader's caller where the text ended, and bounds what one row may take."""

    def __init__(self, lines: Iterator[tuple[int, str]], delimiter: str) -> None:
        self._lines, self._delimiter = lines, delimiter
        self.last = ""
        self.ran_out = False
        self.begin_row("")

    def begin_row(self, place: str) -> None:
        self._place, self._size, self._parts = place, 0, 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.ran_out = True
        _, self.last = next(self._lines)
        self.ran_out = False
        self._size += len(self.last)
        self._parts += 1 + self.last.count(self._delimiter)
        check_record(self._size, self._parts, self._place)
        return self.last


def _fields(names: Sequence[str], cells: Sequence[str]) -> Fields:
    """Columns of one name make a list."""
    columns: dict[str, list[str]] = {}
    for number, (name, cell) in enumerate(zip(names, cells, strict=False), 1):
        if cell.strip():
            columns.setdefault(name or f"column {number}", []).append(cell.strip())
    return {name: values[0] if len(values) == 1 else values for name, values in columns.items()}
