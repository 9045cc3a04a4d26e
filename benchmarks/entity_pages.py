"""How long entity pages take to arrive from a real server.

    python benchmarks/entity_pages.py PROJECT    a sample of each kind, and the pages of the most linked
    python benchmarks/entity_pages.py --large    builds a paper with 3,000 authors and an institution with 20,000 papers

Each page is asked for once, so no cache has seen it; "again" is a second request. One page of each kind is fetched
first and not counted, since a new server compiles its templates then.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests
from measuring import WENMAI, machine

import wenmai

KINDS = ("paper", "author", "institution", "venue", "keyword")


class Reader:
    def __init__(self, address: str, server: psutil.Process) -> None:
        self._address, self._server, self._session = address, server, requests.Session()

    def milliseconds(self, path: str, ending: str = ".html") -> float:
        start = time.perf_counter()
        self._session.get(f"{self._address}doc/{path.removeprefix('id/')}{ending}").raise_for_status()
        return (time.perf_counter() - start) * 1000

    def server_milliseconds(self) -> float:
        return sum(self._server.cpu_times()[:2]) * 1000


@contextmanager
def serving(project: Path) -> Iterator[Reader]:
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as said:
        server = subprocess.Popen([WENMAI, "-C", project, "serve", "--port", "0"], stderr=said, stdout=said)
        try:
            while not (address := re.search(r" at (\S+) \(Ctrl-C", log.read_text())):
                if server.poll() is not None:
                    raise SystemExit(log.read_text())
                time.sleep(0.1)
            yield Reader(address[1], psutil.Process(server.pid))
        finally:
            server.terminate()
            server.wait()


def sample_pages(project: Path, count: int) -> None:
    outline, chance = wenmai.open(project).snapshot().outline, random.Random(1)
    print(f"{'':12} {'pages':>6} {'median':>7} {'p95':>7} {'server CPU':>11}   the most linked: first, again (ms)")
    with serving(project) as reader:
        for kind in KINDS:
            paths = [path for (path,) in outline.rows("SELECT path FROM things WHERE kind = ? ORDER BY id", kind)]
            (heaviest,) = outline.heaviest(kind, 1)
            warming, *sample = chance.sample(paths, min(count + 1, len(paths)))
            reader.milliseconds(warming)
            first, again = (reader.milliseconds(heaviest.path) for _ in range(2))
            before = reader.server_milliseconds()
            times = [reader.milliseconds(path) for path in sample]
            cpu = (reader.server_milliseconds() - before) / len(times)
            median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"{kind:12} {len(times):6} {median:7.1f} {p95:7.1f} {cpu:11.1f}   {first:.0f}, {again:.0f}")


def large_records(papers: int, authors: int) -> list[dict[str, object]]:
    """Every paper has three authors, one of them at the large institution, and eight keywords."""
    chance = random.Random(1)

    def word(number: int) -> str:
        return "".join("bdfgklmnprstvz"[number // 14**n % 14] + "aeiou"[(number + n) % 5] for n in range(5))

    def person(number: int, place: str) -> dict[str, object]:
        return {"given": word(number + 7).title(), "family": word(number).title(), "affiliation": [{"name": place}]}

    def elsewhere(number: int) -> dict[str, object]:
        return person(number, f"University of {word(number % 300).title()}")

    def paper(number: int, people: list[dict[str, object]]) -> dict[str, object]:
        return {
            "type": "article-journal",
            "DOI": f"10.1000/{number}",
            "title": " ".join(word(chance.randrange(50_000)) for _ in range(6)),
            "author": people,
            "issued": {"date-parts": [[chance.randrange(1980, 2026)]]},
            "container-title": f"Journal of {word(chance.randrange(500))}",
            "keyword": "; ".join(word(chance.randrange(5000)) for _ in range(8)),
        }

    def team() -> list[dict[str, object]]:
        return [
            person(chance.randrange(8000), "Large University"),
            *(elsewhere(chance.randrange(8000, 40_000)) for _ in "ab"),
        ]

    crowd = [elsewhere(40_000 + number) for number in range(authors)]
    return [paper(0, crowd), *(paper(number + 1, team()) for number in range(papers))]


def large_pages(folder: Path) -> None:
    if not (folder / "wenmai.toml").exists():
        wenmai.init(folder)
        (folder / "large.json").write_text(json.dumps(large_records(20_000, 3000)))
        subprocess.run([WENMAI, "-C", folder, "add", folder / "large.json"], check=True)
    snapshot = wenmai.open(folder).snapshot()
    (institution,), (crowded,) = snapshot.outline.heaviest("institution", 1), snapshot.lookup("10.1000/0")
    pages = {
        "a paper with 3,000 authors": (crowded, ".html"),
        f"an institution with {institution.weight:,} papers": (institution.path, ".html"),
        "its list of works, page 200": (institution.path, "/works.html?page=200"),
        "its list of works, as CSV": (institution.path, "/works.csv"),
    }
    with serving(folder) as reader:
        reader.milliseconds(snapshot.lookup("10.1000/1")[0])
        for name, page in pages.items():
            print(f"{name}: {reader.milliseconds(*page):.0f} ms, again {reader.milliseconds(*page):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path, nargs="?", help="with --large, a folder to keep the project in")
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--pages", type=int, default=200, help="of each kind")
    asked = parser.parse_args()
    if not (asked.large or asked.project):
        parser.error("name a project, or give --large")
    print(machine())
    if asked.large:
        with TemporaryDirectory() as folder:
            large_pages(asked.project or Path(folder))
    else:
        sample_pages(asked.project, asked.pages)


if __name__ == "__main__":
    main()
