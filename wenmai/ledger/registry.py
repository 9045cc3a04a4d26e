"""The URI registry: which entity each URI ever minted stands for now.

Entities are derived anew on every build, so a URI finds its entity by anchors: keys, such as a record or a DOI,
that it has been published for. It goes where its earliest surviving anchor is, which is why the founding record
keeps the URI after a split. Of several URIs that arrive at one entity, the oldest survives and the others redirect.
"""

import hashlib
import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import msgspec
import orjson
from rapidfuzz.distance import OSA

from wenmai.inserting import Inserter
from wenmai.ledger.database import now
from wenmai.publishing.snapshot import State, UriEntry
from wenmai.values.identifiers import EXCLUSIVE

# An anchor's first letter says how far it is trusted.
CERTAIN = "c"
"""Holds even if the entity now has another DOI or ORCID than before."""
IDENTIFIER = "i"
"""Followed by `scheme:value`."""
LIKELY = "l"
LAST_RESORT = "w"
"""Holds only for an entity that no other URI came to."""
IF_ALIKE = "a"
"""A last resort that holds only if the label is a letter or two from what it was."""

_COLUMNS = "path, anchors, state, successor, label, retired_at"
# Several times faster than base64.b32encode, which is plain Python.
_BASE32_PAIRS = ["".join(pair) for pair in product("abcdefghijklmnopqrstuvwxyz234567", repeat=2)]


@dataclass(slots=True)
class Applicant:
    """An entity that needs its URI."""

    kind: str
    label: str
    anchors: list[str]
    """Best first. At least one is its alone."""
    paths: list[str] = field(default_factory=list)
    """Filled in: its URI, then the ones that redirect to it."""


class _Row(msgspec.Struct, gc=False):
    path: str
    anchors: list[str]
    state: State
    successor: str | None
    label: str
    retired_at: str | None


class Registry:
    """Rows pass through one by one, and those that change wait in `scratch`, since there are ten to a paper."""

    def __init__(self, ledger: sqlite3.Connection, scratch: sqlite3.Connection) -> None:
        self._ledger, self._scratch = ledger, scratch
        self._now = now()
        scratch.execute(f"CREATE TABLE changed_uris ({_COLUMNS})")
        self._changed = Inserter(scratch, "changed_uris")
        self._merged: dict[str, _Row] = {}
        self._parted: list[tuple[list[str], str]] = []

    def assign(self, kinds: Collection[str], applicants: Sequence[Applicant]) -> None:
        """Settles every URI of these kinds. A URI may pass between them: a paper can turn out to be a dataset."""
        holders = _sole_holders(applicants)
        arrived: dict[str, Applicant] = {}
        rows: Iterable[_Row] = self._rows_of(kinds)
        for last_resort in (False, True):
            left = []
            for row in rows:
                if applicant := _destination(row, holders, last_resort):
                    arrived[row.path] = applicant
                    applicant.paths.append(row.path)
                    self._follow(row, applicant, holders)
                else:
                    left.append(row)
            rows = left
        for row in rows:
            self._retire(row, arrived)
        taken = {*arrived, *(row.path for row in rows)}
        for applicant in applicants:
            if not applicant.paths:
                self._mint(applicant, [anchor for anchor in applicant.anchors if holders[anchor]], taken)

    def anchors_of(self, merged_path: str) -> list[str]:
        return self._merged[merged_path].anchors

    def splits(self) -> dict[str, str]:
        """For each entity that took over mentions from a URI that lives on, that URI."""
        return {paths[0]: origin for paths, origin in self._parted}

    def successors(self) -> dict[str, str]:
        return {path: row.successor for path, row in self._merged.items() if row.successor}

    def save(self) -> None:
        """Inside a write transaction, and before the snapshot goes live."""
        self._changed.flush()
        self._ledger.executemany(
            f"INSERT INTO uris ({_COLUMNS}) VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
            " ON CONFLICT (path) DO UPDATE SET (anchors, state, successor, label, retired_at) = (?2, ?3, ?4, ?5, ?6)",
            self._scratch.execute("SELECT * FROM changed_uris ORDER BY rowid"),
        )

    def _rows_of(self, kinds: Collection[str]) -> Iterator[_Row]:
        """Oldest first."""
        serials = " UNION ALL ".join(["SELECT serial FROM uris WHERE path GLOB ?"] * len(kinds))
        sql = f"SELECT {_COLUMNS} FROM uris WHERE serial IN ({serials}) ORDER BY serial"
        for path, anchors, *rest in self._ledger.execute(sql, [f"id/{kind}/*" for kind in kinds]):
            yield _Row(path, orjson.loads(anchors), *rest)

    def _follow(self, row: _Row, applicant: Applicant, holders: dict[str, Applicant | None]) -> None:
        # Anchors that are absent stay, so that a record that comes back finds its URI.
        anchors = [anchor for anchor in row.anchors if holders.get(anchor, applicant) is applicant]
        if len(anchors) < len(row.anchors):
            takers = (holders.get(anchor) for anchor in row.anchors if anchor[0] in (CERTAIN, LIKELY))
            self._parted += [(taker.paths, applicant.paths[0]) for taker in takers if taker and taker is not applicant]
        if row.path == applicant.paths[0]:
            if anchors != applicant.anchors:
                anchors = list(dict.fromkeys([*anchors, *(a for a in applicant.anchors if holders[a])]))
            self._update(row, anchors, "live", None, applicant.label)
        else:
            self._update(row, anchors, "merged", applicant.paths[0], row.label)

    def _retire(self, row: _Row, arrived: dict[str, Applicant]) -> None:
        """A merged URI outlives its own records, as long as the entity it was merged into does."""
        if applicant := arrived.get(row.successor or ""):
            applicant.paths.append(row.path)
            self._update(row, row.anchors, "merged", applicant.paths[0], row.label)
        else:
            self._update(row, row.anchors, "gone", row.successor, row.label)

    def _update(self, row: _Row, anchors: list[str], state: State, successor: str | None, label: str) -> None:
        retired_at = None if state == "live" else row.retired_at if state == row.state else self._now
        updated = _Row(row.path, anchors, state, successor, label, retired_at)
        if state == "merged":
            self._merged[row.path] = updated
        if updated != row:
            self._changed.add((row.path, orjson.dumps(anchors).decode(), state, successor, label, retired_at))

    def _mint(self, applicant: Applicant, anchors: list[str], taken: set[str]) -> None:
        # From an identifier where there is one, so that the same paper has the same id in every project.
        key = next((anchor for anchor in anchors if anchor[0] == IDENTIFIER), anchors[0])
        attempt = 0
        while (path := f"id/{applicant.kind}/{opaque_id(applicant.kind, key, str(attempt))}") in taken:
            attempt += 1
        taken.add(path)
        self._changed.add((path, orjson.dumps(anchors).decode(), "live", None, applicant.label, None))
        applicant.paths.append(path)


