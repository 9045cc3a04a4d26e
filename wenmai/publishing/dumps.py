"""The folder of dumps. Each is a folder named for its time, which appears whole and never changes."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from wenmai.publishing.publication import Publication

MERGED = "merged.nt.gz"
FULL = "full.nq.gz"
CHECKSUMS = "SHA256SUMS"
DESCRIPTION = "dump.json"
NAME_FORMAT = "%Y-%m-%dT%H%M%SZ"


class DumpFile(msgspec.Struct):
    name: str
    bytes: int
    sha256: str


class Dump(msgspec.Struct):
    name: str
    base: str
    built_at: datetime
    """When its snapshot was."""
    next_page: int
    """The first page of the change feed that it does not include."""
    triples: int
    files: list[DumpFile]

    @property
    def cut_at(self) -> datetime:
        return datetime.strptime(self.name, NAME_FORMAT).replace(tzinfo=UTC)


class Dumps:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> list[Dump]:
        """The newest first."""
        found = []
        for path in sorted(self.folder.glob(f"[0-9]*Z/{DESCRIPTION}"), reverse=True):
            try:
                found.append(msgspec.json.decode(path.read_bytes(), type=Dump))
            except (FileNotFoundError, msgspec.DecodeError):  # being removed, or not ours
                continue
        return found

    def served(self, publication: Publication) -> list[Dump]:
        """Those from which the feed leads to this snapshot."""
        return [dump for dump in self.all() if publication.first_page <= dump.next_page <= publication.next_page]

    def is_due(self, publication: Publication, interval_days: float) -> bool:
        served = self.served(publication)
        return not served or 0 < interval_days <= (datetime.now(UTC) - served[0].cut_at) / timedelta(days=1)

    def next_name(self) -> str:
        later = [dump.cut_at + timedelta(seconds=1) for dump in self.all()]
        return max([datetime.now(UTC), *later]).strftime(NAME_FORMAT)

    def prune(self, keep: int) -> None:
        for dump in self.all()[keep:]:
            (self.folder / dump.name / DESCRIPTION).unlink()
            shutil.rmtree(self.folder / dump.name)
