"""The paths that lead to a spot, from the most particular to the most general."""

import re
from collections.abc import Iterator

from wenmai.harvesters.web.induction.fields import Rule, Spot, Unit
from wenmai.harvesters.web.induction.roles import role_by_label
from wenmai.mapping.markup import Element

_MAX_ANCHOR_DISTANCE = 6
_MAX_LABEL_CHARACTERS = 40
_NAMING_ATTRIBUTES = {"itemprop": 0.5, "property": 0.5, "name": 1.0, "id": 1.0, "class": 1.2}
# What each kind of step adds to a path's brittleness.
_POSITION, _LEVEL, _BARE_TAG, _LABEL = 1.5, 0.3, 2.0, 0.4
_NEIGHBOUR = 2.0


def _quoted(text: str) -> str:
    """As an XPath string."""
    if "'" not in text:
        return f"'{text}'"
    return f'"{text}"' if '"' not in text else "concat('" + text.replace("'", "', \"'\", '") + "')"


def tag_of(element: Element) -> str:
    return str(element.tag) if re.fullmatch(r"[a-z][a-z0-9-]*", element.tag) else "*"


def named_steps(element: Element) -> Iterator[tuple[str, float]]:
    """Steps that know an element by an attribute, each with its brittleness."""
    for attribute, cost in _NAMING_ATTRIBUTES.items():
        value = element.get(attribute, "")
        # A number in a name belongs to one record, or to one build of the site.
        if value.strip() and not re.search(r"\d{3}|[\x00-\x1f]", value):
            yield f"{tag_of(element)}[@{attribute}={_quoted(value)}]", cost
        if attribute == "class" and len(value.split()) > 1:
            for word in value.split()[:3]:
                if re.fullmatch(r"\D{4,}", word):
                    yield f"{tag_of(element)}[contains(@class, {_quoted(word)})]", cost + 0.2


def position_of(element: Element) -> int:
    return 1 + sum(1 for _ in element.itersiblings(tag_of(element), preceding=True))


def paths_to(spot: Spot, unit: Unit) -> list[Rule]:
    found: dict[str, Rule] = {}
    for rule in sorted(_all_paths(spot, unit), key=lambda rule: rule.brittleness):
        found.setdefault(rule.path, rule)
    return list(found.values())


def _all_paths(spot: Spot, unit: Unit) -> Iterator[Rule]:
    lineage = [spot.element, *spot.element.iterancestors()][:-1]
    if not lineage:
        yield Rule(f"following-sibling::text()[{spot.node}]", brittleness=_POSITION)
        yield from _by_label_before_text(spot, "../")
        return
    scope = _scope(lineage[-1], unit)
    within = "..//" if unit.is_record else "//"
    yield from _by_label_before_text(spot, within)
    for ending, ending_cost in _endings(spot):
        for route, cost, label in (*_by_structure(lineage, scope, unit), *_by_label(lineage, within)):
            path = (route + ending).removeprefix("./") if not route.startswith(".//") else route + ending
            yield Rule(path, brittleness=cost + ending_cost, label=label)
            if not label and "[@" in route:
                yield Rule(f"({path})[1]", brittleness=cost + ending_cost + _POSITION / 2)


def _scope(outermost: Element, unit: Unit) -> str:
    """The path of the record's element, or the page's, that holds the spot."""
    if not unit.is_record:
        return f"/html/{tag_of(outermost)}"
    if outermost is unit.start:
        return "."
    return f"following-sibling::{tag_of(outermost)}[{position_of(outermost) - (unit.start.tag == outermost.tag)}]"


def _endings(spot: Spot) -> list[tuple[str, float]]:
    if spot.attribute:
        return [(f"/@{spot.attribute}", 0.3)]
    if spot.node:
        return [("/text()", 0.2), (f"/text()[{spot.node}]", 0.6), ("/text()[last()]", 0.7)]
    return [("", 0)]


def _descents(below: list[Element]) -> Iterator[tuple[str, float]]:
    """The ways down through these elements, which are given innermost first."""
    plain = [tag_of(element) for element in reversed(below)]
    yield "".join(f"/{step}" for step in plain), _LEVEL * len(below)
    places = [(position_of(e), next(e.itersiblings(tag_of(e)), None) is not None) for e in reversed(below)]
    numbered = [
        f"{step}[{n}]" if n > 1 or has_next else step for step, (n, has_next) in zip(plain, places, strict=True)
    ]
    if numbered != plain:
        cost = _LEVEL * len(below) + _POSITION * sum("[" in step for step in numbered)
        yield "".join(f"/{step}" for step in numbered), cost
        # The innermost element may repeat, as authors do.
        yield "".join(f"/{step}" for step in (*numbered[:-1], plain[-1])), cost - 0.1


