"""Giving effect to the statements that a curator has accepted from tables. They join nothing and found nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from wenmai.alignment.clusters import Link
from wenmai.alignment.entities import Alignment, Entity
from wenmai.alignment.relocating import moved_keys
from wenmai.ledger.table_statements import TableStatement
from wenmai.vocabulary import family_of


def add_table_statements(alignment: Alignment, statements: Sequence[TableStatement]) -> None:
    """A value only fills a gap, so it yields to a record or a curator's override that comes later."""
    if not statements:
        return
    entities = _Entities(alignment, statements)
    for said in statements:
        if not (subject := entities.meant_by(said.subject)):
            continue
        if isinstance(said.object, str):
            if not any(said.prop in alignment.mentions.all[member].facts for member in subject.members):
                subject.overrides = {said.prop: [said.object]} | (subject.overrides or {})
        elif target := entities.meant_by(said.object):
            link = Link(subject.members[0], target.members[0], "table", said.evidence, 1.0)
            alignment.clusters.relations.append((said.prop, link))


class _Entities:
    def __init__(self, alignment: Alignment, statements: Sequence[TableStatement]) -> None:
        mentions = alignment.mentions
        sides = (side for said in statements for side in (said.subject, said.object) if isinstance(side, list))
        wanted = {key for side in sides for key in side}
        self._moved = moved_keys(wanted, mentions)
        wanted.update(self._moved.values())
        self._named: dict[str, dict[Entity, None]] = defaultdict(dict)
        for key, mention, entity in zip(mentions.keys, mentions.all, alignment.entity_of, strict=True):
            for name in (key, *(f"{family_of(mention.cls)} {identifier}" for identifier in mention.ids)):
                if entity and name in wanted:
                    self._named[name][entity] = None

    def meant_by(self, keys: list[str]) -> Entity | None:
        """Of one that has been split since, the larger part; of equal parts, neither."""
        votes = Counter(entity for key in keys for entity in self._named.get(self._moved.get(key, key), ()))
        ranked = votes.most_common(2)
        return ranked[0][0] if ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]) else None
