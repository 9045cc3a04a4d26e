"""What a file gives, through the built-in mappings."""

from functools import cache
from typing import NamedTuple

from wenmai.building.preview import Preview
from wenmai.harvesters.files import FileReading
from wenmai.mapping.catalog import Catalog
from wenmai.model import Model


class Given(NamedTuple):
    ntriples: str
    faults: list[str]
    causes: list[str]


@cache
def catalog():
    return Catalog(Model())


@cache
def _preview():
    """Loading the shapes takes longer than all else."""
    return Preview(catalog())


def given_by(items):
    preview = _preview()
    preview.mapped, preview.faults, preview.findings = 0, [], []
    ntriples = "".join(preview.ntriples(("file", item) for item in items))
    return Given(ntriples, preview.faults, [found.problem.cause for found in preview.findings])


def graph_of(folder, content):
    (folder / "data").write_bytes(content if isinstance(content, bytes) else content.encode())
    return given_by(FileReading(folder / "data"))
