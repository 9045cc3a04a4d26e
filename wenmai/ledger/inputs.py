"""Sources, and the files that they are tied to."""

import sqlite3
from itertools import count
from pathlib import Path
from typing import NamedTuple

import orjson

from wenmai.errors import UsageError
from wenmai.ledger.database import mark_changed, now, transaction

HARVEST_ORIGIN = "harvest://"


class Input(NamedTuple):
    source: str
    origin: str
    """The file's path, HARVEST_ORIGIN, or '' for records that a program gave."""
    options: dict[str, str]


def known_input(ledger: sqlite3.Connection, origin: str, source: str | None) -> Input | None:
    row = ledger.execute(
        "SELECT source, options FROM inputs WHERE origin = ? AND source = coalesce(?, source) ORDER BY id",
        (origin, source),
    ).fetchone()
    return Input(row[0], origin, orjson.loads(row[1])) if row else None


def unused_source_name(ledger: sqlite3.Connection, wanted: str) -> str:
    """A second `savedrecs.txt`, elsewhere, is another source."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(n for n in names if not ledger.execute("SELECT 1 FROM inputs WHERE source = ?", (n,)).fetchone())


def checked_source_name(name: str) -> str:
    if not name.strip() or not name.isprintable() or len(name) > 255:
        raise UsageError(f"{name!r} cannot name a source: use 1 to 255 printable characters")
    return name.strip()


def save_input(ledger: sqlite3.Connection, entry: Input) -> int:
    row = ledger.execute(
        "INSERT INTO inputs (source, origin, options, read_at, changed_at)"
        " VALUES (:source, :origin, :options, :now, :now)"
        " ON CONFLICT DO UPDATE SET options = :options, read_at = :now RETURNING id",
        {**entry._asdict(), "options": orjson.dumps(entry.options).decode(), "now": now()},
    ).fetchone()
    return int(row[0])


def origins_of(ledger: sqlite3.Connection, source: str) -> set[str]:
    return {origin for (origin,) in ledger.execute("SELECT origin FROM inputs WHERE source = ?", (source,))}


def mark_input_changed(ledger: sqlite3.Connection, own: int) -> None:
    ledger.execute("UPDATE inputs SET changed_at = ? WHERE id = ?", (now(), own))
    mark_changed(ledger)


def delete_source(ledger: sqlite3.Connection, source: str) -> int:
    """Gives the number of records that went with it."""
    with transaction(ledger, write=True):
        removed = ledger.execute("DELETE FROM records WHERE source = ?", (source,)).rowcount
        for table in ("notices", "harvests", "listed_records", "listed_skips", "crawl_pages"):
            ledger.execute(f"DELETE FROM {table} WHERE input IN (SELECT id FROM inputs WHERE source = ?)", (source,))
        ledger.execute("DELETE FROM inbox WHERE source = ?", (source,))
        if ledger.execute("DELETE FROM inputs WHERE source = ?", (source,)).rowcount:
            mark_changed(ledger)
    return removed


class SourceState(NamedTuple):
    name: str
    records: int
    read_at: str
    changed_at: str


def source_states(ledger: sqlite3.Connection) -> list[SourceState]:
    rows = ledger.execute(
        "SELECT source, (SELECT count(*) FROM records WHERE records.source = inputs.source),"
        " max(read_at), max(changed_at) FROM inputs GROUP BY source ORDER BY source"
    )
    return [SourceState(*row) for row in rows]


def renamed_sources(ledger: sqlite3.Connection, source: str, project: Path) -> list[str]:
    """Other sources whose file is gone, and most of whose records this one has too."""
    others = ledger.execute("SELECT id, source, origin FROM inputs WHERE source != ? AND origin != ''", (source,))
    shared = "SELECT avg(hash IN (SELECT hash FROM records WHERE source = ?)) FROM records WHERE input = ?"
    return [
        name
        for number, name, origin in others.fetchall()
        if origin != HARVEST_ORIGIN
        and not (project / origin).exists()
        and (ledger.execute(shared, (source, number)).fetchone()[0] or 0) > 0.5
    ]
