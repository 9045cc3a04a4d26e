"""What a curator has accepted from tables. It names entities by their mentions, as a decision does."""

import sqlite3

import msgspec

from wenmai.ledger.proposals import queued

KIND = "table"


class TableStatement(msgspec.Struct, frozen=True):
    subject: list[str]
    """The keys of a `Side`."""
    prop: str
    object: list[str] | str
    """The same, or a value as N-Triples writes it."""
    evidence: str
    """It is published."""


def accepted_statements(ledger: sqlite3.Connection) -> list[TableStatement]:
    return [msgspec.convert(entry.proposal.details, TableStatement) for entry in queued(ledger, KIND, "accepted")]
