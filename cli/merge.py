import typer

from wenmai.cli.context import NoBuild
from wenmai.cli.curating import By, Note, ThingName, decide


def merge(
    ctx: typer.Context, a: ThingName, b: ThingName, note: Note = "", by: By = "", no_build: NoBuild = False
) -> None:
    """Decide that two things are the same, for this and every later build."""
    decide(ctx, [a, b], lambda curator, things: curator.merge(*things), by, note, no_build)
