import typer

from wenmai.cli.curating import decide
from wenmai.cli.options import By, NoBuild, Note, ThingName


def split(
    ctx: typer.Context, a: ThingName, b: ThingName, note: Note = "", by: By = "", no_build: NoBuild = False
) -> None:
    """Decide that two things are different, for every later build."""
    decide(ctx, [a, b], lambda curator, things: curator.split(*things), by, note, no_build)
