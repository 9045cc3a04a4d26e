"""Entities whose names go on from what has been typed."""

from collections.abc import Collection

from wenmai.publishing.snapshot import Snapshot
from wenmai.search.describing import found_entity, items_of
from wenmai.search.finding import identified
from wenmai.search.opening import engine_of
from wenmai.search.results import FoundEntity


def suggest(snapshot: Snapshot, text: str, kinds: Collection[str] = (), limit: int = 8) -> list[FoundEntity]:
    items = [item for item in identified(snapshot, text) if not kinds or item.kind in kinds]
    items = items or items_of(snapshot, (match.path for match in engine_of(snapshot).complete(text, kinds, limit)))
    return [found_entity(snapshot, item) for item in items[:limit]]
