"""Every format that was released still opens, and a newer one is left alone."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from safety.format_fixture import FIXTURES, lasting_facts
from safety.mishaps import run
from safety.states import state_of, succeed

import wenmai
from wenmai.ledger.database import FORMAT_VERSION, create_ledger


def unpacked(version, folder):
    """A backup is also a project folder in a zip file."""
    with zipfile.ZipFile(FIXTURES / f"{version}.zip") as archive:
        archive.extractall(folder)
    return folder


@pytest.mark.parametrize("way", ["build", "restore"])
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_project_of_each_format_comes_back(tmp_path, version, way):
    if way == "build":
        succeed(unpacked(version, tmp_path), "build")
    else:
        succeed(tmp_path, "restore", FIXTURES / f"{version}.zip")
    now, then = lasting_facts(wenmai.open(tmp_path)), json.loads((FIXTURES / f"{version}.json").read_text())
    assert set(now.pop("uris")) >= set(then.pop("uris"))
    assert now == then
    assert any('"文脉"@zh' in statement for statement in state_of(tmp_path).statements)
    if way == "build":
        for command, shown in (("status", "failed"), ("inbox", "waiting"), ("proposals", "/short")):
            assert shown in succeed(tmp_path, command).said


def test_the_fixture_fills_every_table_of_the_present_schema(tmp_path):
    create_ledger(tmp_path / "new.sqlite")
    schema = "SELECT name, sql FROM sqlite_schema WHERE type = 'table' ORDER BY name"
    with (
        closing(sqlite3.connect(unpacked(FORMAT_VERSION, tmp_path) / "ledger.sqlite")) as kept,
        closing(sqlite3.connect(tmp_path / "new.sqlite")) as new,
    ):
        tables = [name for name, _ in new.execute(schema)]
        layouts = [{name: db.execute(f"PRAGMA table_info({name})").fetchall() for name in tables} for db in (kept, new)]
        assert layouts[0] == layouts[1], "another schema needs another FORMAT_VERSION, a migration and a fixture"
        assert [name for name in tables if not kept.execute(f"SELECT 1 FROM {name}").fetchone()] == []


@pytest.mark.parametrize("ending", ["ledger.close()", "os._exit(0)"], ids=["closed", "with its log pending"])
def test_a_newer_ledger_is_refused_untouched(tmp_path, ending):
    def files():
        return {
            path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*") if path.suffix != ".sqlite-shm"
        }

    upgrade = f"ledger = sqlite3.connect('ledger.sqlite'); ledger.execute('PRAGMA user_version = {FORMAT_VERSION + 1}')"
    subprocess.run([sys.executable, "-c", f"import os, sqlite3; {upgrade}; {ending}"], cwd=unpacked(1, tmp_path))
    before, backup = files(), FIXTURES / "1.zip"
    lines = ["build", "status", "backup", "rollback", "remove site", "harvest repository", "init", "serve --port 0"]
    for line in [*map(str.split, lines), ["add", FIXTURES / "1.json"], ["restore", backup, "--replace"]]:
        ran = run(tmp_path, *line)
        assert (ran.code, f"has format {FORMAT_VERSION + 1}" in ran.said) == (1, True), (line, ran.said)
    assert files() == before
