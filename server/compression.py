"""Gzip, for the clients that ask and the answers that gain by it."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wenmai.server.gateway import is_administrative

_SMALLEST_BYTES = 1000
_LEVEL = 4
_GZIP_REFUSED = re.compile(r"gzip\s*;\s*q=0(?:\.0*)?\s*(?:,|$)")


class Compression:
    """Starlette's middleware, which leaves partial and compressed answers alone, but knows nothing of ETags."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressing = GZipMiddleware(app, _SMALLEST_BYTES, _LEVEL)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        asked = Headers(scope=scope)

        async def send_tagged(message: Message) -> None:
            if message["type"] == "http.response.start":
                _mend_validators(asked, MutableHeaders(scope=message), message["status"])
            await send(message)

        # The length of a compressed page can give away a token in it.
        is_exempt = (
            "range" in asked or is_administrative(scope) or _GZIP_REFUSED.search(asked.get("accept-encoding", ""))
        )
        await (self._app if is_exempt else self._compressing)(scope, receive, send_tagged)


def _mend_validators(asked: Headers, sent: MutableHeaders, status: int) -> None:
    """A strong ETag names exact bytes (RFC 9110, section 8.8.1), and a 304 repeats the one that the client has."""
    etag = sent.get("etag", "")
    if status == 304:
        sent.add_vary_header("Accept-Encoding")
    is_compressed = f"W/{etag}" in asked.get("if-none-match", "") if status == 304 else "content-encoding" in sent
    if is_compressed and etag.startswith('"'):
        sent["ETag"] = f"W/{etag}"
