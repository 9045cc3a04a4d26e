"""Paging by offset through a service that gives only so many records a query: a query that has more is cut by date."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from wenmai.harvesters.services.base import Page


class Windows(NamedTuple):
    """A position in such a listing. Each window is its first and last day; None stands for the uncut query."""

    left: list[list[str] | None]
    offset: int = 0

    @classmethod
    def at(cls, position: Any) -> "Windows":
        return cls(position["left"], position["offset"]) if position else cls([None])

    @property
    def current(self) -> list[str] | None:
        return self.left[0]

    def halved(self, earliest: date) -> Page | None:
        """An empty page that leads to the window's two halves; None for a single day."""
        first, last = map(date.fromisoformat, self.current) if self.current else (earliest, tomorrow())
        if first >= last:
            return None
        middle = first + (last - first) // 2
        halves = [[str(first), str(middle)], [str(middle + timedelta(1)), str(last)]]
        return Page([], {"left": [*halves, *self.left[1:]], "offset": 0})

    def after(self, count: int, end: int) -> dict[str, Any] | None:
        """The position after `count` more records of a window that ends at `end`."""
        if self.offset + count < end:
            return {"left": self.left, "offset": self.offset + count}
        return {"left": self.left[1:], "offset": 0} if self.left[1:] else None

    def rewound(self) -> dict[str, Any]:
        return {"left": self.left, "offset": 0}

    def shortfall(self, ceiling: int, total: int) -> str:
        day = self.current[0] if self.current else "one day"
        return f"the service lists only {ceiling:,} of the {total:,} records of {day}; narrow the search"


def tomorrow() -> date:
    """It is that day somewhere already."""
    return datetime.now(UTC).date() + timedelta(1)
