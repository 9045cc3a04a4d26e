"""bioRxiv and medRxiv, by the day of posting."""

from typing import Any, ClassVar

from pydantic import Field

from wenmai.harvesters.formats.dialects import text_at
from wenmai.harvesters.services.base import Expired, Harvester, Options, Page
from wenmai.harvesters.services.option_types import Since, Until
from wenmai.harvesters.services.windows import tomorrow


class _Options(Options):
    needs_one_of = ("since", "category")
    since: Since = None
    until: Until = None
    category: str | None = Field(default=None, description='such as "cell biology"')


class BioRxiv(Harvester):
    options: _Options
    url = "https://api.biorxiv.org"
    overlap_days = 7
    server: ClassVar[str] = "biorxiv"

    def is_incremental(self) -> bool:
        return self.options.until is None

    def page(self, position: Any) -> Page:
        options, start = self.options, position or 0
        first = max(str(day) for day in (options.since, self.since, "2013-01-01") if day)
        path = f"details/{self.server}/{first}/{options.until or tomorrow()}/{start}/json"
        answer = self.http.get(path, {"category": options.category})
        rows = answer.at("collection", list)
        # Finding nothing and failing look alike, but for the words.
        if not rows and not text_at(answer.json, "messages.status").lower().startswith(("ok", "no posts found")):
            raise answer.error()
        stated = text_at(answer.json, "messages.total")
        end = start + len(rows)
        if not rows and start:
            raise Expired(f"{answer.place}: the list ends before its total")
        if rows and not stated.isdecimal():
            raise answer.unexpected("without a total")
        return Page(answer.records("biorxiv", rows), end if rows and end < int(stated) else None)


class MedRxiv(BioRxiv):
    server = "medrxiv"
