"""From one page, fetched or saved, to its records or the reason why it has none."""

import re

from w3lib.encoding import html_to_unicode

from wenmai.harvesters.formats.base import Format, Item, Items
from wenmai.harvesters.streams import Stream
from wenmai.harvesters.web.landing import landing_records
from wenmai.harvesters.web.main_text import page_record
from wenmai.harvesters.web.page import MAX_PAGE_BYTES, Page
from wenmai.harvesters.web.refusals import Refusal, emptiness_of, notice_on, refusal
from wenmai.mapping.engine import Mapping
from wenmai.records import Record
from wenmai.textfiles import encoding_of

_HTML_TYPES = ("", "text/html", "application/xhtml+xml")
_HTML_START = re.compile(
    r"(?:\s|\ufeff|<\?xml[^>]*>|<!--(?:[^-]|-(?!->))*+-->)*+<(?:!doctype\s+html|(?:html|head|body|base|meta|script)[\s>])",
    re.I,
)


def read_page(url: str, body: bytes, content_type: str, *, source: str) -> list[Record] | Refusal:
    """`content_type` is the HTTP header's value, or ''."""
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type not in _HTML_TYPES or (not media_type and b"<" not in body[:1024]):
        return refusal("not-html", media_type)
    found = _too_large(body) or _items(Page(_decoded(body, content_type), url))
    if isinstance(found, Refusal):
        return found
    return [Record(source, item.key, item.template, item.fields, item.place or url) for item in found]


def saved_page(stream: Stream) -> Page | Refusal:
    with stream.open_bytes() as file:
        body = file.read(MAX_PAGE_BYTES + 1)
    # Tools save pages as UTF-8 and leave the old declaration in them.
    is_certain = stream.stated_encoding or stream.encoding.startswith("utf")
    return _too_large(body) or Page(body.decode(stream.encoding, "replace") if is_certain else _decoded(body, ""))


def _too_large(body: bytes) -> Refusal | None:
    return refusal("too-large", f"over {MAX_PAGE_BYTES >> 20} MB") if len(body) > MAX_PAGE_BYTES else None


def _decoded(body: bytes, content_type: str) -> str:
    return html_to_unicode(content_type, body, auto_detect_fun=encoding_of)[1]


def _items(page: Page) -> list[Item] | Refusal:
    # Metadata counts even on a shell, or beside a login form.
    return landing_records(page) or notice_on(page) or emptiness_of(page) or [page_record(page)]


def _read_saved(stream: Stream, _mapping: Mapping | None) -> Items:
    page = saved_page(stream)
    found = page if isinstance(page, Refusal) else _items(page)
    if isinstance(found, Refusal):
        yield found
    else:
        yield from found


FORMAT = Format("html", _read_saved, lambda head: bool(_HTML_START.match(head)))
