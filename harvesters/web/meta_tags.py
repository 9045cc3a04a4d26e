"""A page's `<meta>` tags, by vocabulary: Highwire (`citation`), Dublin Core (`dc`), PRISM and EPrints."""

import re
from typing import Any

from wenmai.harvesters.formats.base import Fields
from wenmai.mapping.markup import Element

_NAME = re.compile(r"(?:bepress_)?(citation|dc|prism|eprints)(?:terms)?[._:](.+)")
_AUTHOR_DETAILS = {"author_institution": "institution", "author_affiliation": "institution", "author_orcid": "orcid"}


def meta_tags(root: Element) -> dict[str, Fields]:
    """Names are in lower case, with `_` for a dot: `DC.Date.issued` is `date_issued` under `dc`."""
    found: dict[str, Fields] = {}
    for tag in root.iter("meta"):
        written = _NAME.fullmatch((tag.get("name") or tag.get("property") or "").strip().lower())
        content = (tag.get("content") or "").strip()
        if not written or not content or "email" in written[2]:
            continue
        vocabulary, name = found.setdefault(written[1], {}), written[2].replace(".", "_")
        if name in _AUTHOR_DETAILS:
            # These describe the author before them.
            for author in vocabulary.get("author", [])[-1:]:
                author.setdefault(_AUTHOR_DETAILS[name], []).append(content)
        elif name == "author":
            vocabulary.setdefault(name, []).append({"#text": content})
        else:
            language = tag.get("xml:lang") or tag.get("lang")
            vocabulary.setdefault(name, []).append({"#text": content, "@lang": language} if language else content)
    return {prefix: {name: _once(values) for name, values in tags.items()} for prefix, tags in found.items()}


def _once(values: list[Any]) -> list[Any]:
    """Some pages print all their tags twice. Two authors of one name, side by side, are left alone."""
    half = len(values) // 2
    return values[:half] if half > 1 and values[:half] == values[half:] else values
