"""Files to save. They are sent as they are written, since a list may have many thousands of rows."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from fastapi import Response
from fastapi.responses import StreamingResponse

from wenmai.server.entities.panel import Table
from wenmai.sparql.printing import spreadsheet_text

_PIECES_AT_ONCE = 200


def download(file_name: str, media_type: str, pieces: Iterable[str]) -> Response:
    remaining = iter(pieces)
    chunks = iter(lambda: "".join(islice(remaining, _PIECES_AT_ONCE)), "")
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"', "Cache-Control": "no-cache"}
    return StreamingResponse(chunks, headers=headers, media_type=media_type)


def csv_download(file_name: str, table: Table) -> Response:
    # Without the byte order mark, Excel reads the file in the system's old code page.
    return download(file_name, "text/csv", chain("\ufeff", _lines(table)))


def _lines(table: Table) -> Iterator[str]:
    for row in table:
        line = io.StringIO()
        csv.writer(line).writerow(spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()
