"""What else a snapshot holds about the graph is worked out while the graph is written, not by reading it again."""

from typing import Protocol

from wenmai.fusion.choice import Values


class Observer(Protocol):
    def observe(self, iri: str, cls: str, values: Values) -> None:
        """Called once for each entity, in no set order. The IRI and the values are in N-Triples form."""

    def finish(self) -> None:
        """Called after the last entity."""
