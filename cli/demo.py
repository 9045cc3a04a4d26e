import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from wenmai.cli.context import Host
from wenmai.cli.terminal import counted, warn


def demo(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="The port to listen on.")] = 8000,
) -> None:
    """Build the bundled example in a temporary folder, and serve it."""
    from wenmai.cli.serve import run_server
    from wenmai.examples import build_example

    # So that the folder is removed however the server is stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with TemporaryDirectory(prefix="wenmai-demo-") as folder:
        project = build_example(Path(folder), f"http://localhost:{port}/")
        papers = project.snapshot().manifest.entities["paper"]
        warn(f"Built the example, {counted(papers, 'paper')}, in {folder}")
        run_server(project, host, port)
