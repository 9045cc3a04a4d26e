from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenmai.cli.build import build_and_tell
from wenmai.cli.context import Encoding, FromFormat, MappingFile, open_project
from wenmai.cli.terminal import counted, progress_bars, say, warn
from wenmai.errors import UsageError

if TYPE_CHECKING:
    from wenmai.ledger.intake import Added, Removals

Replace = Annotated[bool, typer.Option("--replace", help="Remove the records that are gone, however many.")]
Keep = Annotated[bool, typer.Option("--keep", help="Keep the records that are gone.")]
NoBuild = Annotated[bool, typer.Option("--no-build", help="Store the changes without publishing them.")]

_FAULTS_SHOWN = 5


def add(
    ctx: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders; a list of DOIs is fetched.")
    ],
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="One source for all [default: each file's name]")
    ] = None,
    from_format: FromFormat = None,
    mapping: MappingFile = None,
    encoding: Encoding = None,
    all_pages: Annotated[
        bool | None,
        typer.Option("--all-pages/--mapped-pages", help="Of an encyclopedia, also the pages with no mapped class."),
    ] = None,
    replace: Replace = False,
    keep: Keep = False,
    no_build: NoBuild = False,
) -> None:
    """Read files into the project, then build."""
    from wenmai.harvesters.adding import AddOptions, add_files

    options = AddOptions(
        source, from_format, mapping, encoding, removals_of(replace, keep), maps_ahead=not no_build, all_pages=all_pages
    )
    project = open_project(ctx)
    results = []
    with progress_bars() as progress:
        for path, added in add_files(project, paths, options, progress):
            tell_added(path, added, is_stored=_was_stored(added))
            results.append(added)
        if not no_build and any(_was_stored(added) for added in results):
            build_and_tell(project, progress)
    if any(added.faults for added in results):
        raise typer.Exit(1)


def removals_of(replace: bool, keep: bool) -> "Removals":
    if replace and keep:
        raise UsageError("give --replace or --keep, not both")
    return "replace" if replace else "keep" if keep else "ask"


def _was_stored(added: "Added") -> bool:
    return added.read > len(added.faults) or not added.faults


def tell_added(place: Path | str, added: "Added", *, is_stored: bool) -> None:
    if is_stored:
        outcomes = ("new", "changed", "unchanged", "skipped", "removed")
        counts = ", ".join(f"{count:,} {name}" for name in outcomes if (count := getattr(added, name)))
        say(f"{added.source}: {counted(added.read, 'record')} read" + (f" ({counts})" if counts else ""))
    for warning in added.warnings:
        warn(f"warning: {place}: {warning}")
    for fault in added.faults[:_FAULTS_SHOWN]:
        warn(f"error: {place}: {fault}")
    if len(added.faults) > _FAULTS_SHOWN:
        warn(f"error: {place}: and {counted(len(added.faults) - _FAULTS_SHOWN, 'more fault')}")
