"""Filling SQLite tables quickly, so that a build need not hold their rows."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

_BATCH_ROWS = 2000
_BATCH_TEXT = 4_000_000

DISPOSABLE = "PRAGMA journal_mode = OFF; PRAGMA cache_size = -40000;"
"""For a file that is thrown away if its build fails."""


class Inserter:
    def __init__(self, database: sqlite3.Connection, sql: str) -> None:
        self._database, self._sql = database, sql
        self._rows: list[Sequence[object]] = []
        self._size = 0

    def add(self, row: Sequence[object], size: int = 0) -> None:
        """`size` is that of a row that may be large."""
        self._rows.append(row)
        self._size += size
        if len(self._rows) >= _BATCH_ROWS or self._size > _BATCH_TEXT:
            self.flush()

    def flush(self) -> None:
        self._database.executemany(self._sql, self._rows)
        self._rows, self._size = [], 0


@contextmanager
def scratch_database(path: Path) -> Iterator[sqlite3.Connection]:
    path.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"{DISPOSABLE} PRAGMA synchronous = OFF;")
            yield database
    finally:
        path.unlink(missing_ok=True)
