"""One build: map and validate, align, give URIs, fuse, check, and switch."""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from wenmai.alignment.anchors import assign_uris
from wenmai.alignment.mentions import Mentions
from wenmai.alignment.pipeline import Guidance, align
from wenmai.building.accounting import Accounts
from wenmai.building.claim_cache import ClaimCache
from wenmai.building.collector import collector_paused
from wenmai.building.mapper import Mapper, code_digest
from wenmai.claims import Claims
from wenmai.extraction.nodes import name_extractions
from wenmai.extraction.supplement import Supplement
from wenmai.extraction.toolkit import Toolkit
from wenmai.ledger.database import revision, transaction
from wenmai.ledger.decisions import standing_decisions
from wenmai.ledger.inbox import filings
from wenmai.ledger.records import StoredRecord, all_records, body_of, reading_notices
from wenmai.ledger.registry import Registry
from wenmai.ledger.table_statements import accepted_statements
from wenmai.mapping.catalog import Catalog
from wenmai.progress import Progress
from wenmai.publishing.checks import check_graph
from wenmai.publishing.dumping import dump_if_due
from wenmai.publishing.edition import Edition
from wenmai.publishing.examples import read_examples
from wenmai.publishing.graph import GraphWriter
from wenmai.publishing.observers import Observer
from wenmai.publishing.outlining import Outliner
from wenmai.publishing.shelf import Shelf
from wenmai.publishing.snapshot import Manifest
from wenmai.publishing.writer import SnapshotWriter
from wenmai.search.indexing import Indexer
from wenmai.settings import Settings
from wenmai.vocabulary import kind_of


@dataclass(frozen=True)
class Built:
    manifest: Manifest
    changed: bool
    """False if the live snapshot was up to date, and stays."""
    mapped: int = 0
    """The records that were mapped anew."""


