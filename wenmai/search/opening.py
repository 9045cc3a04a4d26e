"""The engine that answers for a snapshot."""

from weakref import WeakKeyDictionary

from wenmai.publishing.snapshot import Snapshot
from wenmai.search.engine import Engine
from wenmai.search.tantivy_engine import TantivyEngine

_opened: WeakKeyDictionary[Snapshot, Engine] = WeakKeyDictionary()


def engine_of(snapshot: Snapshot) -> Engine:
    if snapshot not in _opened:
        _opened[snapshot] = TantivyEngine(snapshot.path)
    return _opened[snapshot]
