"""Writes invented works as gzipped OpenAlex JSON lines. The same arguments give the same bytes.

python benchmarks/generating.py 100000 works.jsonl.gz
python benchmarks/generating.py 100 more.jsonl.gz --after 100000     # cites the first file, and shares its authors

Every tenth record repeats an earlier work without identifiers, so a faultless build has nine papers for ten records.
"""

import argparse
import gzip
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import orjson
from invented_works import World

_WORKS_PER_PART = 1000
_world = cache(World)


def _part(seed: int, numbers: range) -> bytes:
    lines = b"".join(orjson.dumps(_world(seed).work(number)) + b"\n" for number in numbers)
    return gzip.compress(lines, compresslevel=1, mtime=0)


def generate(path: Path, count: int, after: int = 0, seed: int = 1) -> Path:
    numbers = range(after, after + count)
    parts = [numbers[start : start + _WORKS_PER_PART] for start in range(0, count, _WORKS_PER_PART)]
    with path.open("wb") as file, ProcessPoolExecutor() as pool:
        file.writelines(pool.map(partial(_part, seed), parts))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("count", type=int)
    parser.add_argument("file", type=Path)
    parser.add_argument("--after", type=int, default=0, metavar="N", help="continue a set of N works")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    generate(arguments.file, arguments.count, arguments.after, arguments.seed)


if __name__ == "__main__":
    main()
