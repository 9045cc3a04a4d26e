"""Writing one snapshot, beside the live one."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import msgspec
import pyoxigraph as ox

from wenmai.publishing.durable import write_durably
from wenmai.publishing.outline import Item, Outline, Relation
from wenmai.publishing.snapshot import (
    GRAPH,
    INDEX,
    MANIFEST,
    ONTOLOGY,
    SHAPES,
    Finding,
    Manifest,
    MentionEntry,
    PairEntry,
    UriEntry,
)

# The bulk loader holds a whole call in memory, at about five times the size of its text.
_CHUNK_BYTES = 16_000_000
_LOADERS = 2

_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE uris (path TEXT PRIMARY KEY, state, successor, label, retired_at) WITHOUT ROWID;
CREATE TABLE identifiers (identifier TEXT, path TEXT, PRIMARY KEY (identifier, path)) WITHOUT ROWID;
CREATE TABLE records (path TEXT PRIMARY KEY, claims BLOB);
CREATE TABLE problems (source, key, place, outcome, cause, field, value, rule, records);
CREATE TABLE mentions (key, path, name, node, place, former);
CREATE TABLE moved_keys (old, new);
CREATE TABLE pairs (one, other, rule, evidence, score, gain);
CREATE TABLE unread (template, field, records);
CREATE TABLE things (id INTEGER PRIMARY KEY, path TEXT UNIQUE, kind TEXT, label TEXT, year INTEGER, weight INTEGER);
CREATE TABLE links (
    work INTEGER, relation TEXT, thing INTEGER, place INTEGER, PRIMARY KEY (work, relation, thing)
) WITHOUT ROWID;
"""


class SnapshotWriter:
    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True)
        self.path = path
        self._store = ox.Store(str(path / GRAPH))
        self._index = sqlite3.connect(path / INDEX)
        self._index.executescript(_SCHEMA)
        self._pending: list[bytes] = []
        self._pending_size = 0
        # Oxigraph releases the GIL, so chunks load while the next is fused.
        self._loader = ThreadPoolExecutor(_LOADERS)
        self._loading: deque[Future[None]] = deque()
        self._helper = ThreadPoolExecutor(1)
        self._jobs: list[Future[None]] = []

    def meanwhile(self, job: Callable[[], None]) -> None:
        """Runs beside the last steps of the build. If it fails, so does `seal`."""
        self._jobs.append(self._helper.submit(job))

    @property
    def outline(self) -> Outline:
        return Outline(lambda sql, *parameters: self._index.execute(sql, parameters).fetchall())

    def add_quads(self, nquads: bytes) -> None:
        self._pending.append(nquads)
        self._pending_size += len(nquads)
        if self._pending_size > _CHUNK_BYTES:
            self.load_pending()

    def add_uris(self, entries: Iterable[UriEntry]) -> None:
        self._index.executemany("INSERT INTO uris VALUES (?, ?, ?, ?, ?)", entries)

    def add_identifiers(self, identifiers_and_paths: Iterable[tuple[str, str]]) -> None:
        self._index.executemany("INSERT OR IGNORE INTO identifiers VALUES (?, ?)", identifiers_and_paths)

    def add_record(self, path: str, packed_claims: bytes) -> None:
        self._index.execute("INSERT INTO records VALUES (?, ?)", (path, packed_claims))

    def add_mentions(self, entries: Iterable[MentionEntry]) -> None:
        self._index.executemany("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?)", entries)
        for column in ("path", "node"):
            self._index.execute(f"CREATE INDEX mentions_by_{column} ON mentions ({column})")
        self._index.execute("CREATE INDEX identifiers_by_path ON identifiers (path)")

    def add_moved_keys(self, moved: Mapping[str, str]) -> None:
        self._index.executemany("INSERT INTO moved_keys VALUES (?, ?)", moved.items())

    def add_pairs(self, entries: Iterable[PairEntry]) -> None:
        self._index.executemany("INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?)", entries)

    def add_outline(self, items: Iterable[Item], links: Iterable[tuple[int, Relation, int, int]]) -> None:
        self._index.executemany("INSERT INTO things VALUES (?, ?, ?, ?, ?, ?)", items)
        self._index.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", links)
        self._index.execute("CREATE INDEX things_by_weight ON things (kind, weight DESC)")
        self._index.execute("CREATE INDEX links_by_thing ON links (thing, relation)")

    def add_findings(self, findings: Iterable[Finding]) -> None:
        rows = ((f.source, f.key, f.place, *msgspec.structs.astuple(f.problem), f.records) for f in findings)
        self._index.executemany("INSERT INTO problems VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def add_unread(self, counts: Iterable[tuple[str, str, int]]) -> None:
        self._index.executemany("INSERT INTO unread VALUES (?, ?, ?)", counts)

    def loaded_store(self) -> ox.Store:
        """The store with every quad in it, to be checked before it is sealed."""
        self.load_pending()
        self._wait()
        self._loading.append(self._loader.submit(self._store.optimize))
        return self._store

    def seal(self, manifest: Manifest, ontology: str, shapes: str) -> None:
        """Puts everything on disk, after `loaded_store`. Only a sealed snapshot may go live."""
        self._index.commit()
        self._wait()
        self._store.flush()
        for job in self._jobs:
            job.result()
        self.close()
        for name, content in (
            (ONTOLOGY, ontology.encode()),
            (SHAPES, shapes.encode()),
            (MANIFEST, msgspec.json.encode(manifest)),
        ):
            write_durably(self.path / name, content)

    def close(self) -> None:
        self._loader.shutdown()
        self._helper.shutdown()
        self._index.close()
        # Dropping the last reference is the only way to close a store, and readers need it closed.
        self._store = ox.Store()

    def load_pending(self) -> None:
        """Starts loading the quads added so far."""
        chunk = b"".join(self._pending)
        self._pending, self._pending_size = [], 0
        if chunk:
            self._wait(until_left=_LOADERS - 1)
            self._loading.append(self._loader.submit(self._store.bulk_load, chunk, ox.RdfFormat.N_QUADS))

    def _wait(self, until_left: int = 0) -> None:
        while len(self._loading) > until_left:
            self._loading.popleft().result()
