"""The end of a harvest: removing what is gone from the source, and keeping the reasons for what was skipped."""

import sqlite3

from wenmai.ledger.harvests import Checkpoint
from wenmai.ledger.inputs import mark_input_changed
from wenmai.ledger.intake import Added, Removals, asking_consent, needs_consent

_MET = "SELECT key FROM listed_records WHERE input = :own"
_WITHDRAWN = "SELECT key FROM listed_skips WHERE input = :own AND deletes"
_GOING = f"FROM records WHERE input = :own AND (key IN ({_WITHDRAWN}) OR (:is_complete AND key NOT IN ({_MET})))"


def settle(ledger: sqlite3.Connection, own: int, point: Checkpoint, removals: Removals, added: Added) -> bool:
    """Within a transaction. False if the next harvest has to cover the same days again."""
    faults = ledger.execute(
        "SELECT key, place, cause FROM listed_skips WHERE input = ? AND is_fault", (own,)
    ).fetchall()
    added.faults += point.shortfalls + [": ".join(filter(None, fault)) for fault in faults]
    # Absence means deletion only in a complete listing.
    known = {"own": own, "is_complete": point.is_whole and not added.faults}
    (going,) = ledger.execute(f"SELECT count(*) {_GOING}", known).fetchone()
    is_refused = bool(point.held) and needs_consent(removals, going, point.held)
    if is_refused:
        added.faults.insert(0, asking_consent(going, point.held))
    elif removals != "keep":
        added.removed = ledger.execute(f"DELETE {_GOING}", known).rowcount
    if _renew_notices(ledger, own, point) or added.removed:
        mark_input_changed(ledger, own)
    return not (is_refused or point.shortfalls)


def _renew_notices(ledger: sqlite3.Connection, own: int, point: Checkpoint) -> bool:
    """A key is a stored record or one notice, never both, so that each is counted once. True if any changed."""
    row = {"own": own}
    before = set(ledger.execute("SELECT cause, key, place FROM notices WHERE input = :own", row))
    after = set(
        ledger.execute(
            "SELECT cause, key, place FROM listed_skips WHERE input = :own"
            " AND key NOT IN (SELECT key FROM records WHERE input = :own)",
            row,
        )
    )
    if not point.is_whole:
        renewed = {key for _, key, _ in after if key}
        sql = f"SELECT cause, key, place FROM notices WHERE input = :own AND key NOT IN ({_MET})"
        after |= {notice for notice in ledger.execute(sql, row) if notice[1] not in renewed}
    if after != before:
        ledger.execute("DELETE FROM notices WHERE input = :own", row)
        ledger.executemany("INSERT INTO notices VALUES (?, 'skipped', ?, ?, ?, 1)", [(own, *n) for n in sorted(after)])
    return after != before
