"""The queries that are running or waiting for a worker."""

import asyncio
import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from wenmai.publishing.snapshot import Snapshot
from wenmai.settings import SparqlSettings
from wenmai.sparql.errors import BusyError, TooManyQueriesError
from wenmai.sparql.messages import Answer, Query
from wenmai.sparql.pool import QueryPool

_MOMENT_SECONDS = 0.02


class QueryQueue:
    """For the event loop's thread only."""

    def __init__(self, settings: SparqlSettings) -> None:
        self._pool = QueryPool(settings)
        self._places = settings.workers + settings.max_waiting
        # Queries wait on threads of their own, so that however many there are, pages are still served.
        self._threads = ThreadPoolExecutor(self._places, "query")
        self._moments = asyncio.Semaphore(settings.workers)
        self._accounts: Counter[str | None] = Counter()

    def __len__(self) -> int:
        return self._accounts.total()

    async def run(self, snapshot: Snapshot, query: Query, account: str | None, abandoned: threading.Event) -> Answer:
        """A client that has an account may hold half of the places."""
        if account and self._accounts[account] * 2 >= self._places:
            raise TooManyQueriesError("too many of your queries are under way; wait for their answers")
        if len(self) >= self._places:
            raise BusyError("too many queries are waiting (sparql.max_waiting); try again shortly")
        self._accounts += {account: 1}
        try:
            return await self._answer(snapshot, query, abandoned)
        finally:
            self._accounts -= {account: 1}

    async def _answer(self, snapshot: Snapshot, query: Query, abandoned: threading.Event) -> Answer:
        """Passing a small query to a thread and back would cost more than the query, so it first gets a moment here."""
        async with self._moments:
            worker = self._pool.begin(snapshot, query)
            finish = partial(self._pool.run, snapshot, query, abandoned, worker)
            try:
                is_done = worker is not None and await _is_readable_soon(worker.fileno())
            except asyncio.CancelledError:
                self._threads.submit(finish)
                raise
            if is_done:
                return finish()
        return await asyncio.wrap_future(self._threads.submit(finish))

    def close(self) -> None:
        self._threads.shutdown()
        self._pool.close()


async def _is_readable_soon(descriptor: int) -> bool:
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[bool] = loop.create_future()

    def settle(is_readable: bool) -> None:
        if not outcome.done():
            outcome.set_result(is_readable)

    timer = loop.call_later(_MOMENT_SECONDS, settle, False)
    loop.add_reader(descriptor, settle, True)
    try:
        return await outcome
    finally:
        timer.cancel()
        loop.remove_reader(descriptor)
        os.set_blocking(descriptor, True)  # uvloop leaves it otherwise
