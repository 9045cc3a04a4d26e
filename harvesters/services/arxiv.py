"""The arXiv API."""

import re
from datetime import date
from typing import Any

from wenmai.harvesters.formats.base import Item
from wenmai.harvesters.formats.dialects import text_at
from wenmai.harvesters.services.base import Expired, Harvester, Options, Page
from wenmai.harvesters.services.option_types import Search
from wenmai.harvesters.services.windows import Windows

CEILING = 30_000


class _Options(Options):
    needs_one_of = ("search",)
    search: Search = None


class Arxiv(Harvester):
    options: _Options
    url = "https://export.arxiv.org/api/query"
    requests_per_second = 1 / 3
    page_size = 500
    # A paper is announced days after the date that it bears.
    overlap_days = 14

    def is_incremental(self) -> bool:
        return True

    def page(self, position: Any) -> Page:
        windows = Windows.at(position)
        is_ranked = self.limit is not None and self.limit <= CEILING
        order = "relevance" if is_ranked else "lastUpdatedDate" if self.since else "submittedDate"
        answer = self.http.get(
            params={
                "search_query": self._query(windows.current),
                "start": windows.offset,
                "max_results": min(self.size, 2000, CEILING - windows.offset),
                "sortBy": order,
                "sortOrder": "ascending" if order == "submittedDate" else "descending",
            }
        )
        if re.search(r"<id>[^<]*/api/errors", answer.text):
            raise answer.error()
        items = answer.records("arxiv")
        if not (stated := re.search(r"totalResults\b[^>]*>\s*(\d+)", answer.text)):
            raise answer.unexpected("without a total")
        total = int(stated[1])
        if not items and (windows.offset or total):
            gap = answer.unexpected(f"empty at record {windows.offset + 1:,} of {total:,}")
            raise Expired(str(gap), windows.rewound()) if 0 < total <= windows.offset else gap
        days = [text_at(item.fields, "updated")[:10] for item in items if isinstance(item, Item)]
        if self.since and days and days[-1] < str(self.since):
            return Page(items, windows.after(0, 0))
        if total > CEILING and not is_ranked:
            return windows.halved(date(1986, 1, 1)) or Page(
                items, windows.after(len(items), CEILING), windows.shortfall(CEILING, total)
            )
        return Page(items, windows.after(len(items), min(total, CEILING)))

    def _query(self, window: list[str] | None) -> str:
        query = str(self.options.search)
        if not re.search(r"\w:", query):
            query = " AND ".join(f"all:{term}" for term in re.findall(r'"[^"]+"|[^\s"]+', query))
        if not window:
            return query
        first, last = (day.replace("-", "") for day in window)
        return f"({query}) AND submittedDate:[{first}0000 TO {last}2359]"
