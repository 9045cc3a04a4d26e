"""Which nodes speak for each entity. A keyword says the same on a thousand papers, and is read once."""

from collections import defaultdict
from collections.abc import Container, Iterator

from msgspec.msgpack import decode, encode

from wenmai.alignment.entities import Entity
from wenmai.alignment.mentions import Mentions
from wenmai.claims import Claims, is_link
from wenmai.packing import compress, decompress

Voice = tuple[int, int, int]
"""A record's number, a node's index in it, and the number of nodes that say the same."""


class Voices:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._of_shared: dict[int, list[list[int]]] = defaultdict(list)
        self._heard: dict[object, list[int]] = {}
        self._links: list[bytes] = []

    def add_record(self, source: str, claims: Claims) -> None:
        """Just after it was added to the mentions."""
        record = len(self._links)
        numbers, said = self._mentions.of_record[record], self._mentions.all
        links: list[str] = []
        for index, (number, node) in enumerate(zip(numbers, claims.nodes, strict=True)):
            if said[number].is_shared:
                children = [numbers[v] for values in node.values.values() for v in values if type(v) is int]
                # A source has its own licence and local identifiers, and a registry's record may stay unpublished.
                saying = (number, encode(node.values), source, claims.is_registry and record + 1, *children)
                if voice := self._heard.get(saying):
                    voice[2] += 1
                    continue
                self._of_shared[number].append(self._heard.setdefault(saying, [record, index, 1]))
                if not any(is_link(value) for values in node.values.values() for value in values):
                    continue
                # Whether its links lead anywhere is told for each record.
                del self._heard[saying]
            links += [v for values in node.values.values() for v in values if type(v) is str and v[0] not in '"<']
        self._links.append(compress(encode(links)))

    def close(self) -> None:
        """After the last record."""
        self._heard = {}

    def of(self, entity: Entity, published: Container[int]) -> list[Voice]:
        """Those in the `published` records. There are none for what a matcher read out of some text."""
        voices: list[Voice] = []
        for member in entity.members:
            mention = self._mentions.all[member]
            if mention.is_shared:
                voices += [
                    (at, index, votes) for at, index, votes in self._of_shared.get(member, ()) if at in published
                ]
            elif mention.record in published:
                voices.append((mention.record, mention.node, 1))
        return voices

    def take_links(self) -> Iterator[list[str]]:
        """For each record, the identifiers that it links to."""
        packed, self._links = self._links, []
        return map(decode, map(decompress, packed))
