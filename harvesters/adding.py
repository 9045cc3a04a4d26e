"""Adding files to a project."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from wenmai.backup import own_names
from wenmai.building.claim_cache import ClaimCache
from wenmai.building.mapper import Mapper
from wenmai.errors import HarvestError, ReadError, TooManyRemovalsError
from wenmai.harvesters import doi_lists
from wenmai.harvesters.files import FileReading, format_named
from wenmai.harvesters.streams import files_in
from wenmai.harvesters.web.wrappers import Wrapper, wrappers_in
from wenmai.harvesters.web.yields import YieldGuard
from wenmai.harvesters.wiki.selection import Selection
from wenmai.ledger import mapping_copies
from wenmai.ledger.inputs import Input, checked_source_name, known_input, renamed_sources
from wenmai.ledger.intake import Added, Intake, Removals
from wenmai.mapping.catalog import Catalog
from wenmai.progress import Progress
from wenmai.project import DERIVED_FOLDER, Project


@dataclass(frozen=True)
class AddOptions:
    source: str | None = None
    format: str | None = None
    mapping: Path | None = None
    encoding: str | None = None
    removals: Removals = "ask"
    maps_ahead: bool = False
    """Other cores map the records while they are read, for the build that follows."""
    all_pages: bool | None = None
    """Whether to take an encyclopedia's pages that have no mapped class."""


def add_files(
    project: Project, paths: Sequence[Path], options: AddOptions, progress: Progress
) -> Iterator[tuple[Path, Added]]:
    """One bad file stops no other: what went wrong is in its result's `faults`."""
    is_list = options.format == doi_lists.FORMAT_NAME
    format = options.format if is_list or not options.format else format_named(options.format).name
    stated = {"format": format, "encoding": options.encoding}
    if options.all_pages is not None:
        stated["pages"] = "all" if options.all_pages else "mapped"
    source = checked_source_name(options.source) if options.source is not None else None
    with project.ledger() as ledger, ExitStack() as held:
        for note in mapping_copies.refresh(ledger, project.path / "mappings"):
            progress.note(note)
        catalog = project.catalog(options.mapping)
        if options.mapping and catalog.extra:
            stated["template"] = catalog.extra.template
            if copy := mapping_copies.adopt(ledger, project.path / "mappings", options.mapping, catalog.own):
                progress.note(f"the project keeps a copy of the mapping in {copy}")
        found = {path: [f for f in files_in(path) if f == path or _is_data(f, project, options)] for path in paths}
        files = {project.origin_of(str(file.resolve())): file for group in found.values() for file in group}
        for path in (path for path in paths if not found[path]):
            yield path, Added(path.name, faults=["the folder holds no files"])
        wrappers = wrappers_in(catalog)
        mapper = None
        # A cluster maps during the build, so that its failure cannot cost a record.
        if options.maps_ahead and not project.settings.scaling.dask:
            claims = held.enter_context(closing(ClaimCache(project.path / DERIVED_FOLDER)))
            mapper = held.enter_context(closing(Mapper(claims, catalog, project.toolkit())))
        for origin, file in files.items():
            known = known_input(ledger, origin, source)
            # What the user said about a file holds until they say otherwise.
            how = (known.options if known else {}) | {name: value for name, value in stated.items() if value}
            entry = Input(source or (known.source if known else file.name), origin, how)
            intake = Intake(ledger, entry, name_is_fixed=bool(source or known), siblings=set(files))
            intake.on_staged = mapper.put if mapper else None
            if _lists_dois(file, how):
                yield file, _fetch(file, intake, how, project, options.removals, progress)
            else:
                guard = YieldGuard(ledger, entry.source, wrappers if options.removals != "replace" else ())
                reading = _reading(file, how, catalog, wrappers)
                for item in guard.over_file(origin, progress.over(f"Reading {file.name}", reading)):
                    intake.put(item)
                added = _commit(file, intake, options.removals)
                added.warnings += reading.notes
                for old in [] if known else renamed_sources(ledger, added.source, project.path):
                    added.warnings.append(
                        f"much like source {old}, whose file is gone; `wenmai remove {old}` drops that"
                    )
                yield file, added
        if mapper:
            mapper.finish()


def _is_data(file: Path, project: Project, options: AddOptions) -> bool:
    """A folder may hold the project itself, or the mapping."""
    file = file.resolve()
    if options.mapping and file == options.mapping.resolve():
        return False
    return not (file.is_relative_to(project.path) and file.relative_to(project.path).parts[0] in own_names(project))


def _reading(file: Path, how: dict[str, str], catalog: Catalog, wrappers: list[Wrapper]) -> FileReading:
    return FileReading(
        file,
        format_named(how["format"]) if "format" in how else None,
        catalog[how["template"]] if "template" in how else None,
        how.get("encoding"),
        pages=Selection(catalog, all_pages=how.get("pages") == "all"),
        wrappers=wrappers,
    )


def _lists_dois(file: Path, how: dict[str, str]) -> bool:
    if how.keys() & {"format", "template"}:
        return how.get("format") == doi_lists.FORMAT_NAME
    return doi_lists.is_doi_list(file, how.get("encoding"))


def _fetch(
    file: Path, intake: Intake, how: dict[str, str], project: Project, removals: Removals, progress: Progress
) -> Added:
    unknown: list[str] = []
    try:
        for item in doi_lists.works_listed_in(file, how.get("encoding"), project, progress, unknown):
            intake.put(item)
    except (HarvestError, ReadError, OSError) as error:
        return Added(file.name, faults=[f"{getattr(error, 'strerror', error)}; nothing was changed"])
    added = _commit(file, intake, removals)
    if len(unknown) > 1:
        added.warnings.append(f"{len(unknown):,} DOIs were not found: {' '.join(unknown)}")
    return added


def _commit(file: Path, intake: Intake, removals: Removals) -> Added:
    try:
        return intake.commit(removals)
    except TooManyRemovalsError as refusal:
        return Added(file.name, faults=[str(refusal)])
