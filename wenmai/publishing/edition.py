"""What a build publishes beside the graph, for other graphs: counts, examples, sitemaps, the feed and a dump."""

import sqlite3
from collections.abc import Mapping

from wenmai import terms
from wenmai.ledger.registry import Registry, opaque_id
from wenmai.progress import Progress
from wenmai.publishing.dumping import DumpWriter
from wenmai.publishing.examples import EXAMPLES_GRAPH, as_executable, filled
from wenmai.publishing.feeding import Feeder
from wenmai.publishing.outlet import Outlet
from wenmai.publishing.provenance import PROVENANCE_GRAPH, mapping_provenance, source_graph
from wenmai.publishing.publication import Example
from wenmai.publishing.samples import choose_samples
from wenmai.publishing.shelf import Shelf
from wenmai.publishing.sitemaps import write_sitemaps
from wenmai.publishing.snapshot import Manifest
from wenmai.publishing.withholding import Withholding
from wenmai.publishing.writer import SnapshotWriter
from wenmai.settings import Settings


class Edition:
    """Its methods are called in their order here. They fill in the manifest's `publication`."""

    def __init__(
        self, ledger: sqlite3.Connection, shelf: Shelf, writer: SnapshotWriter, manifest: Manifest, settings: Settings
    ) -> None:
        self._writer, self._manifest, self._settings = writer, manifest, settings
        self._withholding = Withholding(settings.publishing.licensed_sources)
        self._feeder = Feeder(ledger, shelf, writer.path, settings.base, self._withholding)
        self._publication = publication = manifest.publication
        publication.first_page, publication.next_page = self._feeder.state.first_page, self._feeder.state.next_page
        publication.has_source_graphs = settings.publishing.source_graphs
        is_due = shelf.dumps.is_due(publication, settings.dumps.interval_days)
        self._dump = DumpWriter(shelf.dumps) if is_due else None
        self.outlet = Outlet(writer, self._feeder.changes, self._dump, settings)

    def add_guides(self, examples: list[Example], mapping_digests: Mapping[str, str]) -> None:
        """After the graph and its outline are written, and the manifest has its sources."""
        base = self._settings.base
        for template, digest in mapping_digests.items():
            mapping = f"<{base}{PROVENANCE_GRAPH}#{opaque_id(template)}>"
            self.outlet.describe(mapping, mapping_provenance(template, digest), PROVENANCE_GRAPH)
        for source in self._manifest.sources:
            label = {"rdfs:label": [terms.literal(source)]}
            self.outlet.describe(f"<{base}{source_graph(source)}>", label, PROVENANCE_GRAPH)
        samples = choose_samples(self._writer.outline, base)
        self._publication.examples = [filled(example, samples) for example in examples]
        for example in self._publication.examples:
            self.outlet.describe(
                f"<{base}{EXAMPLES_GRAPH}#{example.name}>", as_executable(example, base), EXAMPLES_GRAPH
            )
        self._writer.load_pending()

    def write_feed(self, registry: Registry) -> None:
        now = self._manifest.built_at.isoformat().replace("+00:00", "Z")
        subjects = self._feeder.write_pages(registry, self.outlet.open_sources, now)
        self._publication.next_page = self._feeder.state.next_page
        self._publication.subjects = len(subjects)
        self._publication.sitemaps = write_sitemaps(self._writer.path, subjects.values(), self._settings.base)
        self._publication.linksets = self.outlet.links.linksets()

    def save(self) -> None:
        """Inside the write transaction that saves the URIs."""
        self._feeder.save()

    def release(self, progress: Progress) -> None:
        """After that transaction, so that no dump leads to a page that the ledger does not know."""
        if self._dump and self._feeder.has_begun:
            self._dump.publish(self._manifest, self._settings.dumps.keep)
        if cause := self._feeder.restart_cause:
            progress.note(f"earlier dumps and pages of the change feed are no longer served: {cause}")
        for pattern in self._withholding.idle_patterns(self._manifest.sources):
            progress.note(f"publishing.licensed_sources names {pattern!r}, but no source has such a name")

    def close(self) -> None:
        self._feeder.changes.close()
        if self._dump:
            self._dump.close()