def _by_structure(lineage: list[Element], scope: str, unit: Unit) -> Iterator[tuple[str, float, str]]:
    within = f"{scope}//" if unit.is_record else "//"
    for descent, cost in _descents(lineage[:-1]):
        yield scope + descent, cost + (_BARE_TAG if unit.is_record else 2 * _BARE_TAG), ""
    own = list(named_steps(lineage[0]))
    for distance, anchor in enumerate(lineage[:_MAX_ANCHOR_DISTANCE]):
        steps = list(named_steps(anchor))
        if re.fullmatch("h[1-4]|title|time|em|i|cite", anchor.tag):
            steps.append((anchor.tag, _NAMING_ATTRIBUTES["id"] if anchor.tag == "h1" else _BARE_TAG))
        for step, step_cost in steps:
            for descent, cost in _descents(lineage[:distance]):
                yield within + step + descent, step_cost + cost, ""
            for last, last_cost in own if distance else ():
                yield f"{within}{step}//{last}", (step_cost + last_cost) * 0.7 + 0.05 * distance, ""


def _label_text(text: str) -> str:
    """As XPath's normalize-space() gives it, if it could be a label."""
    text = re.sub(r"[ \t\r\n]+", " ", text).strip(" ")
    is_fit = len(text) <= _MAX_LABEL_CHARACTERS and re.search(r"[^\W\d]", text) and not re.search(r"[\x00-\x1f]", text)
    return text if is_fit else ""


def _label_cost(label: str) -> float:
    """Text with no colon and no known meaning may merely happen to stand before the value."""
    return _LABEL if re.search(r"[:：]\s*$", label) or role_by_label(label) else _NEIGHBOUR


def _by_label(lineage: list[Element], within: str) -> Iterator[tuple[str, float, str]]:
    """From a label in the element before one of the spot's ancestors, or at the start of that ancestor."""
    for distance, holder in enumerate(lineage[:3]):
        before = next((e for e in holder.itersiblings(preceding=True) if e.xpath("normalize-space()")), None)
        routes = []
        if before is not None and (label := _label_text(before.xpath("string()"))):
            route = f"{within}{tag_of(before)}[normalize-space()={_quoted(label)}]/following-sibling::{tag_of(holder)}"
            routes += [(route, 0.0, label), (f"{route}[1]", -0.05 if holder.tag != "a" else 0.3, label)]
        label = _label_text(next(iter(holder.xpath(".//text()[normalize-space()]")), ""))
        if distance and label and label != _label_text(lineage[0].xpath("string()")):
            routes.append((f"{within}{tag_of(holder)}[starts-with(normalize-space(), {_quoted(label)})]", 0.1, label))
        for route, route_cost, label in routes:
            for descent, cost in _descents(lineage[:distance]):
                yield route + descent, _label_cost(label) + route_cost + cost, label


def _by_label_before_text(spot: Spot, within: str) -> Iterator[Rule]:
    if not spot.node:
        return
    before = spot.element.xpath(f"text()[{spot.node}]/preceding::text()[normalize-space()][1]")
    if before and (label := _label_text(before[0])):
        beside = spot.element.xpath(f"text()[{spot.node}]/preceding-sibling::*[normalize-space()][1]")
        if beside and _label_text(beside[0].xpath("string()")) == label:
            step = f"{tag_of(beside[0])}[normalize-space()={_quoted(label)}]"
            yield Rule(
                f"{within}{step}/following-sibling::text()[normalize-space()][1]",
                brittleness=_label_cost(label),
                label=label,
            )
        path = f"{within}text()[normalize-space()={_quoted(label)}]/following::text()[normalize-space()][1]"
        yield Rule(path, brittleness=_label_cost(label) + 0.5, label=label)
    if inline := re.match(r"[^\W\d][^:：\d]{0,30}[:：]", spot.text):
        yield Rule(
            f"{within}text()[starts-with(normalize-space(), {_quoted(inline[0])})]", brittleness=_LABEL, label=inline[0]
        )
