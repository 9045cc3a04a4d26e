"""Reading the labelled sets, and running extraction on their texts."""

import gzip
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wenmai.extraction.dictionary import IGNORED, Dictionary, Entry, entries_in
from wenmai.extraction.toolkit import Toolkit
from wenmai.settings import ExtractionSettings
from wenmai.values.text import folded

Row = dict[str, Any]


def rows_of(path: Path) -> list[Row]:
    content = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(content) if path.suffix == ".gz" else content).splitlines()]


def is_for_development(key: str, one_in: int) -> bool:
    """For a set that has no training split, the part that the rules were written on."""
    return zlib.crc32(key.encode()) % one_in == 0


def bare(name: str) -> str:
    return folded(name).replace(" ", "").removesuffix("s")


def dictionary_without(names: Iterable[str]) -> Dictionary:
    """The built-in one, less each method and dataset that goes by one of these names."""
    left_out = set(map(bare, names))

    def stays(entry: Entry) -> bool:
        return entry.kind == IGNORED or not any(
            n and gold.startswith(n) for n in map(bare, entry.names) for gold in left_out
        )

    lists = Toolkit.of(None, ExtractionSettings()).lists
    return Dictionary(filter(stays, (entry for kind, text in lists for entry in entries_in(text, kind))))


def f1(right: int, found: int, wanted: int) -> float:
    return 2 * right / (found + wanted or 1)


def scores(right: int, found: int, wanted: int) -> str:
    return (
        f"precision {right / (found or 1):.3f}, recall {right / (wanted or 1):.3f}, F1 {f1(right, found, wanted):.3f}"
    )
