"""OpenAlex's works, authors, institutions and sources."""

import re

from wenmai.errors import ReadError
from wenmai.harvesters.formats.base import Fields, Format, Item, Items, fault
from wenmai.harvesters.formats.dialects import Dialect, keyed, text_at
from wenmai.harvesters.streams import Stream
from wenmai.mapping.engine import Mapping

# By an id's first letter. Sources were called venues until 2023.
_KINDS = {"W": "work", "A": "author", "I": "institution", "S": "source", "V": "source"}


def _records(item: Fields, place: str) -> Items:
    key = text_at(item, "id").rpartition("openalex.org/")[2]
    if not key and item.keys() & {"doi", "title"}:
        # A request with `select=` may leave the id out.
        yield Item("openalex-work", "", item, place)
    elif kind := _KINDS.get(key[:1] or "W"):
        yield keyed(f"openalex-{kind}", key, item, place)
    else:
        yield fault("of OpenAlex's entities, only works, authors, institutions and sources are read", place)


def _refuse_merged_ids(_stream: Stream, _mapping: Mapping | None) -> Items:
    raise ReadError("OpenAlex's log of merged ids holds no records; add the entities' own files")


DIALECT = Dialect("openalex", lambda item: str(item.get("id")).startswith("https://openalex.org/"), _records)
MERGED_IDS = Format("openalex", _refuse_merged_ids, lambda head: bool(re.match("merge_date,id,merge_into_id", head)))
