"""Why a sentence cites a work: to extend it, to use its method, or for some other reason."""

import re

from wenmai.extraction.finds import EXTENDS, USES_METHOD_IN
from wenmai.extraction.names import Role

_OURS = re.compile(r"\b(?:we|our|here|this (?:paper|work|study|article))\b|本文|我们|本研究")
_EXTENDING = re.compile(r"\b(?:extend|extension|buil[dt]s? (?:up)?on|modif|adapt)|扩展|改进")
_USING = re.compile(r"\b(?:us(?:e|ed|ing)|employ|appl[yi]|adopt|follow)|采用|使用|利用")


def intent_of(context: str) -> Role | None:
    text = context.lower()
    if not _OURS.search(text):
        return None
    if _EXTENDING.search(text):
        return Role(EXTENDS, 0.6)
    return Role(USES_METHOD_IN, 0.7) if _USING.search(text) else None
