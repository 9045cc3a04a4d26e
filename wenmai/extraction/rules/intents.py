"""Why a sentence cites a work: to extend it, to use its method, or for some other reason."""

import re

from wenmai.extraction.document import Document
from wenmai.extraction.finds import CONTEXT, EXTENDS, USES_METHOD_IN
from wenmai.extraction.names import Role

_WE = (
    r"(?:we|i|this (?:paper|work|study|article)|our (?:[\w-]+ ){0,2}?[\w-]+)"
    r"(?: \w+ly| also| then| further| first| have)*"
)
_EXTENDING = re.compile(
    rf"\b{_WE} (?:(?:is|are|was) )?(?:extend|expand|modif|adapt|augment|enhanc|buil[dt]s? (?:\w+ )?(?:up)?on"
    rf"|improves? upon)"
    r"|\bwe (?:[\w-]+ ){1,8}?(?:extend(?:ing)?|modify(?:ing)?|adapt(?:ing)?|enhance|augment(?:ing)?|replac(?:e|ing))\b"
    r"|\b(?:we|our)\b[^.]*\b(?:(?:extensions?|modifications?|varia(?:nt|tion)s?|adaptations?) (?:of|to)|by adding)\b"
    r"|\bwe (?:\w+ )?(?:propose|introduce|develop|present)\w* [^.]*\bbased on\b"
    r"|\b(?:is|are|as|presents?|represents?) an? (?:\w+ )?(?:extension|continuation|adaptation|modification"
    r"|enhancement) of"
    r"|\b(?:extending|expanding on|building (?:up)?on)\b.*\b(?:we|our)\b|\b(?:modified|extended|adapted) (?:version"
    r"|from)\b"
    r"|\bour (?:own )?(?:previous|prior|earlier|recent) \w+|\bwe (?:have )?(?:previously|shown elsewhere)"
    r"|\bwe (?:\w+ )?(?:improve|refine|generali[sz]e|replace|enrich|simplify)\b|\bstarting point\b"
    r"|\b(?:we|our)\b[^;]*\b(?:exten(?:d|sion)|adapt(?:ed|s)?\b)"
    r"|\bour (?:\w+ )?(?:extension|modification)|(?:本文|我们|本研究)[^。]{0,40}(?:扩展|改进|拓展)"
)
_USING = re.compile(
    rf"\b{_WE} (?:(?:is|are|was|were) )?(?:us(?:e[sd]?|ing)|employ|appl[yi]|adopt|follow|utili[sz]|(?:re-?)?implement"
    rf"|train"
    r"|evaluat|r[ua]n|rel(?:y|ies) on|based on|ma[kd]es? use|t(?:ake|ook)|cho+se|experiment|conduct|perform|test|comput"
    r"|replicat|reproduc|obtain|extract|initiali[sz]|fine-?tun|select|set|integrat|incorporat|includ|borrow|leverag)"
    r"|\bwe (?:\w+ )?(?:report|consider|add|build|create|collect|split|calculat|measur|keep|treat|pre-?train|tune"
    r"|model|defin|convert|combin|analy)"
    r"|\bwe\b[^.;]*\b(?:us(?:e|ed|ing)|following|as (?:described |proposed )?in|provided by|same|based on|data ?sets?"
    r"|corpus)\b"
    r"|\b(?:following|as in|using)\b[^.;]*\b(?:we|our)\b|\bused (?:in our|here|in this)"
    r"|\b(?:is|are|was|were) (?:\w+ ){1,6}?(?:using|following|taken from)\b|\b(?:was|were) (?:used|employed|applied"
    r"|trained)\b"
    r"|\b(?:is|are) (?:taken|obtained|extracted|computed|implemented|trained|evaluated)\b|\bour experiments\b"
    r"|\bour (?:[\w-]+ ){1,8}?(?:based on|us(?:es?|ing)|follows?|data ?sets?)\b"
    r"|\bthe (?:[\w-]+ ){1,2}(?:uses|utilizes|employs)\b|(?:本文|我们|本研究)[^。]{0,20}(?:采用|使用|利用|运用)"
)
_NOT_DONE = re.compile(
    r"\b(?:future|plan to|intend to|would|could|unlike|in contrast|instead of|differs?|different from|outperform\w*"
    r"|(?:do|did|does) not (?:use|extend|follow|rely|employ|apply|adopt))\b|不同于|未来"
)
_BY_OTHERS = re.compile(
    r"\b(?:they|their|ha(?:s|ve) been|recent(?:ly)?|previous|many|most|often|such as|for example|e\.g)\b"
)
_CONCEDING = re.compile(r"\b(?:however|although|while|whereas)\b")
_OURS = re.compile(r"\b(?:we|our|here)\b|本文|我们")


def intent_of(context: str) -> Role | None:
    """The strongest that any of its sentences shows: a contrast in one does not undo a use in the next."""
    document = Document([(CONTEXT, context)])
    shown = filter(None, (_intent_in(document.quote(sentence).lower()) for sentence in document.sentences))
    return min(shown, key=lambda role: role.relation != EXTENDS, default=None)


def _intent_in(text: str) -> Role | None:
    if _NOT_DONE.search(text) or (_BY_OTHERS.search(text) and not _OURS.search(text)):
        return None
    if _EXTENDING.search(text):
        return Role(EXTENDS, 0.6)
    return Role(USES_METHOD_IN, 0.7) if _USING.search(text) and not _CONCEDING.search(text) else None
