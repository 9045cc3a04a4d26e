import ast
import subprocess
import sys
import tomllib

import pytest

from support import CHECKOUT, csl

FORBIDDEN = {
    "wenmai": ("wenmai.cli", "wenmai.server", "wenmai.harvesters", "wenmai.examples"),
    "harvesters": ("wenmai.cli", "wenmai.server"),
    "server": ("wenmai.cli", "wenmai.harvesters"),
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    files = list((CHECKOUT / folder).rglob("*.py"))
    assert files
    assert [
        (path.name, name) for path in files for name in imports_of(path) if name.startswith(FORBIDDEN[folder])
    ] == []


def test_the_wheel_lists_every_package():
    build = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["setuptools"]
    found = {
        ".".join((name, *marker.parent.relative_to(CHECKOUT / folder).parts))
        for name, folder in build["package-dir"].items()
        for marker in (CHECKOUT / folder).rglob("__init__.py")
    }
    assert found == set(build["packages"])


def test_help_loads_no_heavy_library(tmp_path):
    script = "import sys, wenmai.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert not {"pyoxigraph", "rdflib", "fastapi", "pydantic", "lxml", "yaml"} & set(loaded)


def test_a_build_with_nothing_to_do_imports_none_of_its_stages(graph):
    graph.add("one.json", [csl("a")])
    script = "import sys, wenmai; assert not wenmai.open(sys.argv[1]).build().changed; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", script, graph.project.path], text=True).split()
    assert "wenmai.building.recipe" in loaded
    assert "wenmai.building.build" not in loaded
