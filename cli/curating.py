"""What the curation commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from wenmai.cli.build import publish
from wenmai.cli.context import open_project
from wenmai.cli.terminal import say

if TYPE_CHECKING:
    from wenmai.curation.deciding import Curator
    from wenmai.curation.things import Thing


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
        publish(project)
