"""Bytes to text, for the files that people save."""

from pathlib import Path

import chardet

SAMPLE_BYTES = 2**20

# What editors and spreadsheets save in. A short list keeps the guess right on short files.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252", "cp1251")


def encoding_of(sample: bytes) -> str | None:
    """None for binary data."""
    guess = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=SAMPLE_BYTES)
    # A sample may be plain ASCII where the rest of its file is not.
    return "utf-8" if guess["encoding"] == "ascii" else guess["encoding"]


def read_text(path: Path, *, is_built_in: bool = False) -> str:
    """Wenmai's own files are UTF-8, and the first guess costs a tenth of a second."""
    content = path.read_bytes()
    return content.decode("utf-8" if is_built_in else encoding_of(content) or "utf-8")
