"""The folder of snapshots, the pointer that says which one is live, and the dumps that were cut from them."""

import fcntl
import shutil
from pathlib import Path

from wenmai.errors import ProjectError
from wenmai.publishing.dumps import Dumps
from wenmai.publishing.durable import write_durably
from wenmai.publishing.snapshot import MANIFEST, Snapshot

_POINTER = "CURRENT"


class Shelf:
    def __init__(self, folder: Path, dumps: Path | None = None) -> None:
        self.folder = folder
        self.dumps = Dumps(dumps or folder / "dumps")
        self._opened: Snapshot | None = None

    def current(self) -> Snapshot | None:
        """The live snapshot; cheap enough to ask for on every request."""
        try:
            name = (self.folder / _POINTER).read_text().strip()
        except FileNotFoundError:
            return None
        opened = self._opened
        if opened is None or opened.path.name != name:
            opened = self._opened = Snapshot(self.folder / name)
        return opened

    def usable(self) -> Snapshot | None:
        """The live snapshot, unless it is damaged."""
        try:
            snapshot = self.current()
            if snapshot and snapshot.store is not None:
                snapshot.entry("")
        except ProjectError:
            return None
        return snapshot

    def next_path(self) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{max(map(int, self._names()), default=0) + 1:06d}"

    def switch_to(self, path: Path) -> None:
        previous = self.usable()
        draft = self.folder / f"{_POINTER}.new"
        write_durably(draft, path.name.encode())
        draft.replace(self.folder / _POINTER)
        kept = {path.name, previous.path.name if previous else ""}
        for name in set(self._names()) - kept:
            _remove_unless_in_use(self.folder / name)

    def _names(self) -> list[str]:
        return [entry.name for entry in self.folder.iterdir() if entry.name.isdecimal()]


def _remove_unless_in_use(path: Path) -> None:
    try:
        with (path / MANIFEST).open("ab") as manifest:
            fcntl.flock(manifest, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(path)
    except BlockingIOError:
        pass
