import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenmai.cli.build import build_and_tell
from wenmai.cli.context import Encoding, FromFormat, MappingFile, NoBuild, open_project
from wenmai.cli.inbox import Allow, add_urls
from wenmai.cli.terminal import counted, progress_bars, say, warn
from wenmai.errors import UsageError

if TYPE_CHECKING:
    from wenmai.ledger.intake import Added, Removals

Replace = Annotated[bool, typer.Option("--replace", help="Remove the records that are gone, however many.")]
Keep = Annotated[bool, typer.Option("--keep", help="Keep the records that are gone.")]

_FAULTS_SHOWN = 5


def add(
    ctx: typer.Context,
    given: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH... | URL...", help="Files, folders or URLs; a list of DOIs is fetched."),
    ] = None,
    url_file: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="A list of URLs, or a folder of Markdown notes.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="One source for all [default: each file's name, or inbox]")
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
    allow: Allow = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what the URLs give, and store nothing.")] = False,
    no_build: NoBuild = False,
) -> None:
    """Read files and URLs into the project, then build."""
    from wenmai.harvesters.adding import AddOptions, add_files

    options = AddOptions(
        source, from_format, mapping, encoding, removals_of(replace, keep), maps_ahead=not no_build, all_pages=all_pages
    )
    urls = [word for word in given or [] if re.match(r"\s*\w{2,}://", word)]
    paths = [Path(word) for word in given or [] if word not in urls]
    if not (urls or paths or url_file):
        raise UsageError("give a file, a folder, a URL or --url-file")
    if dry_run and paths:
        raise UsageError("--dry-run is for URLs; `wenmai map` shows what a file gives")
    if not paths and (from_format or mapping or encoding or replace or keep):
        raise UsageError("--from, --mapping, --encoding, --replace and --keep are for files, not for URLs")
    project = open_project(ctx)
    has_stored = has_failed = False
    with progress_bars() as progress:
        if urls or url_file:
            has_stored, has_failed = add_urls(project, urls, url_file or [], source, allow or [], progress, dry_run)
        for path, added in add_files(project, paths, options, progress) if paths else ():
            tell_added(path, added, is_stored=_was_stored(added))
            has_stored, has_failed = has_stored or _was_stored(added), has_failed or bool(added.faults)
        if has_stored and not no_build:
            build_and_tell(project, progress)
    if has_failed:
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
