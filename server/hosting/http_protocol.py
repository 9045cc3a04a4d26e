"""Uvicorn's fast HTTP parser, made to take long or unescaped URLs, and to refuse a head without end."""

import re
from urllib.parse import quote

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# A query sent by GET is part of the request's head.
MAX_HEAD_BYTES = 1 << 20

_NON_ASCII = re.compile(rb"[\x80-\xff]+")


class HttpProtocol(HttpToolsProtocol):
    _head_bytes: int | None = None
    """None while no head is being read."""
    _is_between_requests = True

    def data_received(self, data: bytes) -> None:
        if self._is_between_requests and not data.isascii():
            # curl sends `search?q=图谱` as it was typed.
            line, end, rest = data.partition(b"\n")
            data = _NON_ASCII.sub(lambda run: quote(run[0]).encode(), line) + end + rest
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"The URL and headers are longer than {MAX_HEAD_BYTES >> 20} MB; use POST.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes, self._is_between_requests = 0, False

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        # httptools cannot split a URL of more than 64 kB.
        self.url, _, query = self.url.partition(b"?")
        super().on_headers_complete()
        self.scope["query_string"] = query.partition(b"#")[0]

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._is_between_requests = True
