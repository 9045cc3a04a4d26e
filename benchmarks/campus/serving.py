"""Serving a plan on 127.0.0.2 and up, with its traps, and logging every request."""

import gzip
import hashlib
import json
import re
import threading
import time
import uuid
from collections import Counter
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from campus.plan import GBK_HOST, HOSTS, Page, Plan

_SLOW_SECONDS = 0.3
_SESSION = re.compile(r";jsessionid=\w+|[?&](?:PHPSESSID|utm_source)=\w+")
_TRAP = re.compile(r"/(?:calendar/|loop/|portal/|results\?)")
_SHELL = """<!doctype html><title>Loading</title><div id="app"></div><script>
fetch("/private/data"); fetch("/data" + location.pathname).then(answer => answer.json()).then(page => {
document.title = page.title; document.getElementById("app").innerHTML = page.body})</script>"""


class Hit(NamedTuple):
    host: int
    path: str
    status: int


class Campus:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.pages = {(page.host, page.path): page for page in plan.pages}
        self.log: list[Hit] = []
        self._flaked: set[Page] = set()
        self._servers = []
        for host in range(HOSTS):
            handler = type("Handler", (_Handler,), {"campus": self, "host": host})
            self._servers.append(server := ThreadingHTTPServer((f"127.0.0.{host + 2}", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        self.sites = ["http://{}:{}".format(*server.server_address) for server in self._servers]

    def close(self) -> None:
        for server in self._servers:
            server.shutdown()
            server.server_close()

    @property
    def arguments(self) -> list[str]:
        """For `wenmai crawl`: one seed, and the other hosts in scope."""
        return [self.sites[0], *(f"--domain={site}" for site in self.sites[1:]), "--delay=0"]

    def url_of(self, page: Page) -> str:
        return self.sites[page.host] + page.path

    def visits(self) -> Counter[Page]:
        return Counter(page for hit in self.log if (page := self.pages.get(hit[:2])))

    def trap_hits(self) -> int:
        return sum(bool(_TRAP.match(hit.path)) for hit in self.log)

    def answer(self, host: int, path: str) -> tuple[int, dict[str, str], bytes]:
        if path == "/robots.txt":
            return 200, {}, b"User-agent: *\nDisallow: /private/\nSitemap: /map.xml.gz\n"
        if path == "/map.xml.gz":
            listed = (self.url_of(page) for page in self.plan.pages if page.is_in_sitemap and page.host == host)
            sitemap = f"<urlset>{''.join(f'<url><loc>{url}</loc></url>' for url in listed)}</urlset>"
            return 200, {}, gzip.compress(sitemap.encode(), mtime=0)
        if _TRAP.match(path):
            return 200, {"Content-Type": "text/html"}, _trap(path).encode()
        if path.startswith("/data/") and (page := self.pages.get((host, path.removeprefix("/data")))):
            return 200, {}, json.dumps({"title": page.title, "body": self._body(page)}).encode()
        page = self.pages.get((host, path))
        if not page or page.kind == "missing":
            return 404, {}, b""
        if page.kind == "broken" or (page.kind == "flaky" and page not in self._flaked):
            self._flaked.add(page)
            return 500, {}, b""
        if page.kind == "moved":
            return 301, {"Location": self.url_of(page.links[0][0])}, b""
        time.sleep(_SLOW_SECONDS * (page.kind == "slow"))
        return 200, *self._document(page)

    def _document(self, page: Page) -> tuple[dict[str, str], bytes]:
        if page.file:
            content = page.file.read_bytes()
            return {"Content-Type": "text/html"}, gzip.decompress(content) if page.file.suffix == ".gz" else content
        if page.kind == "script":
            return {"Content-Type": "text/html"}, _SHELL.encode()
        encoding, head = "gbk" if page.host == GBK_HOST else "utf-8", f"<title>{escape(page.title)}</title>"
        # The encoding is stated in the header, in the page or nowhere; a third of the pages have no validator.
        way = sum(page.path.encode()) % 3
        head += f'<meta charset="{encoding}">' * (way == 1)
        if page.kind == "paper":
            stated = {
                "title": page.title,
                "author": "Doe, Jan",
                "doi": f"10.5555/{page.host}{page.path}",
                "date": "2024",
            }
            head += "".join(f'<meta name="citation_{name}" content="{escape(text)}">' for name, text in stated.items())
        headers = {"Content-Type": "text/html" + f"; charset={encoding}" * (way == 0)}
        if way:
            headers["ETag"] = f'"{hashlib.sha256(repr((page.title, page.paragraphs)).encode()).hexdigest()[:16]}"'
        return headers, f"<!doctype html><html><head>{head}</head><body>{self._body(page)}</body></html>".encode(
            encoding
        )

    def _body(self, page: Page) -> str:
        session = uuid.uuid4().hex
        menu = (
            f'<a href="/;jsessionid={session}">Home</a> <a href="{self.sites[0]}/?utm_source=menu#top">University</a>'
        )
        links = "".join(
            f'<li><a href="{to if isinstance(to, str) else self.url_of(to)}">{escape(anchor)}</a></li>'
            for to, anchor in page.links
        )
        text = "".join(f"<p>{paragraph}</p>" for paragraph in page.paragraphs)
        return f"<nav>{menu}</nav><article><h1>{escape(page.title)}</h1>{text}</article><aside><ul>{links}</ul></aside>"


def _trap(path: str) -> str:
    if found := re.match(r"/calendar/(-?\d+)-(\d+)", path):
        months = [divmod(int(found[1]) * 12 + int(found[2]) - 1 + step, 12) for step in (-12, -1, 1, 12)]
        targets = [f"/calendar/{year}-{month + 1:02}" for year, month in months]
        targets += [f"{found[0]}-{day:02}" for day in range(1, 29)]
        title = f"Events on {path.removeprefix('/calendar/')}"
    elif path.startswith("/portal/"):
        title, targets = "Portal", [f"/portal/{part}?ticket={uuid.uuid4().hex}" for part in ("", "help")]
    elif path.startswith("/results"):
        start = int(path.rpartition("=")[2])
        title, targets = f"Results from {start + 1}", [f"/results?start={start + 10}"]
    else:
        title, targets = "Archive", ["older/"]
    links = " ".join(f'<a href="{target}">more</a>' for target in targets)
    return f"<html><title>{title}</title><h1>{title}</h1><p>There is nothing here at the moment.</p>{links}</html>"


class _Handler(BaseHTTPRequestHandler):
    campus: Campus
    host: int

    def do_GET(self) -> None:
        status, headers, body = self.campus.answer(self.host, path := _SESSION.sub("", self.path))
        if self.headers.get("If-None-Match", "none") == headers.get("ETag"):
            status, body = 304, b""
        self.campus.log.append(Hit(self.host, path, status))
        try:
            self.send_response(status)
            for header in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass

    def log_message(self, *_: object) -> None:
        pass
