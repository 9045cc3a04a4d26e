"""Publishing decisions while a server runs: one build at a time, in a process of its own."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

_BUILD = """
import sys, wenmai, wenmai.errors
try:
    wenmai.open(sys.argv[1]).build()
except wenmai.errors.WenmaiError as error:
    sys.exit(str(error))
"""

State = Literal["idle", "queued", "building", "failed"]


class Rebuilder:
    def __init__(self, project: Path, pause: float) -> None:
        """A build starts when `pause` seconds have passed without a request, so that one serves a run of decisions."""
        self._project = project
        self._pause = pause
        self._changed = threading.Condition()
        self._is_wanted = False
        self._is_closed = False
        self._process: subprocess.Popen[str] | None = None
        self.failure = ""
        """What the last build said, if it failed."""
        threading.Thread(target=self._run, name="rebuilder", daemon=True).start()

    @property
    def state(self) -> State:
        with self._changed:
            return (
                "building" if self._process else "queued" if self._is_wanted else "failed" if self.failure else "idle"
            )

    def request(self) -> None:
        with self._changed:
            self._is_wanted = True
            self._changed.notify()

    def close(self) -> bool:
        """Stops any build. True if that leaves decisions unpublished; they are in the ledger for the next one."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
            if self._process:
                with suppress(ProcessLookupError):
                    os.killpg(self._process.pid, signal.SIGTERM)
            return self.state != "idle"

    def _run(self) -> None:
        while process := self._next_build():
            _, said = process.communicate()
            with self._changed:
                self._process = None
                last_line = said.strip().rpartition("\n")[2] or f"it ended with status {process.returncode}"
                self.failure = last_line if process.returncode else ""

    def _next_build(self) -> subprocess.Popen[str] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_wanted or self._is_closed)
            while not self._is_closed and self._changed.wait(self._pause):
                pass
            if not self._is_closed:
                self._is_wanted = False
                # In a session of its own, so that its worker processes can be stopped with it.
                command = [sys.executable, "-P", "-c", _BUILD, str(self._project)]
                self._process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
            return self._process
