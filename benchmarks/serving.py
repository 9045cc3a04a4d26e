"""Servers to measure, on loopback."""

import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from measuring import WENMAI

import wenmai


class Server(NamedTuple):
    url: str
    process: psutil.Popen

    def cpu_seconds(self) -> float:
        """With its workers'."""
        total = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:2])
        return total


@contextmanager
def running(command: Sequence[str | Path], root: str = "/") -> Iterator[Server]:
    """Gives the command a free `--port`, and waits until it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = psutil.Popen([*command, "--port", str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while process.poll() is None and not process.net_connections():
            time.sleep(0.1)
        if process.poll() is not None:
            raise SystemExit(f"`{' '.join(map(str, command))}` ended with status {process.returncode}")
        yield Server(f"http://127.0.0.1:{port}{root}", process)
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        process.wait()


def serving(project: Path) -> AbstractContextManager[Server]:
    """Its `url` stands for the project's base."""
    root = urlsplit(wenmai.open(project).snapshot().base).path
    return running([WENMAI, "-C", project, "serve"], root)
