"""Crawls a synthetic campus on loopback addresses.

python benchmarks/crawling.py whole --landing-pages DIR     # is killed twice, ends, and is crawled again
python benchmarks/crawling.py curves [--order NAME]...      # relevant pages found, by share of the budget
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from campus.auditing import audit, relevant_found, without_record
from campus.plan import Plan
from campus.prose import TOPIC
from campus.serving import Campus
from measuring import WENMAI, machine, measure

import wenmai

ORDERS = ("breadth", "depth", "pagerank", "topic")
SHARES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1)


def whole(plan: Plan, folder: Path) -> bool:
    project = wenmai.init(folder)
    with closing(Campus(plan)) as campus:
        command = [WENMAI, "-C", str(folder), "crawl", *campus.arguments]
        began = time.perf_counter()
        for share in (0.25, 0.5):
            with subprocess.Popen(command) as crawl:
                while len(campus.log) < share * len(plan.pages) and crawl.poll() is None:
                    time.sleep(0.01)
                crawl.kill()
        cost = measure([*command, "--no-build"])
        found = audit(campus, project)
        print(f"{len(campus.log):,} requests in {time.perf_counter() - began:.0f} s, peak {cost.peak_mb:.0f} MB")
        print(
            f"{campus.trap_hits()} in traps;",
            ", ".join(f"{len(urls)} {name}" for name, urls in found._asdict().items()),
        )
        print("Real pages that gave no record:", ", ".join(without_record(campus, project)) or "none")
        project.build()
        before = set(map(str, project.snapshot().store))
        campus.log.clear()
        measure([*command, "--full"])
        changed = before ^ set(map(str, project.snapshot().store))
        statuses = dict(Counter(hit.status for hit in campus.log))
        print(f"recrawl: {statuses}; {len(changed)} of {len(before):,} triples changed")
        for triple in sorted(changed)[:40]:
            print("-" if triple in before else "+", triple[:250])
        # Each kill may cut off one request to each host.
        has_faults = found.missed or found.forbidden or found.lost or found.doubled or changed
        return not has_faults and len(found.repeated) <= 2 * len(campus.sites)


def curves(plan: Plan, folder: Path, orders: list[str], up_to: float) -> None:
    shares = [share for share in SHARES if share <= up_to]
    print("order   ", *(f"{share:5.0%}" for share in shares))
    for order in orders:
        wenmai.init(folder / order)
        with closing(Campus(plan)) as campus:
            options = [
                f"--topic={TOPIC}",
                f"--order={order}",
                f"--max-pages={round(up_to * len(plan.pages))}",
                "--no-build",
            ]
            measure([WENMAI, "-C", folder / order, "crawl", *campus.arguments, *options])
            found = relevant_found(campus)
        print(f"{order:8}", *(f"{found[: round(share * len(plan.pages))][-1]:5}" for share in shares), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", choices=["whole", "curves"])
    parser.add_argument("--size", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--landing-pages", type=Path, help="a folder of saved pages to serve among the others")
    parser.add_argument("--order", action="append", choices=ORDERS)
    parser.add_argument("--up-to", type=float, default=1, help="the share of the budget at which the curves end")
    given = parser.parse_args()
    real = sorted(given.landing_pages.glob("*.html*")) if given.landing_pages else []
    plan = Plan(given.size, given.seed, real, scripts=given.size // 500)
    relevant = sum(page.is_relevant for page in plan.pages)
    print(
        f"A synthetic site of {len(plan.pages):,} pages, {relevant} relevant, {len(real)} real. {machine()}", flush=True
    )
    with TemporaryDirectory() as folder:
        if given.run == "curves":
            curves(plan, Path(folder), given.order or list(ORDERS), given.up_to)
        elif not whole(plan, Path(folder)):
            sys.exit("The crawl did not match the plan.")


if __name__ == "__main__":
    main()
