"""Holding a crawl's requests and records against the plan."""

from collections import Counter
from typing import NamedTuple

from campus.serving import Campus
from wenmai.project import Project

_WITHOUT_RECORD = ("broken", "missing", "moved", "private", "real")
# With the two retries that are the default.
_TRIES = {"broken": 3, "flaky": 2, "private": 0}


class Audit(NamedTuple):
    missed: list[str]
    repeated: list[str]
    forbidden: list[str]
    lost: list[str]
    """Texts that no record has."""
    doubled: list[str]


def audit(campus: Campus, project: Project) -> Audit:
    visits, pages = campus.visits(), campus.plan.pages
    keys = _keys(project)
    # A copy and its original are one text, under either URL.
    kept: Counter[str] = Counter()
    for page in pages:
        if page.kind not in _WITHOUT_RECORD:
            kept[f"{page.title}: {page.paragraphs[0]}"] += campus.url_of(page) in keys
    return Audit(
        missed=[campus.url_of(page) for page in pages if not visits[page] and page.kind != "private"],
        repeated=[campus.url_of(page) for page in pages if visits[page] > _TRIES.get(page.kind, 1)],
        forbidden=[hit.path for hit in campus.log if hit.path.startswith("/private/")],
        lost=[text for text, count in kept.items() if count < 1],
        doubled=[text for text, count in kept.items() if count > 1],
    )


def without_record(campus: Campus, project: Project) -> list[str]:
    """Of the real pages, which the plan cannot judge: a bot check among them rightly gives none."""
    keys = _keys(project)
    return [page.file.name for page in campus.plan.pages if page.file and campus.url_of(page) not in keys]


def _keys(project: Project) -> set[str]:
    with project.ledger() as ledger:
        return {key for (key,) in ledger.execute("SELECT key FROM records")}


def relevant_found(campus: Campus) -> list[int]:
    """After each request for a page, the number of relevant pages so far."""
    found, seen, asked = [], set(), set()
    for hit in campus.log:
        if hit[:2] not in asked and not hit.path.startswith(("/robots.txt", "/map.xml", "/data/")):
            asked.add(hit[:2])
            if (page := campus.pages.get(hit[:2])) and page.is_relevant:
                seen.add(page)
            found.append(len(seen))
    return found
