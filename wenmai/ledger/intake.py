"""Taking one input's records into the ledger: staged first, then applied in one short transaction."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from wenmai.errors import TooManyRemovalsError, UsageError
from wenmai.ledger.database import transaction
from wenmai.ledger.inputs import (
    HARVEST_ORIGIN,
    Input,
    known_input,
    mark_input_changed,
    origins_of,
    save_input,
    unused_source_name,
)
from wenmai.ledger.records import Encoded, encode
from wenmai.records import Record, Skipped

Removals = Literal["ask", "replace", "keep"]
"""What happens to records that a file no longer holds: `ask` removes them unless they are over a fifth."""

_STAGING = """CREATE TEMP TABLE IF NOT EXISTS staged (
    intake INTEGER, key TEXT, template TEXT, hash BLOB, place TEXT, body BLOB, UNIQUE (intake, key))"""
_numbers = count()


def needs_consent(removals: Removals, going: int, held: int) -> bool:
    return removals == "ask" and going * 5 > held


def asking_consent(going: int, held: int, outcome: str = "none was removed") -> str:
    return (
        f"{going:,} of its {held:,} records would go, so {outcome}; "
        "run it again with --replace to remove them, or --keep to keep them"
    )


def put_record(ledger: sqlite3.Connection, own: int, source: str, template: str, record: Encoded) -> str:
    """Inside a write transaction. Says whether the record is `new`, `changed` or `unchanged`."""
    before = ledger.execute("SELECT hash FROM records WHERE source = ? AND key = ?", (source, record.key)).fetchone()
    if before == (record.hash,):
        return "unchanged"
    ledger.execute(
        "INSERT INTO records (input, source, key, template, hash, place, body) VALUES (?, ?, ?, ?, ?, '', ?)"
        " ON CONFLICT (source, key) DO UPDATE"
        " SET (template, hash, body) = (excluded.template, excluded.hash, excluded.body)",
        (own, source, record.key, template, record.hash, record.body),
    )
    return "changed" if before else "new"


@dataclass
class Added:
    """What one input did to the ledger. `read` is `new + changed + unchanged + skipped`."""

    source: str
    read: int = 0
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    skipped: int = 0
    removed: int = 0
    faults: list[str] = field(default_factory=list)
    """Where the input is damaged. With any, nothing is removed for being absent."""
    warnings: list[str] = field(default_factory=list)

    @property
    def was_stored(self) -> bool:
        """A file that gave nothing but faults leaves no trace."""
        return self.read > len(self.faults) or not self.faults

    def count(self, outcome: str) -> None:
        setattr(self, outcome, getattr(self, outcome) + 1)
        self.read += 1


class Intake:
    def __init__(self, ledger: sqlite3.Connection, entry: Input, *, name_is_fixed: bool, siblings: set[str]) -> None:
        """`siblings` are the origins added in the same run: none of them replaces another's records."""
        if name_is_fixed and HARVEST_ORIGIN in origins_of(ledger, entry.source):
            raise UsageError(f"the source {entry.source} is harvested; give these records another source name")
        ledger.execute(_STAGING)
        self._ledger = ledger
        self._entry = entry
        self._name_is_fixed = name_is_fixed
        self._siblings = siblings
        self._number = next(_numbers)
        self._added = Added(entry.source)
        self.on_staged: Callable[[bytes, str, bytes], None] | None = None
        """Is given each record's hash, template and body."""
        self._hashes: dict[str, bytes] = {}
        self._repeats: dict[str, int] = {}
        self._contents: set[tuple[str, bytes]] = set()
        self._withdrawn: set[str] = set()
        self._notices: list[tuple[str, str, str, str, int]] = []

    def put(self, item: Record | Skipped) -> None:
        self._added.read += item.count if isinstance(item, Skipped) else 1
        if isinstance(item, Skipped):
            return self._skip(item)
        try:
            own_key, content, body = encode(item)
        except ValueError as error:
            return self._skip(Skipped(str(error), item.place, is_fault=True))
        if (own_key, content) in self._contents:
            return self._skip(Skipped("identical to an earlier record", item.place, own_key))
        self._contents.add((own_key, content))
        key = own_key
        while key in self._hashes or (rival := self._held_by_sibling(key)) not in (None, content):
            self._repeats[own_key] = self._repeats.get(own_key, 1) + 1
            key = f"{own_key}#{self._repeats[own_key]}"
        if rival:
            return self._skip(Skipped("identical to a record in another file of this source", item.place, key))
        if key != own_key:
            self._notices.append(("warning", "repeats the key of another record; both are kept", key, item.place, 1))
        self._hashes[key] = content
        self._withdrawn.discard(key)
        row = (self._number, key, item.template, content, item.place, body)
        self._ledger.execute("INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?)", row)
        if self.on_staged:
            self.on_staged(content, item.template, body)
        return None

    def commit(self, removals: Removals) -> Added:
        try:
            if self._added.was_stored:
                with transaction(self._ledger, write=True):
                    self._apply(removals)
        finally:
            self._ledger.execute("DELETE FROM staged WHERE intake = ?", (self._number,))
        return self._added

    def _skip(self, item: Skipped) -> None:
        self._added.skipped += item.count
        self._notices.append(("skipped", item.cause, item.key, item.place, item.count))
        if item.is_fault:
            self._added.faults.append(str(item))
        if item.deletes:
            self._withdrawn.add(item.key)

    def _held_by_sibling(self, key: str) -> bytes | None:
        """The hash of the record that another file holds under `key`, if this file must leave it be."""
        if not self._name_is_fixed:
            return None
        sql = "SELECT origin, hash FROM records JOIN inputs ON inputs.id = input WHERE records.source = ? AND key = ?"
        holder = self._ledger.execute(sql, (self._entry.source, key)).fetchone()
        if not holder or holder[0] == self._entry.origin:
            return None
        repeat = self._ledger.execute(sql, (self._entry.source, f"{key}#2")).fetchone()
        return holder[1] if holder[0] in self._siblings or (repeat and repeat[0] == self._entry.origin) else None

    def _apply(self, removals: Removals) -> None:
        ledger, added, entry = self._ledger, self._added, self._entry
        if not self._name_is_fixed:
            known = known_input(ledger, entry.origin, None)
            added.source = known.source if known else unused_source_name(ledger, entry.source)
        own = save_input(ledger, entry._replace(source=added.source))
        rows = ledger.execute("SELECT key, hash, input FROM records WHERE source = ?", (added.source,))
        before = {key: (content, holder) for key, content, holder in rows}
        added.new = len(self._hashes.keys() - before.keys())
        changed = [key for key, content in self._hashes.items() if key in before and before[key][0] != content]
        added.changed = len(changed)
        added.unchanged = len(self._hashes) - added.new - added.changed
        if taken := [key for key in changed if before[key][1] != own]:
            added.warnings.append(f"{len(taken)} replaced records of the same key in another file, such as {taken[0]}")
        if repeats := sum(outcome == "warning" for outcome, *_ in self._notices):
            added.warnings.append(f"{repeats} repeat the key of another record; all are kept")

        changes = ledger.total_changes
        ledger.execute(
            "INSERT INTO records (input, source, key, template, hash, place, body)"
            " SELECT ?, ?, key, template, hash, place, body FROM staged WHERE intake = ? ORDER BY rowid"
            " ON CONFLICT (source, key) DO UPDATE SET (input, template, hash, place, body) ="
            " (excluded.input, excluded.template, excluded.hash, excluded.place, excluded.body)"
            " WHERE (input, hash, place) != (excluded.input, excluded.hash, excluded.place)",
            (own, added.source, self._number),
        )
        held = {key for key, (_, holder) in before.items() if holder == own}
        going = self._absent(held, removals) | (self._withdrawn & (before.keys() | self._hashes.keys()))
        added.removed = len(going)
        ledger.executemany("DELETE FROM records WHERE source = ? AND key = ?", [(added.source, k) for k in going])
        self._replace_notices(own)
        if ledger.total_changes > changes:
            mark_input_changed(ledger, own)

    def _absent(self, held: set[str], removals: Removals) -> set[str]:
        absent = held - self._hashes.keys() - self._withdrawn
        # Absence means deletion only in a complete listing.
        if not self._entry.origin or self._added.faults or removals == "keep":
            return set()
        if needs_consent(removals, len(absent), len(held)):
            raise TooManyRemovalsError(
                asking_consent(len(absent), len(held), f"nothing in {self._added.source} was changed")
            )
        return absent

    def _replace_notices(self, own: int) -> None:
        stored = self._ledger.execute("SELECT outcome, cause, key, place, records FROM notices WHERE input = ?", (own,))
        if stored.fetchall() != self._notices:
            self._ledger.execute("DELETE FROM notices WHERE input = ?", (own,))
            self._ledger.executemany(
                "INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?)", [(own, *n) for n in self._notices]
            )
