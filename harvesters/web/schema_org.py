"""The works that a page describes in schema.org's terms, as JSON-LD or microdata. No context is fetched."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wenmai.harvesters.formats.base import Fields
from wenmai.mapping.markup import Element, text_of

_WORKS = {"ScholarlyArticle", "MedicalScholarlyArticle", "Dataset", "Thesis", "Report", "Chapter"}
# Every blog post calls itself an Article, so these need a sign of scholarship too.
_MAYBE_WORKS = {"Article", "TechArticle", "Book", "CreativeWork", "SoftwareSourceCode"}
_SCHOLARLY = re.compile(r"\b10\.\d{4,9}/|'(?:Periodical|PublicationIssue|PublicationVolume)'")
_NAMESPACE = re.compile(r"^(?:https?://schema\.org/|schema:|sdo:)")
_MAX_DEPTH = 8
_MAX_REFERENCES_FOLLOWED = 2


def described_works(root: Element) -> list[Fields]:
    nodes = [*_json_ld(root), *(_microdata(item, 0) for item in root.xpath("//*[@itemscope][not(@itemprop)]"))]
    named = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str)}
    subjects = [subject for node in nodes for subject in (node, *_listed(node.get("mainEntity")))]
    works: dict[str, Fields] = {}
    for subject in subjects:
        if isinstance(subject, dict) and _is_work(work := _with_references(subject, named, _MAX_REFERENCES_FOLLOWED)):
            works.setdefault(str(work.get("name") or work["headline"]), work)
    return list(works.values())


def _is_work(node: Fields) -> bool:
    if not (node.get("name") or node.get("headline")):
        return False
    types = set(map(str, _listed(node.get("@type"))))
    signs = str([node.get(name) for name in ("@id", "identifier", "sameAs", "isPartOf")])
    return bool(types & _WORKS or (types & _MAYBE_WORKS and ("abstract" in node or _SCHOLARLY.search(signs))))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _json_ld(root: Element) -> Iterator[Fields]:
    for script in root.xpath("//script[contains(@type, 'ld+json')]"):
        try:
            # Publishers leave line breaks inside strings, and wrap the whole in comments.
            written = re.sub(r"^[^\[{]*(?:\[CDATA\[[^\[{]*)?", "", script.text or "")
            document = _plain(json.JSONDecoder(strict=False).raw_decode(written)[0], 0)
        except (ValueError, RecursionError):
            continue
        for top in _listed(document):
            if isinstance(top, dict):
                yield from (node for node in (top, *_listed(top.get("@graph"))) if isinstance(node, dict))


def _plain(value: Any, depth: int) -> Any:
    """Without namespaces and JSON-LD's wrappings, which a mapping should not have to foresee."""
    if depth > 2 * _MAX_DEPTH:
        return None
    if isinstance(value, list):
        return [_plain(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value if value is None else str(value).encode(errors="replace").decode()
    if "@list" in value:
        return _plain(value["@list"], depth + 1)
    if "@value" in value:
        return {"#text": _plain(value["@value"], depth + 1)} | (
            {"@lang": value["@language"]} if "@language" in value else {}
        )
    node = {
        _NAMESPACE.sub("", key): _plain(item, depth + 1)
        for key, item in value.items()
        if key not in ("@context", "email")
    }
    if "@type" in node:
        node["@type"] = [_NAMESPACE.sub("", str(name)) for name in _listed(node["@type"])]
    return node


def _with_references(value: Any, named: dict[str, Fields], hops: int) -> Any:
    if isinstance(value, list):
        return [_with_references(item, named, hops) for item in value]
    if not isinstance(value, dict):
        return value
    if hops and value.keys() <= {"@id", "@type"} and str(value.get("@id")) in named:
        return _with_references(named[value["@id"]], named, hops - 1)
    followed = ("author", "creator", "affiliation", "isPartOf", "publisher", "identifier")
    return {key: _with_references(item, named, hops) if key in followed else item for key, item in value.items()}


def _microdata(item: Element, depth: int) -> Fields:
    node: Fields = {"@type": [_NAMESPACE.sub("", name) for name in item.get("itemtype", "").split()]}
    waiting = list(reversed(item))
    while waiting and depth < _MAX_DEPTH:
        element = waiting.pop()
        is_item = "itemscope" in element.attrib
        for name in element.get("itemprop", "").split():
            stated = element.get("content") or element.get("datetime")
            is_link = element.tag in ("a", "link") and name in ("url", "sameAs", "license", "identifier")
            value = (
                _microdata(element, depth + 1)
                if is_item
                else stated or (is_link and element.get("href")) or text_of(element)
            )
            node.setdefault(name, []).append(value)
        if not is_item:
            waiting += reversed(element)
    return node
