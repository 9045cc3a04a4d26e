"""The tables of a page of wikitext."""

import re
from collections.abc import Iterator

from wenmai.harvesters.wiki.cells import plain
from wenmai.harvesters.wiki.markup import parse
from wenmai.harvesters.wiki.rendering import text_of
from wenmai.harvesters.wiki.sites import wiki_of

_ATTRIBUTES = re.compile(r"([^|]*=[^|]*|\s*)\|")
_MAX_SPAN = 100

_Cell = tuple[str, str]
"""Its attributes and its text."""


def tables_of(wikitext: str) -> Iterator[list[list[str]]]:
    """Rows of cell texts. A cell that spans several rows or columns stands in each."""
    nodes, _ = parse(wikitext)
    open_tables: list[list[list[_Cell]]] = []
    for line in map(str.strip, text_of(nodes, wiki_of(wikitext, None)).split("\n")):
        if line.lstrip(": ").startswith("{|"):
            open_tables.append([[]])
        elif not open_tables or line.startswith("|+"):
            continue
        elif line.startswith("|}"):
            yield _spread(open_tables.pop())
        elif line.startswith("|-"):
            open_tables[-1].append([])
        else:
            _add_cells(line, open_tables[-1][-1])
    yield from map(_spread, open_tables)


def _add_cells(line: str, row: list[_Cell]) -> None:
    if line.startswith(("|", "!")):
        for cell in re.split(r"\|\||!!" if line[0] == "!" else r"\|\|", line[1:]):
            found = _ATTRIBUTES.match(cell)
            row.append((found[1], cell[found.end() :]) if found else ("", cell))
    elif row and line:
        # After a line break, the rest of the cell before may be followed by further cells.
        rest, has_more, more = line.partition("||")
        row[-1] = (row[-1][0], f"{row[-1][1]} {rest}")
        if has_more:
            _add_cells(f"|{more}", row)


def _spread(rows: list[list[_Cell]]) -> list[list[str]]:
    written = [row for row in rows if row]
    grid: list[dict[int, str]] = [{} for _ in written]
    for number, row in enumerate(written):
        column = 0
        for attributes, text in row:
            while column in grid[number]:
                column += 1
            columns = dict.fromkeys(range(column, column + _span("colspan", attributes)), plain(text))
            for covered in grid[number : number + _span("rowspan", attributes)]:
                covered.update(columns)
    return [[row.get(column, "") for column in range(max(row) + 1)] for row in grid]


def _span(name: str, attributes: str) -> int:
    found = re.search(rf"""{name}\s*=\s*["']?(\d{{1,6}})""", attributes, re.IGNORECASE)
    return max(1, min(int(found[1]), _MAX_SPAN)) if found else 1
