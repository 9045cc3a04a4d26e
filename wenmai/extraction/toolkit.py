"""All that extraction depends on besides a record: the settings, the dictionaries and the trained tagger."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wenmai.errors import ProjectError
from wenmai.extraction.dictionary import IGNORED, Dictionary, entries_in
from wenmai.settings import ExtractionSettings
from wenmai.textfiles import read_text
from wenmai.vocabulary import DATASET, METHOD

DICTIONARIES = "dictionaries"
TAGGER_FILE = "models/tagger.crfsuite"

_KINDS = {"methods": METHOD, "datasets": DATASET, "ignore": IGNORED}


@dataclass(frozen=True)
class Toolkit:
    """Workers get it by value."""

    settings: ExtractionSettings
    lists: tuple[tuple[str, str], ...]
    """The kind and the text of each dictionary, the project's own last."""
    tagger: bytes = b""

    @classmethod
    def of(cls, project: Path | None, settings: ExtractionSettings) -> "Toolkit":
        folders = [Path(__file__).parent, *([project] if project else [])] if settings.enabled else []
        lists = tuple(found for folder in folders for found in _lists_in(folder / DICTIONARIES))
        is_trained = project and settings.enabled and (project / TAGGER_FILE).is_file()
        return cls(settings, lists, (project / TAGGER_FILE).read_bytes() if project and is_trained else b"")

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.settings, self.lists)).encode() + self.tagger).hexdigest()

    def dictionary(self) -> Dictionary:
        return Dictionary(entry for kind, text in self.lists for entry in entries_in(text, kind))


def _lists_in(folder: Path) -> list[tuple[str, str]]:
    lists = []
    for path in sorted(folder.glob("[!.]*[!~]")):
        kind = next((kind for start, kind in _KINDS.items() if path.name.lower().startswith(start)), None)
        if kind is None or path.suffix.lower() != ".txt":
            raise ProjectError(f"{path}: a dictionary is a text file named methods….txt, datasets….txt or ignore….txt")
        try:
            lists.append((kind, read_text(path)))
        except UnicodeError:
            raise ProjectError(f"{path}: its encoding is not recognised; save it as UTF-8") from None
    return sorted(lists, key=lambda found: found[0] == IGNORED)
