"""Claims by record hash and mapping hash, so that a build maps only what changed. Safe to delete."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import msgspec

from wenmai.claims import Problem
from wenmai.extraction.finds import Extracted

_BUSY_SECONDS = 600


class Notes(msgspec.Struct, array_like=True, gc=False):
    """What mapping, validation and extraction had to say about a record."""

    problems: list[Problem]
    unread: list[str]
    stands: bool
    extracted: Extracted | None


Entry = tuple[bytes, bytes, bytes]
"""A key, packed claims, and encoded notes."""


class ClaimCache:
    def __init__(self, folder: Path, *, discard: bool = False) -> None:
        path = folder / "claims.sqlite"
        folder.mkdir(exist_ok=True)
        if discard:
            path.unlink(missing_ok=True)
        try:
            self._open(path)
        except sqlite3.DatabaseError:
            self.close()
            path.unlink()
            self._open(path)

    def _open(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=_BUSY_SECONDS)
        self._database.execute("CREATE TABLE IF NOT EXISTS claims (key BLOB UNIQUE, notes BLOB, claims BLOB)")
        self.keys = {key for (key,) in self._database.execute("SELECT key FROM claims")}

    def put(self, entries: list[Entry]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO claims (key, claims, notes) VALUES (?, ?, ?)", entries)

    def claims(self, key: bytes) -> bytes:
        return bytes(self._database.execute("SELECT claims FROM claims WHERE key = ?", (key,)).fetchone()[0])

    def notes(self, key: bytes) -> Notes:
        row = self._database.execute("SELECT notes FROM claims WHERE key = ?", (key,)).fetchone()
        return msgspec.msgpack.decode(row[0], type=Notes)

    def keep_only(self, keys: Iterable[bytes]) -> None:
        with self._database:
            self._database.executemany("DELETE FROM claims WHERE key = ?", [(k,) for k in self.keys.difference(keys)])

    def close(self) -> None:
        self._database.close()
