"""The change feed in the ledger: its pages, and what a mirror holds once it has read them all."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson


class FeedState(NamedTuple):
    base: str
    first_page: int
    next_page: int
    open_sources: list[str]
    """Those whose abstracts are in a page or a dump that is still served."""


class Subject(NamedTuple):
    term: str
    digest: int
    changed_at: str


def feed_state(ledger: sqlite3.Connection) -> FeedState | None:
    """None until something has been published."""
    row = ledger.execute("SELECT base, first_page, next_page, open_sources FROM feed").fetchone()
    return FeedState(row[0], row[1], row[2], orjson.loads(row[3])) if row else None


def fed_subjects(ledger: sqlite3.Connection, start: str = "<") -> Iterator[Subject]:
    """Those whose term has this start, in order."""
    sql = "SELECT term, digest, changed_at FROM feed_subjects WHERE term BETWEEN ? AND ? ORDER BY term"
    return map(Subject._make, ledger.execute(sql, (start, start + "\U0010ffff")))


def fed_subject(ledger: sqlite3.Connection, term: str) -> Subject | None:
    row = ledger.execute("SELECT term, digest, changed_at FROM feed_subjects WHERE term = ?", (term,)).fetchone()
    return Subject(*row) if row else None


def count_fed_subjects(ledger: sqlite3.Connection) -> int:
    return int(ledger.execute("SELECT count(*) FROM feed_subjects").fetchone()[0])


def feed_page(ledger: sqlite3.Connection, number: int) -> bytes:
    return bytes(ledger.execute("SELECT body FROM feed_pages WHERE number = ?", (number,)).fetchone()[0])


def save_feed(
    ledger: sqlite3.Connection,
    state: FeedState,
    pages: Iterable[tuple[int, bytes]],
    changed: Iterable[Subject],
    gone: Iterable[str],
) -> None:
    """Inside a write transaction, and before the snapshot goes live."""
    ledger.execute("DELETE FROM feed")
    ledger.execute("INSERT INTO feed VALUES (?, ?, ?, ?)", (*state[:3], orjson.dumps(state.open_sources).decode()))
    ledger.executemany("INSERT INTO feed_pages VALUES (?, ?)", pages)
    ledger.executemany("DELETE FROM feed_subjects WHERE term = ?", ((term,) for term in gone))
    ledger.executemany("REPLACE INTO feed_subjects VALUES (?, ?, ?)", changed)
