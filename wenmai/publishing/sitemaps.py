"""The pages that search engines should know, each with the time when its statements last changed."""

from collections.abc import Iterable
from pathlib import Path

from wenmai.ledger.feed import Subject
from wenmai.publishing.durable import write_durably

URLS_IN_A_SITEMAP = 50_000
"""The protocol's limit."""

_KINDS = ("paper", "dataset", "author", "institution", "venue", "keyword", "method")


def write_sitemaps(snapshot: Path, subjects: Iterable[Subject], base: str) -> list[str]:
    """Returns the time of the latest change in each."""
    starts = tuple(f"<{base}id/{kind}/" for kind in _KINDS)
    listed = sorted((term[len(base) + 1 : -1], at) for term, _, at in subjects if term.startswith(starts))
    parts = [listed[start : start + URLS_IN_A_SITEMAP] for start in range(0, len(listed), URLS_IN_A_SITEMAP)]
    for number, part in enumerate(parts, 1):
        write_durably(_file(snapshot, number), "".join(f"{path} {at}\n" for path, at in part).encode())
    return [max(at for _, at in part) for part in parts]


def read_sitemap(snapshot: Path, number: int) -> list[list[str]]:
    """Pairs of a path and a time."""
    return [line.split() for line in _file(snapshot, number).read_text().splitlines()]


def _file(snapshot: Path, number: int) -> Path:
    return snapshot / f"sitemap-{number}.txt"
