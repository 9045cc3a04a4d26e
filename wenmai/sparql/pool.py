"""Sharing a few worker processes among queries, so that slow ones cannot shut out quick ones."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from wenmai.errors import QueryError
from wenmai.publishing.snapshot import Snapshot
from wenmai.settings import SparqlSettings
from wenmai.sparql.errors import BusyError
from wenmai.sparql.messages import Answer, Query
from wenmai.sparql.process import WorkerProcess, timed_out

_QUICK_SECONDS = 1.0
_TICK_SECONDS = 0.1
_FITS_THE_SOCKET = 2000
"""Characters that can be sent to a worker without blocking."""
_NEVER = threading.Event()


class _Seats:
    """A semaphore that knows whether anyone is waiting for it."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._changed = threading.Condition()
        self.waiting = 0

    def take(self, seconds: float, abandoned: threading.Event) -> bool:
        deadline = time.monotonic() + seconds
        with self._changed:
            while not self._free:
                if abandoned.is_set() or time.monotonic() >= deadline:
                    return False
                self.waiting += 1
                try:
                    self._changed.wait(_TICK_SECONDS)
                finally:
                    self.waiting -= 1
            self._free -= 1
            return True

    def give_back(self) -> None:
        with self._changed:
            self._free += 1
            self._changed.notify()


class QueryPool:
    """Safe to share between threads. Workers start when needed and end with the pool or its process.

    All workers but one may be held by slow queries. A further slow query runs only while nobody waits;
    otherwise it gives up its worker and starts again when one of the slow ones has ended.
    """

    def __init__(self, settings: SparqlSettings) -> None:
        self._settings = settings
        self._seats = _Seats(settings.workers)
        self._slow_seats = _Seats(max(1, settings.workers - 1))
        self._idle: list[WorkerProcess] = []
        self._lock = threading.Lock()

    def begin(self, snapshot: Snapshot, query: Query) -> WorkerProcess | None:
        """Gives the query to an idle worker, if that takes no waiting. The worker must then be passed to `run`."""
        if len(query.text) > _FITS_THE_SOCKET or self._seats.waiting or not self._seats.take(0, _NEVER):
            return None
        if worker := self._idle_worker(snapshot):
            try:
                worker.submit(query)
                return worker
            except QueryError:  # `run` meets the same fault, and reports it
                worker.kill()
        self._seats.give_back()
        return None

    def run(
        self,
        snapshot: Snapshot,
        query: Query,
        abandoned: threading.Event | None = None,
        begun: WorkerProcess | None = None,
    ) -> Answer:
        """The whole result, or a QueryError. Setting `abandoned` stops the work."""
        abandoned = abandoned or _NEVER
        answer = self._attempt(snapshot, query, abandoned, has_slow_seat=False, begun=begun)
        while answer is None:
            with self._seated(self._slow_seats, abandoned):
                answer = self._attempt(snapshot, query, abandoned, has_slow_seat=True)
        return answer

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.kill()

    def _attempt(
        self,
        snapshot: Snapshot,
        query: Query,
        abandoned: threading.Event,
        has_slow_seat: bool,
        begun: WorkerProcess | None = None,
    ) -> Answer | None:
        """None if the query had to make way."""
        with self._seated(self._seats, abandoned, has_seat=bool(begun)):
            worker = begun or self._idle_worker(snapshot) or WorkerProcess(snapshot, self._settings)
            finished = False
            try:
                if not begun:
                    worker.submit(query)
                finished = self._watch(worker, abandoned, has_slow_seat)
                return worker.answer(query) if finished else None
            except BaseException as error:
                # Anything but a reported failure may leave half a message in the socket.
                finished = finished and isinstance(error, QueryError)
                raise
            finally:
                if finished:
                    with self._lock:
                        self._idle.append(worker)
                else:
                    worker.kill()

    def _watch(self, worker: WorkerProcess, abandoned: threading.Event, has_slow_seat: bool) -> bool:
        """Waits until the worker has finished (True) or must make way (False)."""
        started, limit = time.monotonic(), self._settings.timeout_seconds
        with ExitStack() as held:
            while not worker.finishes_within(min(_TICK_SECONDS, limit)):
                elapsed = time.monotonic() - started
                if abandoned.is_set():
                    raise QueryError("the query was abandoned")
                if elapsed >= limit:
                    raise timed_out(limit)
                if elapsed >= _QUICK_SECONDS and not has_slow_seat:
                    if has_slow_seat := self._slow_seats.take(0, abandoned):
                        held.callback(self._slow_seats.give_back)
                    elif self._seats.waiting:
                        return False
        return True

    @contextmanager
    def _seated(self, seats: _Seats, abandoned: threading.Event, has_seat: bool = False) -> Iterator[None]:
        if not (has_seat or seats.take(self._settings.timeout_seconds, abandoned)):
            raise BusyError("every query worker is busy (sparql.workers); try again shortly")
        try:
            yield
        finally:
            seats.give_back()

    def _idle_worker(self, snapshot: Snapshot) -> WorkerProcess | None:
        with self._lock:
            stale = [worker for worker in self._idle if not worker.serves(snapshot)]
            self._idle = [worker for worker in self._idle if worker not in stale]
            found = self._idle.pop() if self._idle else None
        for worker in stale:
            worker.kill()
        return found
