"""What services wrap their JSON records in, and how they say no."""

from typing import Any

from wenmai.harvesters.formats.base import Fields
from wenmai.harvesters.formats.dialects import text_at
from wenmai.harvesters.formats.layout import Layout

_LISTS = ("results", "items", "data", "collection", "group")
_STREAMED = (*(f"{name}.item" for name in _LISTS), "message.items.item", "result.hits.hit.item")
_ERROR_TEXTS = ("developer-message", "message.message", "message", "errors.title", "errors", "error.message", "error")


def page_path(layout: Layout) -> str:
    """Where the records are. A page without any is read whole, for what it says instead."""
    return next((path for path in _STREAMED if layout.get(path)), "item" if "item" in layout else "")


def unwrapped(value: Any) -> list[Any]:
    """The records of a response that stands where one record was expected."""
    if not isinstance(value, dict) or refusal(value):
        return [value]
    if isinstance(value.get("message"), dict) and "message-type" in value:
        value = value["message"]
    if isinstance(result := value.get("result"), dict) and isinstance(result.get("hits"), dict):
        hits = result["hits"].get("hit") or []
        return hits if isinstance(hits, list) else [hits]
    # Semantic Scholar leaves `data` out of a search that finds nothing.
    if value.keys() <= {"total", "offset", "token"} and value.get("total") == 0:
        return []
    if text_at(value, "data.type") == "dois" and isinstance(value["data"], dict):
        return [value["data"]]
    return next((value[name] for name in _LISTS if isinstance(value.get(name), list)), [value])


def refusal(value: Fields) -> str:
    """The service's own words, if this is an error and not a record or a page."""
    if "result" in value and text_at(value, "result.status.@code") not in ("", "200"):
        return text_at(value, "result.status.text") or text_at(value, "result.status.@code")
    if "esearchresult" in value:
        return text_at(value, "esearchresult.ERROR")[:200]
    # bioRxiv reports "nothing found" and real errors alike, as free text.
    if "messages" in value and not value.get("collection"):
        status = text_at(value, "messages.status")
        return "" if status.lower().startswith(("ok", "no posts found", "no articles found")) else status[:200]
    is_error = (
        value.get("error")
        or value.get("errors")
        or "error-code" in value
        or value.get("status") in ("failed", "error")
        or (isinstance(value.get("message"), str) and value.keys() <= {"message", "code"})
    )
    return (
        next(filter(None, (text_at(value, path) for path in _ERROR_TEXTS)), "no reason given")[:200] if is_error else ""
    )
