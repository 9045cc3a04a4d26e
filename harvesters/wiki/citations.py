"""The citation templates of a page, as fields."""

import re
from collections.abc import Iterable

from wenmai.harvesters.formats.base import Fields
from wenmai.harvesters.wiki.cells import plain
from wenmai.harvesters.wiki.markup import Template
from wenmai.harvesters.wiki.rendering import text_of
from wenmai.harvesters.wiki.sites import Wiki

_CITATION = re.compile(r"v?cite2? .+|citation")
_NAME_PART = re.compile(r"(?:author(\d{0,3})-)?(last|surname|first|given|author)(\d{0,3})")
_LISTS_OF_NAMES = ("authors", "vauthors", "coauthors", "coauthor")


def citations_among(templates: Iterable[Template], wiki: Wiki) -> list[Fields]:
    found = {}
    for template in templates:
        if _CITATION.fullmatch(template.name):
            texts = ((name, plain(text_of(nodes, wiki))) for name, nodes in template.arguments().items())
            fields = {name: text for name, text in texts if text}
            found[repr(fields)] = {**fields, "template": template.name, "names": _names(fields)}
    return list(found.values())


def _names(fields: dict[str, str]) -> list[str | dict[str, str]]:
    """In order: `last2` and `first2` make one name, and other fields may each hold a list."""
    numbered: dict[int, dict[str, str]] = {}
    for key, text in fields.items():
        if part := _NAME_PART.fullmatch(key):
            side = "given" if part[2] in ("first", "given") else "family"
            numbered.setdefault(int(part[1] or part[3] or 1), {})[side] = text
    names = [name if len(name) == 2 else name.get("family", "") for _, name in sorted(numbered.items())]
    lists = [fields[key] for key in _LISTS_OF_NAMES if key in fields]
    return [*filter(None, names), *lists, *(["et al."] if fields.get("display-authors") == "etal" else [])]
