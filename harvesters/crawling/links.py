"""A page's links, each with its anchor text and the words around it, and what the page asks of robots."""

import re
from itertools import islice
from urllib.parse import urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS

from wenmai.harvesters.crawling.messages import ROBOT_NAME, Link
from wenmai.harvesters.fetching.urls import canonical
from wenmai.harvesters.web.page import Page
from wenmai.mapping.markup import Element

_MAX_LINKS = 10_000
_ANCHOR_LENGTH, _CONTEXT_LENGTH = 200, 100
_NOT_PAGES = tuple(f".{extension}" for extension in (*IGNORED_EXTENSIONS, "gz", "caj", "epub", "ics"))
_LINKS = "//a[@href] | //area[@href] | //frame[@src] | //iframe[@src] | //link[@rel='next' or @rel='canonical'][@href]"


def links_on(page: Page, encoding: str) -> list[Link]:
    stated = page.root.xpath("string(//base/@href)")
    base = canonical(stated, page.url) or page.url
    links = []
    for element in islice(page.root.xpath(_LINKS), _MAX_LINKS):
        url = canonical(element.get("href") or element.get("src") or "", base, encoding)
        is_declined = "nofollow" in element.get("rel", "").lower()
        if url and not is_declined and not urlsplit(url).path.lower().endswith(_NOT_PAGES):
            anchor = " ".join([*element.itertext(), element.get("title", ""), *element.xpath("img/@alt")])
            links.append(Link(url, " ".join(anchor.split())[:_ANCHOR_LENGTH], _context_of(element)))
    return list(dict.fromkeys(links))


def canonical_of(page: Page) -> str:
    stated = page.root.xpath("string(//link[@rel='canonical']/@href)")
    return canonical(stated, page.url) or "" if stated else ""


def robot_directives(page: Page, header: str) -> set[str]:
    names = ("robots", ROBOT_NAME.lower())
    stated = [tag.get("content", "") for tag in page.root.iter("meta") if tag.get("name", "").lower() in names]
    # A header may address another robot by name.
    if not re.match(rf"\s*(?!{ROBOT_NAME}|max-|unavailable)[\w-]+:", header, re.IGNORECASE):
        stated.append(header)
    return set(re.split(r"[\s,;]+", re.sub(rf"{names[1]}:|:\s*\S+", " ", " ".join(stated).lower())))


def shown_lines(page: Page) -> list[str]:
    return [str(text) for text in page.root.xpath("//text()[not(parent::script or parent::style)]")]


def _context_of(element: Element) -> str:
    """The words before and after it, up to the next link. In a list or table, that is the rest of its entry."""
    before = element.getprevious().tail if element.getprevious() is not None else element.getparent().text
    after = [element.tail or ""]
    holder = element.getparent() if element.getparent().tag in ("td", "dt", "h2", "h3", "h4") else element
    for sibling in islice(holder.itersiblings("*"), 3):
        if sibling.tag == "a" or sibling.find(".//a") is not None:
            break
        after += [*sibling.itertext(), sibling.tail or ""]
    return " ".join(f"{(before or '')[-_CONTEXT_LENGTH:]} {' '.join(after).strip()[:_CONTEXT_LENGTH]}".split())
