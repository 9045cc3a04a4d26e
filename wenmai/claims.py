"""What one record says: statements about nodes that are local to it. Merging never alters them."""

from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec
import zstandard

from wenmai import terms
from wenmai.values.identifiers import external_iri, scheme_of, value_of
from wenmai.vocabulary import KEYWORD, STANDARD_TYPES, kind_of, name_property, nt

Value = str | int
"""A literal or `<IRI>` in N-Triples form, a link by identifier (`doi:10.…`), or the index of another node."""

Outcome = Literal["quarantined", "skipped", "dropped", "warning"]

# Identifiers that are published as literals too, to join on.
IDENTIFIER_PROPERTIES = {"doi": "bibo:doi", "pmid": "bibo:pmid", "arxiv": "wm:arxivId", "issn": "bibo:issn"}


class Problem(msgspec.Struct, frozen=True, gc=False):
    outcome: Outcome
    cause: str
    """Free of particulars, so that equal causes group."""
    field: str = ""
    value: str = ""
    rule: str = ""
    """The mapping file and line."""


class Node(msgspec.Struct, array_like=True, gc=False):
    cls: str
    ids: list[str]
    values: dict[str, list[Value]]

    def terms(self, prop: str) -> list[str]:
        return [value for value in self.values.get(prop, ()) if isinstance(value, str)]

    def children(self, prop: str) -> list[int]:
        return [value for value in self.values.get(prop, ()) if isinstance(value, int)]

    def name(self) -> str:
        """Its title, name or label as plain text; '' if it has none."""
        found = self.values.get(name_property(self.cls))
        return terms.lexical(str(found[0])) if found else ""


class Claims(msgspec.Struct, array_like=True, gc=False):
    nodes: list[Node]
    """The record's subject comes first. Empty if the record was skipped or quarantined."""
    authority: str = ""
    """The identifier scheme that the record's source registers, if any."""

    is_registry: bool = False
    """The record is there to be matched against, and is published only if something links to its subject."""

    def prune(self) -> None:
        """Removes the nodes that the subject no longer leads to."""
        reached = [0]
        numbers = {0: 0}
        for index in reached:
            for values in self.nodes[index].values.values():
                for value in values:
                    if isinstance(value, int) and value not in numbers:
                        numbers[value] = len(reached)
                        reached.append(value)
        self.nodes = [self.nodes[index] for index in reached]
        for node in self.nodes:
            node.values = {
                prop: [numbers[value] if isinstance(value, int) else value for value in values]
                for prop, values in node.values.items()
                if values
            }

    def pack(self) -> bytes:
        return zstandard.compress(msgspec.msgpack.encode(self), 1)

    @staticmethod
    def unpack(packed: bytes) -> "Claims":
        return _DECODER.decode(zstandard.decompress(packed))


_DECODER = msgspec.msgpack.Decoder(Claims)


def is_link(value: Value) -> bool:
    return isinstance(value, str) and value[0] not in '"<'


def stand_in_label(cls: str, ids: Sequence[str]) -> str:
    """The label of something that has no name."""
    return terms.literal(value_of(ids[0]).partition("\n")[0] if ids else f"[unnamed {kind_of(cls)}]")


def identity_property(cls: str) -> str:
    # Concepts of two vocabularies match; they are not one and the same.
    return "skos:exactMatch" if cls == KEYWORD else "owl:sameAs"


def statements(node: Node, prefix: str) -> Iterator[tuple[str, str]]:
    """A node's properties and N-Triples objects; node number n of the record is `<{prefix}{n}>`."""
    yield "rdf:type", nt(node.cls)
    if standard := STANDARD_TYPES.get(node.cls):
        yield "rdf:type", nt(standard)
    if "rdfs:label" not in node.values:
        names = node.values.get(name_property(node.cls))
        yield "rdfs:label", str(names[0]) if names else stand_in_label(node.cls, node.ids)
    for identifier in node.ids:
        if iri := external_iri(identifier):
            yield identity_property(node.cls), f"<{iri}>"
            if prop := IDENTIFIER_PROPERTIES.get(scheme_of(identifier)):
                yield prop, terms.literal(value_of(identifier))
    for prop, values in node.values.items():
        for value in values:
            if isinstance(value, int):
                yield prop, f"<{prefix}{value}>"
            elif value[0] in '"<':
                yield prop, value
            elif iri := external_iri(value):
                yield prop, f"<{iri}>"


def as_ntriples(claims: Claims, prefix: str, graph: str = "") -> str:
    """N-Quads, given a graph's IRI."""
    end, lines = f" <{graph}> .\n" if graph else " .\n", []
    for number, node in enumerate(claims.nodes):
        subject = f"<{prefix}{number}>"
        lines += [f"{subject} {nt(prop)} {value}{end}" for prop, value in statements(node, prefix)]
    return "".join(lines)
