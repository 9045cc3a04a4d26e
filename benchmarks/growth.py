"""Time and memory of a first `add` at several sizes, then of adding 100 more works, and of a build with no change.

python benchmarks/growth.py 10000 100000 [--keep FOLDER]
"""

import argparse
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from generating import generate
from measuring import WENMAI, machine, measure

import wenmai

MORE_WORKS = 100


def milliseconds_a_work(size: int, folder: Path) -> float:
    project, works, more = folder / f"kg-{size}", folder / f"{size}.jsonl.gz", folder / f"more-{size}.jsonl.gz"
    generate(works, size)
    generate(more, MORE_WORKS, after=size)
    subprocess.run([WENMAI, "init", project], check=True, stdout=subprocess.DEVNULL)
    first = measure([WENMAI, "-C", project, "add", works])
    triples = wenmai.open(project).snapshot().manifest.triples
    gigabytes = sum(path.stat().st_size for path in project.rglob("*")) / 2**30
    each = 1000 * first.seconds / size
    print(
        f"{size:,} works, {triples:,} triples, {gigabytes:.1f} GB on disk: "
        f"add {first.seconds:.0f} s, {each:.1f} ms a work, {first.peak_mb:,.0f} MB",
        flush=True,
    )
    for name, command in ((f"{MORE_WORKS} more", ["add", more]), ("no change", ["build"])):
        cost = measure([WENMAI, "-C", project, *command])
        print(f"  {name}: {cost.seconds:.1f} s, {cost.peak_mb:,.0f} MB", flush=True)
    return each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the projects, for the other benchmarks")
    arguments = parser.parse_args()
    print(machine())
    with TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        first, *later = [milliseconds_a_work(size, folder) for size in arguments.sizes]
    for size, each in zip(arguments.sizes[1:], later, strict=True):
        print(f"time a work at {size:,} against {arguments.sizes[0]:,}: {each / first:.2f}")


if __name__ == "__main__":
    main()
