import shlex
from pathlib import Path
from typing import Annotated

import typer

from wenmai.cli.context import project_folder
from wenmai.cli.options import Folder
from wenmai.cli.terminal import say


def init(
    ctx: typer.Context,
    folder: Folder = Path(),
    base: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The graph's public address.", show_default="http://localhost:8000/"),
    ] = None,
) -> None:
    """Make a new project."""
    import wenmai

    folder = project_folder(ctx) / folder
    project = wenmai.init(folder, base)
    say(f"Made a project in {folder}, for {project.settings.base}")
    say(f"Next: wenmai{'' if folder == Path() else f' -C {shlex.quote(str(folder))}'} add FILE")
