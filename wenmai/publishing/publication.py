"""What a snapshot tells other graphs of itself."""

import msgspec

VOID = ".well-known/void"
VOID_DATASET = f"{VOID}#dataset"


class Example(msgspec.Struct):
    name: str
    question: dict[str, str]
    """By language."""
    text: str
    """Complete, with its prefixes and with values from this very graph."""
    partners: list[str]
    """The endpoints that it calls."""


class Linkset(msgspec.Struct):
    property: str
    uri_space: str
    triples: int


class Publication(msgspec.Struct):
    classes: dict[str, int] = {}
    """Instances in the merged graph, by IRI."""
    properties: dict[str, int] = {}
    """Triples in the merged graph, by IRI."""
    subjects: int = 0
    linksets: list[Linkset] = []
    examples: list[Example] = []
    first_page: int = 1
    """Of the change feed. Any before it were withdrawn."""
    next_page: int = 1
    """The first that a later build will write."""
    sitemaps: list[str] = []
    """For each, the time of its latest change."""
    has_source_graphs: bool = False
