"""The engine that answers for a snapshot."""

from weakref import WeakKeyDictionary

from wenmai.publishing.snapshot import Snapshot
from wenmai.scaling.copies import copies_of
from wenmai.search.engine import Engine
from wenmai.search.tantivy_engine import TantivyEngine

_opened: WeakKeyDictionary[Snapshot, Engine] = WeakKeyDictionary()


def engine_of(snapshot: Snapshot) -> Engine:
    if snapshot not in _opened:
        _opened[snapshot] = _open(snapshot)
    return _opened[snapshot]


def _open(snapshot: Snapshot) -> Engine:
    if copy := copies_of(snapshot.path).search:
        from wenmai.scaling.opensearch_engine import OpenSearchEngine

        return OpenSearchEngine(copy)
    return TantivyEngine(snapshot.path)
