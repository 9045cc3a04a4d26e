"""A web page, decoded and parsed once."""

import re
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from wenmai.harvesters.fetching.urls import without_session
from wenmai.harvesters.formats.base import Fields
from wenmai.mapping.markup import RECORD_MARK, Element, absolute, parse_html, text_of

MAX_PAGE_BYTES = 16 * 2**20

# What browsers, and the SingleFile extension, write at the top of a page that they save.
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://[^\s>]+)")
_STATED_URLS = (
    "//link[@rel='canonical']/@href",
    "//meta[@property='og:url']/@content",
    "//meta[@name='citation_abstract_html_url']/@content",
)


@dataclass(frozen=True)
class Page:
    html: str
    fetched_from: str = ""

    @cached_property
    def root(self) -> Element:
        return parse_html(self.html)

    @cached_property
    def url(self) -> str:
        """Where it was fetched or, for a saved page, where it says that it was; '' if it does not say."""
        if self.fetched_from:
            return self.fetched_from
        if saved := _SAVED_FROM.search(self.html, 0, 2000):
            return saved[1]
        stated = [absolute(url, self._stated_base) for path in _STATED_URLS for url in self.root.xpath(path)]
        if not self._stated_base.endswith("/"):
            stated.append(absolute(self._stated_base, "http:"))
        # Careless sites give their home page's address on every page, which would make all of them one.
        return next((url for url in stated if re.match(r"https?://[^/]+/.", url)), "")

    @cached_property
    def base(self) -> str:
        """What its links are relative to."""
        return absolute(self._stated_base, self.url)

    @cached_property
    def _stated_base(self) -> str:
        return str(self.root.xpath("string(//base/@href)")).strip()

    @cached_property
    def title(self) -> str:
        return next((text_of(title) for title in self.root.xpath("//title[not(ancestor::svg)]")), "")

    @cached_property
    def visible_text(self) -> str:
        return text_of(self.root)

    @cached_property
    def content(self) -> str:
        """The markup without scripts, styles, form tokens and session ids, which differ from one visit to the next."""
        root = deepcopy(self.root)
        etree.strip_elements(root, "script", "style", "svg", "input", "link", with_tail=False)
        etree.strip_attributes(root, "nonce", RECORD_MARK)
        for token in root.xpath("//meta[contains(@name, 'csrf') or contains(@name, 'token')]"):
            token.attrib.clear()
        for link in root.xpath("(//@href | //@src | //@action)[contains(., '=') or contains(., '(S(')]"):
            # lxml cannot set a value that has a control character.
            if link.isprintable():
                link.getparent().set(link.attrname, without_session(link))
        return etree.tostring(root, method="html", encoding="unicode")

    def fields(self, html: str | None = None) -> Fields:
        """What `xpath:` and `css:` paths need in a record."""
        return {"url": self.url, "base": self.base, "html": html or self.content}
