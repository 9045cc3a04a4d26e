"""The project that a command works on."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from wenmai.project import Project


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
