import json
import os
import sys
from dataclasses import dataclass

import pytest

from harvesting.loopback import Loopback
from harvesting.mock_services import MOCKS
from support import Graph
from wenmai.cli.main import main
from wenmai.ledger.database import revision
from wenmai.ledger.records import decode


@pytest.fixture(autouse=True)
def web(monkeypatch):
    """All services. It is also the proxy for every other host, where it refuses, and fails the test."""
    loopback = Loopback()
    loopback.services = {name: mock() for name, mock in MOCKS.items()}
    for name in list(os.environ):
        if name.lower().endswith(("_proxy", "_api_key")) or name in ("ORCID_TOKEN", "ROR_CLIENT_ID"):
            monkeypatch.delenv(name)
    for name, value in (("http_proxy", loopback.url), ("https_proxy", loopback.url), ("no_proxy", "127.0.0.1")):
        monkeypatch.setenv(name, value)
    yield loopback
    loopback.close()
    assert loopback.violations == []


@dataclass
class Ran:
    code: int
    out: str
    err: str


class Harvesting(Graph):
    """A project whose services are all on the loopback server, driven through the command line."""

    def __init__(self, folder, web, monkeypatch, capsys):
        super().__init__(folder)
        self.web, self._monkeypatch, self._capsys = web, monkeypatch, capsys
        self.settings = self.project.path / "wenmai.toml"
        self.edit("[harvest]\n", "[harvest]\nbackoff_seconds = 0\nretries = 2\n")
        for name in MOCKS:
            self.point_at_mock(name)

    def point_at_mock(self, name):
        table = f'\n[services.{name}]\nurl = "{self.web.url}/{name}"\nrequests_per_second = 1e6\npage_size = 3\n'
        self.settings.write_text(self.settings.read_text() + table)

    def edit(self, old, new):
        assert old in self.settings.read_text()
        self.settings.write_text(self.settings.read_text().replace(old, new))

    def configure(self, line):
        self.edit("[harvest]\n", f"[harvest]\n{line}\n")

    def run(self, *args):
        self._monkeypatch.setattr(sys, "argv", ["wenmai", "-C", str(self.project.path), *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code or 0, *self._capsys.readouterr())

    def line(self, service):
        """A command line that finds all the works of that service's mock."""
        dated = ["--since", "2020-01-01"]
        options = {"oai": ["--url", f"{self.web.url}/oai"], "biorxiv": dated, "medrxiv": dated}
        options["mediawiki"] = ["--category", "Studies"]
        return [service, *options.get(service, ["--search", "study"])]

    def harvest(self, service=None, *args, code=0):
        ran = self.run("harvest", *(self.line(service) if service else ()), *args, "--no-build")
        assert ran.code == code, ran.err
        return ran

    def records(self):
        with self.project.ledger() as ledger:
            return {key: decode(body) for key, body in ledger.execute("SELECT key, body FROM records")}

    def revision(self):
        with self.project.ledger() as ledger:
            return revision(ledger)

    def status(self):
        return json.loads(self.run("status", "--json").out)["sources"]


@pytest.fixture
def kg(tmp_path, web, monkeypatch, capsys):
    return Harvesting(tmp_path, web, monkeypatch, capsys)
