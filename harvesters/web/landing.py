"""Landing pages: those that describe a scholarly work in their metadata."""

import re

from wenmai.harvesters.formats.base import Fields, Item
from wenmai.harvesters.web.meta_tags import meta_tags
from wenmai.harvesters.web.page import Page
from wenmai.harvesters.web.schema_org import described_works

_TEMPLATE = "landing-page"

_PERSISTENT_ID = re.compile(r"\b10\.\d{4,9}/|hdl\.handle\.net/|urn:nbn:")
_SITE_SOFTWARE = re.compile("drupal|plone|joomla|wordpress|typo3", re.IGNORECASE)
_SITE_FURNITURE = re.compile(
    r"\b(?:(?:web|home)? ?(?:page|site)|interactiveresource|service|event|admin|webmaster)\b", re.I
)


def landing_records(page: Page) -> list[Item]:
    """None for any other page; several where a page lists works in schema.org's terms."""
    tags, works = meta_tags(page.root), described_works(page.root)
    is_tagged = "title" in tags.get("citation", {}) or _has_scholarly_dublin_core(tags, page)
    if is_tagged or len(works) == 1:
        return [Item(_TEMPLATE, page.url, page.fields() | tags | {"schema": works if len(works) == 1 else []}, "")]
    return [Item(_TEMPLATE, "", {"schema": [work]}, f"work {number}") for number, work in enumerate(works, 1)]


def _has_scholarly_dublin_core(tags: dict[str, Fields], page: Page) -> bool:
    """Content management systems put Dublin Core on every page, the contact form included."""
    core = tags.get("dc", {})
    if "title" not in core:
        return False
    if (
        "prism" in tags
        or "eprints" in tags
        or _PERSISTENT_ID.search(str([core.get("identifier"), core.get("identifier_doi")]))
    ):
        return True
    creators = [core[name] for name in core if name.startswith(("creator", "contributor_author"))]
    generator = " ".join(page.root.xpath("//meta[@name='generator' or @name='Generator']/@content"))
    return bool(creators) and not (
        _SITE_SOFTWARE.search(generator) or _SITE_FURNITURE.search(str([creators, core.get("type")]))
    )
