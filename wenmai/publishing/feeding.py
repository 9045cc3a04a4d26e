"""Carrying the change feed through one build.

A build is compared with the ledger, never with the live snapshot, and its pages reach the ledger before they are
served. So no number is given twice, whenever a build is killed and whatever becomes of the snapshots.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from wenmai.ledger.feed import FeedState, Subject, fed_subjects, feed_page, feed_state, save_feed
from wenmai.ledger.registry import Registry
from wenmai.publishing.changes import Changes
from wenmai.publishing.durable import write_durably
from wenmai.publishing.feed_pages import FEED, in_pages, packed_page, page_file
from wenmai.publishing.shelf import Shelf
from wenmai.publishing.withholding import Withholding


class Feeder:
    def __init__(
        self, ledger: sqlite3.Connection, shelf: Shelf, snapshot: Path, base: str, withholding: Withholding
    ) -> None:
        self._ledger = ledger
        self._snapshot = snapshot
        self._live = shelf.usable()
        stored = feed_state(ledger)
        reached = [dump.next_page for dump in shelf.dumps.all()]
        if self._live and self._live.manifest.triples:
            reached.append(self._live.manifest.publication.next_page)
        self.restart_cause = _restart_cause(stored, max(reached, default=0), base, withholding)
        self._goes_on = stored is not None and not self.restart_cause
        if stored and self._goes_on:
            self.state = stored
        else:
            # One number is left out, so that even a mirror that is up to date meets a withdrawn page.
            first = max([*reached, stored.next_page if stored else 0]) + 1
            self.state = FeedState(base, first, first, [])
        self._first_new = self.state.next_page
        self.changes = Changes(snapshot if self._goes_on else None)
        self._changed: list[Subject] = []
        self._gone: list[str] = []

    def write_pages(self, registry: Registry, open_sources: set[str], now: str) -> dict[str, Subject]:
        """Puts the whole feed into the snapshot. Returns every subject, with the time of its last change."""
        state, before = self.state, fed_subjects(self._ledger)
        self._changed, self._gone = self.changes.since(before, now)
        (self._snapshot / FEED).mkdir()
        for earlier in range(state.first_page, state.next_page):
            self._carry_over(earlier)
        number = state.next_page
        if self._goes_on:
            for changes in in_pages(self.changes.told(self._changed, self._gone, before, registry, state.base)):
                packed = packed_page(changes, state.base, number, number == state.first_page, now)
                write_durably(page_file(self._snapshot, number), packed)
                number += 1
        self.state = state._replace(next_page=number, open_sources=sorted({*state.open_sources, *open_sources}))
        for term in self._gone:
            del before[term]
        return before | {subject.term: subject for subject in self._changed}

    @property
    def has_begun(self) -> bool:
        """It begins with the first build that publishes something, which a dump then holds whole."""
        return self._goes_on or bool(self.restart_cause or self.changes.digests)

    def save(self) -> None:
        """Inside a write transaction, after `write_pages`."""
        if self.has_begun:
            numbers = range(self._first_new, self.state.next_page)
            pages = ((number, page_file(self._snapshot, number).read_bytes()) for number in numbers)
            save_feed(self._ledger, self.state, pages, self._changed, self._gone)

    def _carry_over(self, number: int) -> None:
        target = page_file(self._snapshot, number)
        if self._live:
            # The build that wrote it may never have gone live, and a file system may have no links.
            with suppress(OSError):
                target.hardlink_to(page_file(self._live.path, number))
                return
        write_durably(target, feed_page(self._ledger, number))


def _restart_cause(stored: FeedState | None, reached: int, base: str, withholding: Withholding) -> str:
    """Why earlier pages and dumps can be served no longer; '' if they can."""
    if reached > (stored.next_page if stored else 0):
        return "the ledger is older than what was published"
    if stored and stored.base != base:
        return "the base has changed"
    for source in filter(withholding.is_licensed, stored.open_sources if stored else ()):
        return f"they hold abstracts of {source}, which is now licensed"
    return ""
