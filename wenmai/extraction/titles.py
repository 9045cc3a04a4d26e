"""The method or dataset that a title announces: "BERT: …", or "Group Normalization"."""

import re

from wenmai.extraction.dictionary import IGNORED, Dictionary
from wenmai.extraction.document import Document, Sentence
from wenmai.extraction.finds import PROPOSES, USES_DATA
from wenmai.extraction.names import Name, Role, is_coined, kind_by_head
from wenmai.extraction.words import COMPUTING, FUNCTION_WORDS, SUBSTANCES, as_context, singular
from wenmai.vocabulary import DATASET, METHOD

_HEADED = re.compile(r"([^:：]{2,60}?) ?(?:[:：]| [-–—]+ |—+) ?(.{8,})")
_PHRASE_BREAK = re.compile(r" (?:for|of|with|in|on|to|from|via|using|by|through|based|that|towards?) ", re.IGNORECASE)
_ABOUT_OTHERS = re.compile(
    r"\b(?:survey|review|overview|tutorial|introduction|comparison|comparative|study|trial|report|lessons|history"
    r"|challenges|perspectives?|update|guidelines?|statement|results|proceedings|workshop|erratum|correction)\b|\?|综述",
    re.IGNORECASE,
)
_DATA_WORD = re.compile(r"\b(?:data ?set|corpus|benchmark|database|treebank)\b|数据集|语料库", re.IGNORECASE)
_HEADINGS = re.compile(
    r"(?:part|chapter|poster|demo|abstract|editorial|comment\w*|reply|re|retracted|withdrawn|correction|erratum|note"
    r"|letter|keynote|tutorial|invited|special|research|brief|short|work|position|case|review|preface|wip)\b|[A-Z]*-?\d+$",
    re.IGNORECASE,
)


def announced(document: Document, title: Sentence, dictionary: Dictionary) -> tuple[Name, Role] | None:
    text = document.text[title.start : title.end].strip().removesuffix(".")
    if text.isupper() and " " in text:
        return None
    headed = _HEADED.fullmatch(text)
    found = _before_colon(headed[1], headed[2], document) if headed else _leading_phrase(text, document)
    if not found:
        return None
    label, kind, confidence = found
    name = Name(title.start, title.start + len(label), label, kind, is_spelt_out=not is_coined(label) and " " in label)
    if entry := dictionary.entry(label, document.context):
        # "Support vector machines: …" is about a known method, where "BERT: …" is its first paper.
        if entry.kind == IGNORED or not is_coined(entry.names[0]) or not headed:
            return None
        name.know_as(entry)
    return name, Role(USES_DATA if name.kind == DATASET else PROPOSES, confidence)


def _before_colon(head: str, rest: str, document: Document) -> tuple[str, str, float] | None:
    words = head.split()
    description = _PHRASE_BREAK.split(rest, maxsplit=1)[0]
    if len(words) > 4 or _HEADINGS.match(head) or _ABOUT_OTHERS.search(description) or not head[0].isascii():
        return None
    if not FUNCTION_WORDS.isdisjoint(head.lower().split()) or singular(description.split()[-1]) in SUBSTANCES:
        return None
    is_name = len(words) == 1 or is_coined(words[-1])
    if is_name and _DATA_WORD.search(description):
        return head, DATASET, 0.8
    says_method = any(kind_by_head(word, not document.is_clinical) == METHOD for word in description.split())
    in_computing = not document.is_clinical and (document.is_about_computing or COMPUTING.touches(as_context(rest)))
    if is_name and is_coined(head) and (says_method or in_computing or document.is_about_computing):
        return head, METHOD, 0.85
    if len(words) == 1 and (says_method or in_computing):
        return head, METHOD, 0.7
    return (head, METHOD, 0.6) if in_computing and kind_by_head(head, True) == METHOD else None


def _leading_phrase(title: str, document: Document) -> tuple[str, str, float] | None:
    """Where there is an abstract, it says more surely what the paper proposes."""
    phrase, *rest = _PHRASE_BREAK.split(title, maxsplit=1)
    words = phrase.lower().split()
    if len(document.sentences) > 1 or document.is_clinical or _ABOUT_OTHERS.search(title):
        return None
    if not 2 <= len(words) <= 5 or not FUNCTION_WORDS.isdisjoint(words) or words[0].endswith("ing"):
        return None
    if rest and not title[len(phrase) :].lower().startswith(" for "):
        return None
    return (phrase, METHOD, 0.5) if kind_by_head(phrase, COMPUTING.touches(document.context)) == METHOD else None
