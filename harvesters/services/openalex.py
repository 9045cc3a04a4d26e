"""OpenAlex's works, authors, institutions and sources."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from wenmai.harvesters.fetching.answers import without
from wenmai.harvesters.fetching.keys import Key
from wenmai.harvesters.services.base import Expired, Harvester, Options, Page
from wenmai.harvesters.services.option_types import Filter, Orcids, Rors, Search, separate
from wenmai.records import Record

_LISTED_AUTHORS = 100
# The filter that --ror and --orcid stand for, by kind.
_FILTERS = {
    "ror": {"works": "authorships.institutions.ror", "authors": "affiliations.institution.ror", "institutions": "ror"},
    "orcid": {"works": "authorships.author.orcid", "authors": "orcid"},
}


class _Options(Options):
    needs_one_of = ("search", "filter", "ror", "orcid", "kind")
    kind: Literal["works", "authors", "institutions", "sources"] = Field(
        default="works", description="works (the default), authors, institutions or sources"
    )
    search: Search = None
    filter: Filter = None
    ror: Rors = None
    orcid: Orcids = None

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        for name, kinds in _FILTERS.items():
            if getattr(self, name) and self.kind not in kinds:
                raise ValueError(f"--{name} does not select {self.kind}")
        return self


class OpenAlex(Harvester):
    options: _Options
    url = "https://api.openalex.org"
    requests_per_second = 10
    # Asking by the day of change needs a paid plan, and works are indexed long after they are published.
    overlap_days = 90
    key = Key("OPENALEX_API_KEY", header="Authorization", prefix="Bearer ")
    follow_batch = 50

    def is_incremental(self) -> bool:
        return self.options.kind == "works"

    def page(self, position: Any) -> Page:
        options = self.options
        filters = [options.filter, f"from_publication_date:{self.since}" if self.since else None]
        for name, kinds in _FILTERS.items():
            if ids := getattr(options, name):
                filters.append(f"{kinds[options.kind]}:" + "|".join(f"https://{name}.org/{n}" for n in separate(ids)))
        query = {"search": options.search, "filter": ",".join(filter(None, filters)) or None}
        return self._list(options.kind, query, position, self.size)

    def neighbours(self, records: Sequence[Record]) -> Iterator[Page]:
        if not (works := "|".join(record.key for record in records if record.template == "openalex-work")):
            return
        for relation in ("cited_by", "cites"):
            cursor = "*"
            while cursor:
                yield (page := self._list("works", {"filter": f"{relation}:{works}"}, cursor, self.full_size))
                cursor = page.next

    def _list(self, kind: str, query: dict[str, Any], cursor: str | None, size: int) -> Page:
        query = query | {"per_page": min(size, 100), "cursor": cursor or "*"}
        answer = self.http.get(kind, query, accept=[] if query["cursor"] == "*" else [400])
        if answer.status == 400:
            raise Expired(answer.failure())
        results = [self._with_all_authors(result) for result in answer.at("results", list)]
        without("relevance_score", results)
        following = answer.at("meta", dict).get("next_cursor")
        return Page(answer.records("openalex", results), following if results else None)

    def _with_all_authors(self, work: Any) -> Any:
        if not isinstance(work, dict) or len(work.get("authorships") or ()) != _LISTED_AUTHORS:
            return work
        answer = self.http.get(f"works/{str(work.get('id')).rpartition('/')[2]}", accept=[404])
        # A work that was merged away meanwhile stays as listed, and is marked as cut.
        if answer.status == 404:
            return work
        return work | {"authorships": answer.at("authorships", list), "is_authors_truncated": False}