def uri_entries(ledger: sqlite3.Connection) -> Iterator[UriEntry]:
    sql = "SELECT path, state, iif(state = 'merged', successor, NULL), label, retired_at FROM uris ORDER BY path"
    return map(UriEntry._make, ledger.execute(sql))


def opaque_id(*parts: str) -> str:
    """Twelve characters, 60 bits."""
    bits = int.from_bytes(hashlib.sha256("\0".join(parts).encode()).digest()[:8]) >> 4
    return "".join([_BASE32_PAIRS[bits >> shift & 1023] for shift in (50, 40, 30, 20, 10, 0)])


def _sole_holders(applicants: Sequence[Applicant]) -> dict[str, Applicant | None]:
    """None for an anchor that several entities have, which therefore tells nothing."""
    holders: dict[str, Applicant | None] = {}
    for applicant in applicants:
        for anchor in applicant.anchors:
            if holders.setdefault(anchor, applicant) is not applicant:
                holders[anchor] = None
    return holders


def _destination(row: _Row, holders: dict[str, Applicant | None], last_resort: bool) -> Applicant | None:
    for anchor in row.anchors:
        applicant = holders.get(anchor)
        is_weak = anchor[0] in (LAST_RESORT, IF_ALIKE)
        if applicant is None or is_weak != last_resort or (last_resort and applicant.paths):
            continue
        if anchor[0] == IF_ALIKE and not _is_corrected(row.label, applicant.label):
            continue
        if anchor[0] == CERTAIN or not _is_something_else(row, applicant):
            return applicant
    return None


def _is_corrected(label: str, new_label: str) -> bool:
    """Another number makes another part or edition."""
    numbers = (re.findall(r"\d+|\b[IVX]+\b", text) for text in (label, new_label))
    return next(numbers) == next(numbers) and OSA.distance(label.lower(), new_label.lower()) <= (1 + len(label) // 40)


def _is_something_else(row: _Row, applicant: Applicant) -> bool:
    """A URI is never handed on to a thing with another DOI, ORCID or ROR id."""
    for anchor in applicant.anchors:
        if anchor[0] == IDENTIFIER and (scheme := anchor[1 : anchor.index(":")]) in EXCLUSIVE:
            if anchor in row.anchors:
                return False
            if any(known.startswith(f"{IDENTIFIER}{scheme}:") for known in row.anchors):
                return True
    return False
