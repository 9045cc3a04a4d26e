"""Giving entities their URIs: what each is known by, for the registry to follow from build to build."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wenmai.alignment.entities import Alignment, Entity
from wenmai.ledger.records import StoredRecord
from wenmai.ledger.registry import CERTAIN, IDENTIFIER, IF_ALIKE, LAST_RESORT, LIKELY, Applicant, Registry, opaque_id
from wenmai.values.text import folded
from wenmai.vocabulary import MAPPABLE_CLASSES, WORKS, family_of, kind_of

# Works come first: people are anchored to the works that they stand on.
_FAMILIES = (WORKS, *((cls,) for cls in MAPPABLE_CLASSES if cls not in WORKS))


def assign_uris(alignment: Alignment, records: Sequence[StoredRecord], registry: Registry) -> dict[int, str]:
    """Fills in each entity's paths, and returns those of the published records, by number."""
    record_paths = _assign_to_records(alignment, records, registry)
    anchors = _Anchors(alignment, records)
    by_family: dict[str, list[Entity]] = defaultdict(list)
    for entity in alignment.entities:
        by_family[family_of(entity.cls)].append(entity)
    for classes in _FAMILIES:
        entities = by_family.pop(classes[0], [])
        kinds = {cls: kind_of(cls) for cls in classes}
        applicants = [Applicant(kinds[entity.cls], anchors.label(entity), anchors.of(entity)) for entity in entities]
        registry.assign(kinds.values(), applicants)
        while applicants:
            entity = entities.pop()
            entity.paths = tuple(applicants.pop().paths)
            anchors.trace_merged_uris(entity, registry)
    return record_paths


def _assign_to_records(alignment: Alignment, records: Sequence[StoredRecord], registry: Registry) -> dict[int, str]:
    applicants = {
        number: Applicant("record", record.label, [f"{CERTAIN}{record.source}\n{record.key}"])
        for number, record in enumerate(records)
        if alignment.entity_of[alignment.mentions.of_record[number][0]]
    }
    registry.assign({"record"}, list(applicants.values()))
    return {number: applicant.paths[0] for number, applicant in applicants.items()}


class _Anchors:
    def __init__(self, alignment: Alignment, records: Sequence[StoredRecord]) -> None:
        self._alignment = alignment
        self._mentions = mentions = alignment.mentions.all
        self._records = records
        # A key and a title together, because a key alone can be handed to another paper.
        self._scopes = [
            opaque_id(record.source, record.key, folded(mentions[numbers[0]].name))
            for record, numbers in zip(records, alignment.mentions.of_record, strict=True)
        ]
        self._work_of: list[Entity | None] = [None] * len(mentions)
        """For the authors and authorships on a list."""
        for work, listed in alignment.mentions.author_lists.items():
            for number in (*listed.authorships, *listed.authors):
                self._work_of[number] = alignment.entity_of[work]

    def label(self, entity: Entity) -> str:
        return next((name for m in entity.leads + entity.members if (name := self._mentions[m].name)), "")

    def of(self, entity: Entity) -> list[str]:
        anchors = [anchor for m in dict.fromkeys(entity.leads + entity.members) for anchor in self._of_mention(m)]
        certain = [anchor for anchor in anchors if anchor[0] == CERTAIN]
        return list(dict.fromkeys([*certain, *(IDENTIFIER + i for i in entity.ids), *anchors]))

    def trace_merged_uris(self, entity: Entity, registry: Registry) -> None:
        """Which members each merged URI stood for, so that a curator can split them off by that URI."""
        for path in entity.paths[:0:-1]:
            known = set(registry.anchors_of(path))
            for member in entity.members:
                own = [
                    a
                    for a in self._of_mention(member)
                    if a[0] not in (LAST_RESORT, IF_ALIKE) and a not in self._on_work(member)
                ]
                if own and own[0] in known:
                    entity.former = (entity.former or {}) | {member: path}

    def _name(self, number: int) -> str:
        """By name, not by position, so that it survives a reordered list."""
        return self._alignment.mentions.keys.own_parts[number]

    def _on_work(self, number: int) -> Iterator[str]:
        if work := self._work_of[number]:
            name = self._name(number)
            words = name.partition("/")[0].split()
            for path in work.paths:
                yield f"{LIKELY}{path[-12:]}/{name}"
                # Enough to follow a name that was corrected or spelt out.
                if len(words) > 1:
                    yield f"{LAST_RESORT}{path[-12:]}/{words[0][0]} {words[-1]}"

    def _of_mention(self, number: int) -> Iterator[str]:
        mention = self._mentions[number]
        if mention.is_subject:
            record = self._records[mention.record]
            yield CERTAIN + self._scopes[mention.record]
            # For a record whose key changed. Only works: a name alone identifies nobody.
            if mention.name and mention.cls in WORKS:
                listed = self._alignment.mentions.author_lists.get(number)
                first_author = self._mentions[listed.authors[0]].name if listed else ""
                yield LIKELY + opaque_id(record.source, title := folded(mention.name), folded(first_author))
                # A corrected letter leaves one end of the title as it was.
                for end in (f"{title[:8]}…", f"…{title[-8:]}"):
                    yield IF_ALIKE + opaque_id(record.source, end, folded(first_author))
            yield LAST_RESORT + opaque_id(record.source, record.key)
            if mention.name and mention.cls in WORKS:
                yield LAST_RESORT + opaque_id(record.source, "", folded(mention.name))
        elif mention.is_shared:
            yield LIKELY + self._alignment.mentions.keys[number]
        else:
            yield from self._on_work(number)
            yield f"{LIKELY}{self._scopes[mention.record]}/{self._name(number)}"
