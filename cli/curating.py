"""What the curation commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from wenmai.cli.build import build_and_tell
from wenmai.cli.context import open_project
from wenmai.cli.terminal import progress_bars, say

if TYPE_CHECKING:
    from wenmai.curation.deciding import Curator
    from wenmai.curation.things import Thing

ThingName = Annotated[
    str, typer.Argument(metavar="THING", help="A URI (an entity's, a record's, an authorship's) or an identifier.")
]
Note = Annotated[str, typer.Option(metavar="TEXT", help="Why, for the log.")]
By = Annotated[str, typer.Option("--by", metavar="NAME", help="Who decides [default: your login]")]


def decide(
    ctx: typer.Context,
    names: list[str],
    action: "Callable[[Curator, list[Thing]], int]",
    by: str,
    note: str,
    no_build: bool,
) -> None:
    from wenmai.curation.deciding import Curator
    from wenmai.curation.things import find_thing

    project = open_project(ctx)
    snapshot = project.snapshot()
    number = action(Curator(project, by, note), [find_thing(snapshot, name) for name in names])
    say(f"Recorded as decision {number}; `wenmai undo {number}` takes it back.")
    if not no_build:
        with progress_bars() as progress:
            build_and_tell(project, progress)
