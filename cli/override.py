from typing import Annotated

import typer

from wenmai.cli.curating import decide
from wenmai.cli.options import By, NoBuild, Note, ThingName


def override(
    ctx: typer.Context,
    thing: ThingName,
    prop: Annotated[str, typer.Argument(metavar="PROPERTY", help="Such as dcterms:title.")],
    values: Annotated[
        list[str] | None, typer.Argument(metavar="VALUE", help="With no value, the property is hidden.")
    ] = None,
    lang: Annotated[str | None, typer.Option(metavar="TAG", help="The language of the values.")] = None,
    note: Note = "",
    by: By = "",
    no_build: NoBuild = False,
) -> None:
    """Publish a value of your own in place of what the records say."""
    decide(
        ctx, [thing], lambda curator, things: curator.override(things[0], prop, values or [], lang), by, note, no_build
    )
