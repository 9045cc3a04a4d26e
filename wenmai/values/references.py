"""An entry of a reference list, as a DOI or else as the key `ref:author|year|volume|page`."""

import re
from typing import Any

from wenmai.values.identifiers import SCHEMES
from wenmai.values.text import folded

# Web of Science: "Wolpaw JR, 2002, CLIN NEUROPHYSIOL, V113, P767, DOI 10.1016/…"
_TAGGED = re.compile(r"(?P<author>[^,]+), (?P<year>\d{4}), .*\bV(?P<volume>\w+), P(?P<page>\w+)")
# Scopus and APA: "Wolpaw, J.R., … (2002) Clin. Neurophysiol., 113 (6), pp. 767-791"
_AUTHOR_YEAR = re.compile(
    r"(?P<author>[^,]+),.{0,600}?\((?P<year>\d{4})[a-z]?\)"
    r".{0,400}?, ?(?P<volume>\d+) ?(?:\([^()]*\))?, (?:pp?\. ?)?(?P<page>\w?\d+)"
)
# Scopus since 2023: "Wolpaw J.R., …, Clin. Neurophysiol., 113, 6, pp. 767-791, (2002)"
_YEAR_LAST = re.compile(
    r"(?P<author>[^,]+),.{0,900}?, (?P<volume>\d+), (?:[\w-]+, )?pp?\. (?P<page>\w?\d+)[\w-]*, \((?P<year>\d{4})\)"
)
# Vancouver: "Wolpaw JR, … Clin Neurophysiol. 2002 Jun;113(6):767-91"
_VANCOUVER = re.compile(
    r"(?:\d+\. )?(?P<author>[^,.]+)[,.].{0,900}?\b(?P<year>\d{4})[\w ]{0,12}[;,] ?"
    r"(?P<volume>\d+) ?(?:\([^()]*\))?: ?(?P<page>\w?\d+)"
)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s,]+")


def reference(raw: Any) -> str | None:
    """Takes text, or a reference object of Crossref's. None if it says too little to find the work by."""
    if isinstance(raw, dict):
        if raw.get("DOI"):
            return SCHEMES["doi"].parse(str(raw["DOI"]))
        parts = [str(raw.get(name) or "") for name in ("author", "year", "volume", "first-page")]
        return _reference_key(*parts) if all(parts) else reference(str(raw.get("unstructured") or ""))
    text = " ".join(raw.split())
    if doi := _DOI.search(text):
        return SCHEMES["doi"].parse(doi[0])
    for style in (_TAGGED, _AUTHOR_YEAR, _YEAR_LAST, _VANCOUVER):
        if found := style.match(text):
            return _reference_key(*found.group("author", "year", "volume", "page"))
    return None


def _reference_key(author: str, year: str, volume: str, page: str) -> str:
    return "ref:" + "|".join(map(folded, (author, year[:4], volume, page)))
