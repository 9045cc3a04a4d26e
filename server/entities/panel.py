"""One section of an entity's page. The page shows the start of its list; the rest is on pages of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wenmai.server.common.downloads import Table
from wenmai.server.entities.subject import Subject


class Glimpse(NamedTuple):
    """At least as much of a list as the entity's page shows."""

    entries: Sequence[Any]
    total: int | None = None
    citations: int | None = None
    """Of all the works on a list of which only the start is here."""


@dataclass
class Panel:
    id: str
    """Its anchor, and its name in addresses."""
    title: str
    rank: int
    """Lower comes first."""
    find: Callable[[], Sequence[Any]]
    """The whole list. It is called only when needed, and may be kept, so it must not depend on the language.
    A panel whose list is empty is left out."""
    template: str
    """Under `templates/panels/`. It is given `shown`, `panel` and `subject`."""
    present: Callable[[Sequence[Any]], Any] = list
    """Makes `shown` from a part of the list."""
    at_first: int | None = 10
    """How many the entity's page shows. With None, all, and the panel is never paged."""
    is_aside: bool = False
    is_counted: bool = True
    query: str = ""
    """The SPARQL that gives the list."""
    note: str = ""
    table: Callable[[Sequence[Any]], Table] | None = None
    """Makes the rows of a CSV file from the list."""
    covers: tuple[str, ...] = ()
    """Properties that the page need not show again, as `cito:cites`, or as `^cito:cites` for links to the entity."""
    glimpse: Callable[[], Glimpse] | None = None
    """For a list that is slow to find whole."""

    def start(self, subject: Subject) -> Glimpse:
        return self.glimpse() if self.glimpse else Glimpse(entries := self.entries(subject), len(entries))

    def entries(self, subject: Subject) -> Sequence[Any]:
        return subject.site.remembered((subject.path, self.id), self.find)


class Filled(NamedTuple):
    """A panel with the part of its list that one page shows."""

    panel: Panel
    total: int | None
    """None if a glimpse did not tell."""
    shown: Any
