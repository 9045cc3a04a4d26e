"""The encyclopedias' file formats."""

import re
from collections.abc import Callable
from dataclasses import replace

from wenmai.harvesters.formats.base import Format, Items
from wenmai.harvesters.streams import Stream
from wenmai.harvesters.wiki import baike, dumps
from wenmai.harvesters.wiki.pages import Page
from wenmai.harvesters.wiki.selection import Selection, every_page
from wenmai.harvesters.wiki.sites import wiki_of

# Twice what MediaWiki stores.
_MAX_PAGE_CHARACTERS = 4 * 2**20
_START_OF_WIKITEXT = re.compile(r"\s*(?:\{\{\s*[^\s{}\"]|\[\[[^\W\d][^\[\]\n]*[|:\]]|'''|[#＃](?i:redirect|重定向))")
_START_OF_OTHER_SYNTAX = re.compile(r"\s*(?:[{\[@%]|<(?!!--|ref|div|span|noinclude))")


def _is_wikitext(head: str) -> bool:
    if _START_OF_WIKITEXT.match(head):
        return True
    start = head[:5000]
    return not _START_OF_OTHER_SYNTAX.match(start) and "[[" in start and bool(re.search(r"'''\w|\n==[^=]+==", start))


def _read_wikitext(stream: Stream, selection: Selection) -> Items:
    text = stream.whole_text("a page of wikitext", _MAX_PAGE_CHARACTERS)
    yield selection.of_page(Page("", text, wiki_of(text, None)), "")


_READERS: dict[str, Callable[[Stream, Selection], Items]] = {
    "mediawiki": dumps.read,
    "baike": baike.read,
    "wikitext": _read_wikitext,
}


def _format(name: str, recognises: Callable[[str], bool]) -> Format:
    return Format(name, lambda stream, _mapping: _READERS[name](stream, every_page()), recognises)


MARKUP = (_format("mediawiki", dumps.recognises), _format("baike", baike.recognises))
WIKITEXT = _format("wikitext", _is_wikitext)


def selecting(format: Format, selection: Selection | None) -> Format:
    """The format, taking only the selected pages if it is an encyclopedia's."""
    if selection is None or format.name not in _READERS:
        return format
    return replace(format, read=lambda stream, _mapping: _READERS[format.name](stream, selection))
