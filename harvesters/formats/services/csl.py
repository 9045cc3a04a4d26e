"""CSL-JSON items, and Crossref's works, which are a kind of them."""

import re

from wenmai.harvesters.formats.base import Fields, Item, Items
from wenmai.harvesters.formats.dialects import Dialect, keyed, text_at


def _is_csl(item: Fields) -> bool:
    authors = item.get("author")
    has_names = isinstance(authors, list) and all(
        isinstance(name, dict) and not name.keys().isdisjoint(("family", "given", "literal")) for name in authors
    )
    has_own_keys = not item.keys().isdisjoint(("container-title", "citation-key", "DOI"))
    is_typed = isinstance(item.get("type"), str) and re.fullmatch("[a-z_-]+", item["type"]) is not None
    return (
        isinstance(item.get("issued"), dict)
        or has_own_keys
        or has_names
        or (is_typed and {"id", "title"} <= item.keys())
    )


def _items(item: Fields, place: str) -> Items:
    yield Item("csl", text_at(item, "id"), item, place)


def _is_crossref(item: Fields) -> bool:
    return "DOI" in item and ("indexed" in item or "member" in item or isinstance(item.get("title"), list))


def _crossref_works(item: Fields, place: str) -> Items:
    yield keyed("crossref-work", text_at(item, "DOI").lower(), item, place)


DIALECT = Dialect("csl", _is_csl, _items)
CROSSREF = Dialect("crossref", _is_crossref, _crossref_works)
