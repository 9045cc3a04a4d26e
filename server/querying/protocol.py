"""Reading a form, or a request of the SPARQL 1.1 Protocol (https://www.w3.org/TR/sparql11-protocol/#query-operation)."""

from typing import NamedTuple
from urllib.parse import parse_qsl

import mimeparse
from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from wenmai.sparql.errors import READ_ONLY

MAX_BODY_MB = 16
# Other requests wait while a form is decoded.
MAX_FORM_MB = 2
CUT_OFF = "the request was cut off"

_FORM = "application/x-www-form-urlencoded"
_DIRECT = "application/sparql-query"
_NOT_TEXT = "the request is not UTF-8 text"


class Operation(NamedTuple):
    query: str
    default_graphs: list[str]
    named_graphs: list[str]


async def read_operation(request: Request) -> Operation | None:
    """None for a GET with no query, which asks what the endpoint is."""
    parameters = _form(request.scope["query_string"])
    if request.method == "POST":
        parameters += await _posted(request)

    def values(name: str) -> list[str]:
        return [value for key, value in parameters if key == name]

    if values("update"):
        raise HTTPException(403, READ_ONLY)
    queries = values("query")
    if not queries and request.method != "POST":
        return None
    if len(queries) != 1:
        raise HTTPException(400, f"the request must hold exactly one query, and holds {len(queries)}")
    # Forms send their empty fields too.
    default, named = (list(filter(None, values(f"{kind}-graph-uri"))) for kind in ("default", "named"))
    return Operation(queries[0], default, named)


async def read_form(request: Request) -> dict[str, str]:
    """The parameters of the URL and of a posted form."""
    posted = await _body(request, MAX_FORM_MB) if request.method == "POST" else b""
    return dict(_form(request.scope["query_string"]) + _form(posted))


async def _posted(request: Request) -> list[tuple[str, str]]:
    try:
        main, sub, options = mimeparse.parse_mime_type(request.headers.get("content-type", "").lower())
    except ValueError:
        main, sub, options = "", "", {}
    media_type = f"{main}/{sub}"
    if media_type == "application/sparql-update":
        raise HTTPException(403, READ_ONLY)
    if media_type not in (_FORM, _DIRECT):
        raise HTTPException(415, f"post a query as {_DIRECT} or {_FORM}")
    if media_type == _DIRECT and options.get("charset", "utf-8") not in ("utf-8", "utf8", "us-ascii"):
        raise HTTPException(415, "post the query in UTF-8")
    body = await _body(request, MAX_FORM_MB if media_type == _FORM else MAX_BODY_MB)
    try:
        return _form(body) if media_type == _FORM else [("query", body.decode("utf-8-sig"))]
    except UnicodeError:
        raise HTTPException(400, _NOT_TEXT) from None


async def _body(request: Request, max_mb: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > max_mb << 20:
                raise HTTPException(413, f"the request is larger than {max_mb} MB")
    except ClientDisconnect:
        raise HTTPException(400, CUT_OFF) from None
    return bytes(body)


def _form(encoded: bytes) -> list[tuple[str, str]]:
    try:
        return parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=10_000)
    except UnicodeError:
        raise HTTPException(400, _NOT_TEXT) from None
    except ValueError:
        raise HTTPException(400, "the request has too many parameters") from None
