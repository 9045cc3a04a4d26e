import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from wenmai.cli.options import Host
from wenmai.cli.terminal import counted, warn


def demo(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="The port to listen on.")] = 8000,
) -> None:
    """Build the bundled example in a temporary folder, and serve it."""
    from wenmai.cli.serve import run_server
    from wenmai.examples.demo import build_demo

    # So that the folder is removed however the server is stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with TemporaryDirectory(prefix="wenmai-demo-") as folder:
        warn("Building the example…")
        project = build_demo(Path(folder), f"http://localhost:{port}/")
        papers = project.snapshot().manifest.entities["paper"]
        warn(f"It has {counted(papers, 'paper')}. While it runs, try `wenmai -C {folder} status` in another terminal.")
        run_server(project, host, port, curate=True)
