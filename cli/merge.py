import typer

from wenmai.cli.curating import decide
from wenmai.cli.options import By, NoBuild, Note, ThingName


def merge(
    ctx: typer.Context, a: ThingName, b: ThingName, note: Note = "", by: By = "", no_build: NoBuild = False
) -> None:
    """Decide that two things are the same, for every later build."""
    decide(ctx, [a, b], lambda curator, things: curator.merge(*things), by, note, no_build)
