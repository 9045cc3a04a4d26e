"""What extraction adds to a build.

python benchmarks/extraction/build_cost.py FILE_OR_FOLDER...
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WENMAI = str(Path(sys.executable).with_name("wenmai"))


def first_build(paths: list[str], enabled: bool) -> tuple[float, float]:
    """The seconds of adding the files to a new project, by the clock and on the processors."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([WENMAI, "init", folder], check=True, capture_output=True)
        settings = Path(folder, "wenmai.toml")
        switched = f"\n[extraction]\nenabled = {str(enabled).lower()}\n"
        settings.write_text(settings.read_text().replace("\n[extraction]\n", switched))
        start, before = time.perf_counter(), os.times()
        done = subprocess.run([WENMAI, "-C", folder, "add", *paths], check=True, capture_output=True, text=True)
        seconds, after = time.perf_counter() - start, os.times()
        print(done.stdout.splitlines()[-1])
        return seconds, after.children_user + after.children_system - before.children_user - before.children_system


if __name__ == "__main__":
    off, on = (first_build(sys.argv[1:], enabled) for enabled in (False, True))
    for name, without, with_it in zip(("clock", "processor"), off, on, strict=True):
        print(f"{name}: {without:.1f} s without, {with_it:.1f} s with extraction: {with_it / without - 1:+.0%}")
