from typing import Annotated

import typer

from wenmai.cli.build import build_and_tell
from wenmai.cli.context import NoBuild, open_project
from wenmai.cli.decisions import in_words
from wenmai.cli.terminal import progress_bars, say


def undo(
    ctx: typer.Context,
    number: Annotated[int | None, typer.Argument(metavar="[NUMBER]", help="[default: the latest]")] = None,
    no_build: NoBuild = False,
) -> None:
    """Take a decision back. It stays in the log."""
    from wenmai.curation.deciding import Curator

    project = open_project(ctx)
    decision = Curator(project).undo(number)
    say(f"Undid decision {decision.number}: {in_words(decision)}")
    if not no_build:
        with progress_bars() as progress:
            build_and_tell(project, progress)
