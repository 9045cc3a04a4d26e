"""The pool's handle on one worker process."""

import signal
import subprocess
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from msgspec import msgpack

from wenmai.errors import QueryError
from wenmai.publishing.snapshot import GRAPH, Snapshot
from wenmai.scaling.copies import copies_of
from wenmai.settings import SparqlSettings
from wenmai.sparql import errors
from wenmai.sparql.messages import Answer, Failure, Query, Reply, Setup, Success

_START_SECONDS = 60
_REPLIES: msgpack.Decoder[Reply] = msgpack.Decoder(Reply)


def timed_out(seconds: float) -> errors.QueryLimitError:
    return errors.QueryLimitError(f"the query timed out: it was stopped after {seconds:g} s (sparql.timeout_seconds)")


class WorkerProcess:
    def __init__(self, snapshot: Snapshot, settings: SparqlSettings) -> None:
        # Weak, so that an idle worker does not keep an old snapshot from being pruned.
        self._snapshot = weakref.ref(snapshot)
        self._settings = settings
        self._connection, theirs = Pipe()
        try:
            with theirs:
                self._process = _spawn(theirs.fileno())
        except OSError as error:
            raise errors.WorkerError(f"a query worker could not start: {error}") from error
        self.kill = weakref.finalize(self, _kill, self._process, self._connection)
        try:
            self._set_up(snapshot)
        except BaseException:
            self.kill()
            raise

    def serves(self, snapshot: Snapshot) -> bool:
        return self._snapshot() is snapshot and self._process.poll() is None

    def submit(self, query: Query) -> None:
        try:
            message = msgpack.encode(query)
        except UnicodeEncodeError:
            raise errors.BadQueryError("the query is not valid Unicode text") from None
        with self._explaining_death():
            self._connection.send_bytes(message)

    def fileno(self) -> int:
        """Readable once the worker has finished."""
        return self._connection.fileno()

    def finishes_within(self, seconds: float) -> bool:
        return self._connection.poll(seconds)

    def answer(self, query: Query) -> Answer:
        reply = self._reply()
        assert isinstance(reply, Success)
        with self._explaining_death():
            return Answer(reply.form, query.media_types[reply.form], self._connection.recv_bytes())

    def _set_up(self, snapshot: Snapshot) -> None:
        setup = Setup(
            store=str((snapshot.path / GRAPH).resolve()),
            base_iri=f"{snapshot.base}sparql",
            timeout_seconds=self._settings.timeout_seconds,
            memory_mb=self._settings.memory_mb,
            max_result_mb=self._settings.max_result_mb,
            allowed_service_hosts=self._settings.allowed_service_hosts,
            external=copies_of(snapshot.path).store,
        )
        with self._explaining_death():
            self._connection.send_bytes(msgpack.encode(setup))
        if not self.finishes_within(_START_SECONDS):
            raise errors.WorkerError(f"a query worker did not start within {_START_SECONDS} s")
        self._reply()

    def _reply(self) -> Reply:
        with self._explaining_death():
            reply = _REPLIES.decode(self._connection.recv_bytes())
        if isinstance(reply, Failure):
            raise getattr(errors, reply.error_class)(reply.message)
        return reply

    @contextmanager
    def _explaining_death(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(5)
            self.kill()
            raise self._cause_of_death(self._process.returncode) from None

    def _cause_of_death(self, status: int) -> QueryError:
        match -status:
            case signal.SIGALRM:
                return timed_out(self._settings.timeout_seconds)
            case signal.SIGABRT:  # what Rust does when an allocation fails
                return errors.out_of_memory(self._settings.memory_mb)
            case signal.SIGSEGV | signal.SIGBUS:  # the stack overflowed
                return errors.BadQueryError("the query is nested too deeply, or chains too many operators")
        return errors.WorkerError(f"the query's worker ended unexpectedly, with status {status}")


def _spawn(descriptor: int) -> subprocess.Popen[bytes]:
    # Not multiprocessing, which would run the caller's script again. -P keeps the current folder off the
    # import path, and a session of its own keeps Ctrl-C for the parent to handle.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "wenmai.sparql.worker", str(descriptor)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        pass_fds=[descriptor],
        start_new_session=True,
    )


def _kill(process: subprocess.Popen[bytes], connection: Connection) -> None:
    process.kill()
    process.communicate()
    connection.close()
