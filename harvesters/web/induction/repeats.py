"""Finding the list on a page: the run of siblings that, cut into records, lines up best in columns."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wenmai.harvesters.web.induction.fields import Unit
from wenmai.harvesters.web.induction.generalising import named_steps, position_of, tag_of
from wenmai.harvesters.web.induction.roles import role_by_content
from wenmai.harvesters.web.lists import extents
from wenmai.mapping.markup import Element, selector, text_of

_MIN_RECORDS = 2
_RECORDS_SCORED = 30
_PAGES_SEARCHED = 3
_RIVALS = 8
# A longer text makes a column no likelier.
_MAX_CELL_CHARACTERS = 100
_MENUS = "ancestor-or-self::*[self::nav or self::footer or self::select or self::head]"


@dataclass
class Repetition:
    path: str
    records: list[tuple[list[Element], str]]
    """Each record's elements, and the address of its page."""

    @property
    def starts(self) -> list[Element]:
        return [elements[0] for elements, _ in self.records]

    @cached_property
    def units(self) -> list[Unit]:
        return [Unit.of_record(*record) for record in self.records]

    @cached_property
    def score(self) -> float:
        sample = [Unit.of_record(*record) for record in self.records[:_RECORDS_SCORED]]
        cells: dict[str, list[str]] = defaultdict(list)
        for unit in sample:
            for slot, text in _slots(unit).items():
                cells[slot].append(text)
        columns = [c for c in cells.values() if len(c) >= max(2, 0.6 * len(sample)) and 2 * len(set(c)) > len(c)]
        if not columns:
            return 0
        regularity = sum(len(c) for c in cells.values() if len(c) >= 0.6 * len(sample)) / sum(map(len, cells.values()))
        size = sum(min(_width(text), _MAX_CELL_CHARACTERS) for column in columns for text in column) / len(sample)
        roles = {role_by_content(column) for column in columns} - {""}
        # Menus have one column, and no authors or dates. The exponent favours the finer of two cuts of one list.
        richness = (1 if len(columns) > 1 else 0.3) * (1 + len(roles))
        return float(size * len(self.records) ** 1.2 * regularity * richness)


def lists_on(pages: list[Unit]) -> list[Repetition]:
    """The likeliest first."""
    paths = dict.fromkeys(path for page in pages[:_PAGES_SEARCHED] for path in _record_paths(page.start))
    found: dict[tuple[Element, ...], Repetition] = {}
    for path in paths:
        select = selector(f"xpath:{path}")
        records = [(elements, page.url) for page in pages for elements in extents(select(page.start))]
        if len(records) >= _MIN_RECORDS * len({elements[0].getroottree().getroot() for elements, _ in records}) > 0:
            repetition = Repetition(path, records)
            found.setdefault(tuple(repetition.starts), repetition)
    ranked = sorted((found for found in found.values() if found.score), key=lambda found: -found.score)
    finer = next((found for found in ranked[1:_RIVALS] if _is_grouped_by(ranked[0], found)), None)
    return sorted(ranked, key=lambda found: found is not finer)


def _is_grouped_by(groups: Repetition, records: Repetition) -> bool:
    """Under the headings of years, say, stand records that are all alike and hold nearly all the text."""
    if len(records.records) < 1.5 * len(groups.records) or records.score < groups.score / 4:
        return False
    inside = {element for elements, _ in groups.records for top in elements for element in top.iter()}
    slots = Counter(slot for unit in records.units for slot in _slots(unit))
    held, whole = (sum(len(spot.text) for unit in side.units for spot in unit.texts) for side in (records, groups))
    is_regular = sum(count >= 0.9 * len(records.units) for count in slots.values()) > 1
    return is_regular and inside.issuperset(records.starts) and held >= 0.8 * whole


def _width(text: str) -> int:
    """A Chinese character says about as much as three letters."""
    return len(text) + 2 * sum(character >= "\u2e80" for character in text)


def _slots(unit: Unit) -> dict[str, str]:
    """The record's text by where it stands. Like siblings below the top, such as authors, share a slot."""
    slots: dict[str, str] = {}
    for spot in unit.texts:
        lineage = [spot.element, *spot.element.iterancestors()][:-1]
        steps = [
            f"{e.tag}{position_of(e)}"
            if e.tag in ("td", "p", "div") or e is lineage[-1]
            else f"{e.tag}.{e.get('class')}"
            for e in lineage
        ]
        slot = "/".join(steps)
        slots[slot] = f"{slots[slot]}, {spot.text}" if slot in slots else spot.text
    return slots


def _record_paths(root: Element) -> Iterator[str]:
    """The sturdier spelling of a path comes first."""
    for parent in root.iter():
        tags = Counter(tag_of(child) for child in parent)
        repeated = [tag for tag, count in tags.items() if count >= _MIN_RECORDS and tag not in ("br", "option")]
        if not repeated or parent.xpath(_MENUS) or _width(text_of(parent)) < 30:
            continue
        for tag in repeated:
            steps = list(_steps(list(parent.iterchildren(tag))))
            yield from (f"//{step}" for step in steps if step.startswith((f"{tag}[@", f"{tag}[contains")))
            yield from (f"{route}/{step}" for route in _routes(parent) for step in steps)


def _steps(siblings: list[Element]) -> Iterator[str]:
    """Ways to tell, among siblings of one tag, those that begin a record."""
    tag = tag_of(siblings[0])
    marks: Counter[str] = Counter()
    for sibling in siblings[:200]:
        marks.update(step for step, _ in named_steps(sibling))
        inner = [element for element in sibling.iterdescendants() if element.text and element.text.strip()][:2]
        steps = [step for element in inner for step in (tag_of(element), *dict(named_steps(element)))]
        marks.update(f"{tag}[.//{step}]" for step in dict.fromkeys(steps))
    common = [step for step, count in marks.most_common(12) if count >= _MIN_RECORDS]
    yield from (step for step in common if ".//" not in step)
    yield tag
    yield from (step for step in common if ".//" in step)
    # With no markup to go by, a title is the line before a line of names.
    before_names = f"{tag}[normalize-space()][not(is-names(.))][is-names(following-sibling::*[1])]"
    if len(Unit(siblings[0].getparent()).nodes_at(before_names)) >= _MIN_RECORDS:
        yield before_names


def _routes(element: Element) -> Iterator[str]:
    """From the nearest ancestor that has a name: to the element and its like, and to it alone."""
    plain = numbered = ""
    for ancestor in (element, *element.iterancestors()):
        if (step := next(iter(dict(named_steps(ancestor))), "")) or ancestor.tag in ("body", "html"):
            yield from dict.fromkeys(f"//{step or ancestor.tag}{descent}" for descent in (plain, numbered))
            return
        plain = f"/{tag_of(ancestor)}{plain}"
        numbered = f"/{tag_of(ancestor)}[{position_of(ancestor)}]{numbered}"