@dataclass
class Build:
    """Runs under the build lock."""

    ledger: sqlite3.Connection
    catalog: Catalog
    toolkit: Toolkit
    settings: Settings
    guidance: Guidance
    shelf: Shelf
    derived: Path
    progress: Progress
    cluster: Executor | None = None

    def run(self, *, full: bool) -> Built:
        live = self.shelf.usable()
        supplement = Supplement(self.ledger, self.settings, self.catalog.model, self.toolkit)
        with closing(ClaimCache(self.derived, discard=full)) as claims:
            if supplement.asks:
                supplement.ask(self._claims_of_all(claims), self.progress)
            with closing(self._mapper(claims)) as mapper, transaction(self.ledger, write=False):
                manifest = self._manifest(live.manifest if live else None, mapper)
                if live and not full and live.manifest.fingerprint == manifest.fingerprint:
                    dump_if_due(live, self.shelf.dumps, self.settings.dumps)
                    return Built(live.manifest, changed=False)
                records = all_records(self.ledger)
                self.guidance = replace(
                    self.guidance,
                    decisions=standing_decisions(self.ledger),
                    filings=filings(self.ledger),
                    tabled=accepted_statements(self.ledger),
                )
                accounts = Accounts(reading_notices(self.ledger))
                self._map_missing(records, mapper)
            keys = {record: mapper.key(record.hash, record.template) for record in records}
            path = self.shelf.next_path()
            try:
                with (
                    closing(SnapshotWriter(path)) as writer,
                    closing(Edition(self.ledger, self.shelf, writer, manifest, self.settings)) as edition,
                    collector_paused(),
                ):
                    self._publish(keys, claims, supplement, accounts, writer, edition, manifest)
            except BaseException:
                shutil.rmtree(path, ignore_errors=True)
                raise
            self.shelf.switch_to(path)
            claims.keep_only(keys.values())
        return Built(manifest, changed=True, mapped=mapper.mapped)

    def _mapper(self, claims: ClaimCache) -> Mapper:
        return Mapper(claims, self.catalog, self.toolkit, self.cluster)

    def _manifest(self, live: Manifest | None, mapper: Mapper) -> Manifest:
        templates = sorted(row[0] for row in self.ledger.execute("SELECT DISTINCT template FROM records"))
        rules = [mapper.rules_digest(template) for template in templates]
        state = (
            revision(self.ledger),
            rules,
            self.catalog.model.digest,
            self.settings.base,
            self.settings.graph,
            self.settings.scaling.copies,
            self.settings.publishing.licensed_sources,
            self.settings.publishing.source_graphs,
            read_examples(self.derived.parent),
            self.guidance,
        )
        built_at = datetime.now(UTC).replace(microsecond=0)
        # HTTP dates count in seconds, and two snapshots must not share one.
        if live and built_at <= live.built_at:
            built_at = live.built_at + timedelta(seconds=1)
        fingerprint = hashlib.sha256(repr((state, code_digest())).encode()).hexdigest()
        return Manifest(self.settings.base, built_at, fingerprint, state[0])

    def _map_missing(self, records: list[StoredRecord], mapper: Mapper) -> None:
        missing = [record for record in records if mapper.lacks(record.hash, record.template)]
        for record in self.progress.over("Mapping and validating", missing, len(missing)):
            mapper.put(record.hash, record.template, body_of(self.ledger, record))
        mapper.finish()

    def _claims_of_all(self, claims: ClaimCache) -> Iterator[tuple[StoredRecord, Claims]]:
        with closing(self._mapper(claims)) as mapper, transaction(self.ledger, write=False):
            self._map_missing(records := all_records(self.ledger), mapper)
        return ((record, Claims.unpack(claims.claims(mapper.key(record.hash, record.template)))) for record in records)

    def _publish(
        self,
        keys: dict[StoredRecord, bytes],
        claims: ClaimCache,
        supplement: Supplement,
        accounts: Accounts,
        writer: SnapshotWriter,
        edition: Edition,
        manifest: Manifest,
    ) -> None:
        mentions = Mentions()
        standing = []
        for record, key in self.progress.over("Aligning", keys.items(), len(keys)):
            accounts.add_record(record, notes := claims.notes(key))
            if notes.stands:
                standing.append(record)
                said = Claims.unpack(claims.claims(key))
                mentions.add_record(
                    record.source, said, record.key, supplement.applied_to(notes.extracted, record, said)
                )
        supplement.queue_doubts()
        alignment = align(mentions, self.guidance, self.cluster)
        accounts.add_alignment(alignment, standing)

        self.progress.begin("Assigning URIs")
        registry = Registry(self.ledger)
        record_paths = assign_uris(alignment, standing, registry)
        name_extractions(alignment, registry)
        model = self.catalog.model
        outliner = Outliner(writer, self.settings.base)
        observers: list[Observer] = [outliner, Indexer(writer, outliner, self.settings.base)]
        graph = GraphWriter(writer, edition.outlet, alignment, standing, record_paths, model, self.settings, observers)
        for number, problem in graph.write(lambda record: claims.claims(keys[record]), self.progress):
            accounts.add_problem(standing[number], problem)

        self.progress.begin("Indexing and checking")
        manifest.sources = dict(sorted(accounts.sources.items()))
        mapping_digests = {record.template: self.catalog[record.template].digest for record in standing}
        edition.add_guides(read_examples(self.derived.parent), mapping_digests)
        edition.write_feed(registry)
        writer.add_uris(registry.entries())
        writer.add_findings(accounts.findings)
        writer.add_unread((template, name, count) for (template, name), count in accounts.unread.items())
        manifest.triples = check_graph(writer.loaded_store(), graph.counts, manifest.publication)
        manifest.entities = {kind_of(cls): count for cls, count in sorted(graph.counts.items())}
        # Before the switch, so that no URI is ever served that the ledger does not know.
        with transaction(self.ledger, write=True):
            registry.save()
            edition.save()
        edition.release(self.progress)
        writer.seal(manifest, model.ontology_text, model.shapes_text)
