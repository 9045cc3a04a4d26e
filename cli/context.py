"""What the commands share: the project folder, and the options that several take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from wenmai.project import Project

AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]
NoBuild = Annotated[bool, typer.Option("--no-build", help="Store the changes without publishing them.")]
Host = Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")]
FromFormat = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="Such as ris or csv, if the content is not recognised."),
]
MappingFile = Annotated[Path | None, typer.Option("--mapping", metavar="FILE", help="A mapping of your own.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as gbk, if the guess is wrong.")]


def project_folder(ctx: typer.Context) -> Path:
    return Path(ctx.obj)


def open_project(ctx: typer.Context) -> "Project":
    from wenmai.project import Project

    return Project(project_folder(ctx))


def project_folder_if_any(ctx: typer.Context) -> Path | None:
    """For the commands that need no project, but follow its ontology, shapes and mappings if there is one."""
    from wenmai.settings import SETTINGS_FILE

    folder = project_folder(ctx)
    return folder if (folder / SETTINGS_FILE).is_file() else None
