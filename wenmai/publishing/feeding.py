"""Carrying the change feed through one build.

A build is compared with the ledger, never with the live snapshot, and its pages reach the ledger before they are
served. So no number is given twice, whenever a build is killed and whatever becomes of the snapshots.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wenmai.ledger.feed import FeedState, Subject, feed_page, feed_state, save_feed
from wenmai.ledger.registry import Registry
from wenmai.publishing.changes import Changes
from wenmai.publishing.dumps import Dumps
from wenmai.publishing.durable import write_durably
from wenmai.publishing.feed_pages import FEED, in_pages, packed_page, page_file
from wenmai.publishing.snapshot import Snapshot
from wenmai.publishing.withholding import Withholding


class Feeder:
    def __init__(
        self, ledger: sqlite3.Connection, live: Snapshot | None, dumps: Dumps, base: str, withholding: Withholding
    ) -> None:
        self.ledger = ledger
        self._live = live
        stored = feed_state(ledger)
        reached = [dump.next_page for dump in dumps.all()]
        if self._live and self._live.manifest.triples:
            reached.append(self._live.manifest.publication.next_page)
        self.restart_cause = _restart_cause(stored, max(reached, default=0), base, withholding)
        self.goes_on = stored is not None and not self.restart_cause
        self.has_begun = self.goes_on or bool(self.restart_cause)
        """It begins with the first build that publishes something, which a dump then holds whole."""
        if stored and self.goes_on:
            self.state = stored
        else:
            # One number is left out, so that even a mirror that is up to date meets a withdrawn page.
            first = max([*reached, stored.next_page if stored else 0]) + 1
            self.state = FeedState(base, first, first, [])
        self._pages: dict[int, Path] = {}
        self._changed: Iterable[Subject] = ()
        self._gone: list[str] = []

    def goes_on_from(self, snapshot: Snapshot) -> bool:
        """Whether the snapshot's graph is what the last page leaves."""
        return self.goes_on and snapshot.manifest.publication.next_page == self.state.next_page

    def write_pages(
        self, snapshot: Path, changes: Changes, registry: Registry, open_sources: set[str], now: str
    ) -> None:
        """Puts the whole feed into the snapshot."""
        state = self.state
        self._changed, self._gone = changes.changed(now), changes.gone
        self.has_begun |= changes.has_subjects
        (snapshot / FEED).mkdir()
        for earlier in range(state.first_page, state.next_page):
            self._carry_over(earlier, page_file(snapshot, earlier))
        number = state.next_page
        for told in in_pages(changes.told(registry, state.base)) if self.goes_on else ():
            self._pages[number] = page_file(snapshot, number)
            write_durably(self._pages[number], packed_page(told, state.base, number, number == state.first_page, now))
            number += 1
        self.state = state._replace(next_page=number, open_sources=sorted({*state.open_sources, *open_sources}))

    def save(self) -> None:
        """Inside a write transaction, after `write_pages`."""
        if self.has_begun:
            pages = ((number, file.read_bytes()) for number, file in self._pages.items())
            save_feed(self.ledger, self.state, pages, self._changed, self._gone)

    def _carry_over(self, number: int, target: Path) -> None:
        if self._live:
            # The build that wrote it may never have gone live, and a file system may have no links.
            with suppress(OSError):
                target.hardlink_to(page_file(self._live.path, number))
                return
        write_durably(target, feed_page(self.ledger, number))


def _restart_cause(stored: FeedState | None, reached: int, base: str, withholding: Withholding) -> str:
    """Why earlier pages and dumps can be served no longer; '' if they can."""
    if reached > (stored.next_page if stored else 0):
        return "the ledger is older than what was published"
    if stored and stored.base != base:
        return "the base has changed"
    for source in filter(withholding.is_licensed, stored.open_sources if stored else ()):
        return f"they hold abstracts of {source}, which is now licensed"
    return ""
