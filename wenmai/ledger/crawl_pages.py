"""The URLs of a crawl: its frontier, and what each visit showed."""

import sqlite3
from collections.abc import Iterator
from typing import Literal

import msgspec

Outcome = Literal["", "stored", "duplicate", "empty", "redirect", "gone", "failed", "forbidden", "outside", "trap"]


class Notes(msgspec.Struct, omit_defaults=True):
    anchor: str = ""
    """With `context` and `inherited`, of the most promising link to it."""
    context: str = ""
    inherited: float = 0
    is_suspect: bool = False
    """Only barren pages link to it."""

    cause: str = ""
    etag: str = ""
    modified: str = ""
    changed_at: float = 0
    digest: bytes = b""
    title: str = ""
    sketch: bytes = b""
    relevance: float = 0
    first_passages: list[int] = []
    """Hashes of the lines that it was the first to show."""
    canonical: str = ""
    """The URL that the page gives as its own."""
    original: int = 0
    """The page of which it is a duplicate."""
    links: list[int] = []
    record_keys: list[str] = []


class Page(msgspec.Struct):
    id: int
    url: str
    host: str
    is_sitemap: bool
    is_queued: bool
    """It stays queued while it is being fetched, so that a kill loses nothing."""
    priority: float
    depth: int
    fetched_at: float | None
    due_at: float | None
    outcome: Outcome
    notes: Notes

    @property
    def is_barren(self) -> bool:
        return not (self.is_sitemap or self.notes.first_passages)


_COLUMNS = ", ".join(Page.__struct_fields__)
_NOTES = msgspec.msgpack.Decoder(Notes)


class CrawlPages:
    """One crawl's. Whatever writes runs inside the caller's transaction."""

    def __init__(self, ledger: sqlite3.Connection, own: int) -> None:
        self._ledger, self._own = ledger, own

    def __iter__(self) -> Iterator[Page]:
        return self._select("ORDER BY id")

    def __getitem__(self, number: int) -> Page:
        return next(self._select("AND id = ?", number))

    def at(self, url: str) -> Page | None:
        return next(self._select("AND url = ?", url), None)

    def best(self, host: str, max_depth: int) -> Page | None:
        """The depth bounds first visits only."""
        eligible = "is_queued AND host = ? AND (fetched_at IS NOT NULL OR is_sitemap OR depth <= ?)"
        return next(self._select(f"AND {eligible} ORDER BY priority DESC, id LIMIT 1", host, max_depth), None)

    def add(self, url: str, host: str, depth: int, *, is_sitemap: bool) -> Page:
        page = Page(0, url, host, is_sitemap, True, 0, depth, None, None, "", Notes())
        sql = f"INSERT INTO crawl_pages (input, {_COLUMNS}) VALUES (?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
        (page.id,) = self._ledger.execute(sql, (self._own, *_values(page))).fetchone()
        return page

    def save(self, page: Page) -> None:
        sql = f"UPDATE crawl_pages SET ({_COLUMNS.removeprefix('id, ')}) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?"
        self._ledger.execute(sql, (*_values(page), page.id))

    def set_priorities(self, priorities: dict[int, float]) -> None:
        sql = "UPDATE crawl_pages SET priority = ? WHERE id = ? AND is_queued AND NOT is_sitemap"
        self._ledger.executemany(sql, ((priority, number) for number, priority in priorities.items()))

    def _select(self, rest: str, *parameters: object) -> Iterator[Page]:
        sql = f"SELECT {_COLUMNS} FROM crawl_pages WHERE input = ? {rest}"
        for *values, notes in self._ledger.execute(sql, (self._own, *parameters)).fetchall():
            values.append(_NOTES.decode(notes))
            yield Page(*values)


def _values(page: Page) -> tuple[object, ...]:
    return *msgspec.structs.astuple(page)[1:-1], msgspec.msgpack.encode(page.notes)
