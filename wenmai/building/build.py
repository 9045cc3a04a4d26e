"""One build: map and validate, align, give URIs, publish, and switch."""

import hashlib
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
from wenmai.building.claim_cache import ClaimCache, DamagedCache
from wenmai.building.collector import collector_paused
from wenmai.building.mapper import Mapper, code_digest
from wenmai.building.publisher import Aligned, Publisher
from wenmai.claims import Claims
from wenmai.extraction.nodes import name_extractions
from wenmai.extraction.supplement import Supplement
from wenmai.extraction.toolkit import Toolkit
from wenmai.fusion.descriptions import Describer
from wenmai.fusion.voices import Voices
from wenmai.inserting import scratch_database
from wenmai.ledger.database import revision, transaction
from wenmai.ledger.decisions import standing_decisions
from wenmai.ledger.inbox import filings
from wenmai.ledger.records import StoredRecord, all_records, body_of, reading_notices
from wenmai.ledger.registry import Registry
from wenmai.ledger.table_statements import accepted_statements
from wenmai.mapping.catalog import Catalog
from wenmai.progress import Progress
from wenmai.publishing.dumping import dump_if_due
from wenmai.publishing.examples import read_examples
from wenmai.publishing.shelf import Shelf
from wenmai.publishing.snapshot import Manifest
from wenmai.scaling.copying import copied_out
from wenmai.settings import Settings


@dataclass(frozen=True)
class Built:
    manifest: Manifest
    changed: bool
    """False if the live snapshot was up to date, and stays."""
    mapped: int = 0
    """The records that were mapped anew."""
    is_incremental: bool = False
    """The snapshot is the one before with a difference applied."""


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
        try:
            return self._run(full=full, remap=full)
        except DamagedCache:
            self.progress.note("the cache of mapped records is damaged, so all are mapped again")
            return self._run(full=full, remap=True)

    def _run(self, *, full: bool, remap: bool) -> Built:
        live = self.shelf.usable()
        supplement = Supplement(self.ledger, self.settings, self.catalog.model, self.toolkit)
        with closing(ClaimCache(self.derived, discard=remap)) as claims:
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
            with scratch_database(self.derived / "scratch.sqlite") as scratch, collector_paused():
                examples = read_examples(self.derived.parent)
                publisher = Publisher(
                    self.ledger,
                    scratch,
                    self.catalog,
                    self.settings,
                    examples,
                    claims.claims,
                    self.shelf,
                    self.progress,
                )
                path, is_incremental = publisher.publish(
                    self._align(keys, claims, supplement, accounts, Registry(self.ledger, scratch)),
                    manifest,
                    None if full else live,
                )
            with copied_out(path, self.settings.scaling, self.progress):
                self.shelf.switch_to(path)
            claims.keep_only(keys.values())
        if is_incremental and (published := self.shelf.current()):
            dump_if_due(published, self.shelf.dumps, self.settings.dumps)
        return Built(manifest, changed=True, mapped=mapper.mapped, is_incremental=is_incremental)

    def _mapper(self, claims: ClaimCache) -> Mapper:
        return Mapper(claims, self.catalog, self.toolkit, self.cluster)

    def _manifest(self, live: Manifest | None, mapper: Mapper) -> Manifest:
        templates = sorted(row[0] for row in self.ledger.execute("SELECT DISTINCT template FROM records"))
        rules = [mapper.rules_digest(template) for template in templates]
        frame = (
            code_digest(),
            self.catalog.model.digest,
            self.settings.base,
            self.settings.graph,
            self.settings.publishing.licensed_sources,
            self.settings.publishing.source_graphs,
        )
        state = (
            revision(self.ledger),
            rules,
            self.settings.scaling.copies,
            read_examples(self.derived.parent),
            self.guidance,
        )
        built_at = datetime.now(UTC).replace(microsecond=0)
        # HTTP dates count in seconds, and two snapshots must not share one.
        if live and built_at <= live.built_at:
            built_at = live.built_at + timedelta(seconds=1)
        return Manifest(self.settings.base, built_at, _digest(state, frame), state[0], frame=_digest(frame))

    def _map_missing(self, records: list[StoredRecord], mapper: Mapper) -> None:
        missing = [record for record in records if mapper.lacks(record.hash, record.template)]
        for record in self.progress.over("Mapping and validating", missing, len(missing)):
            mapper.put(record.hash, record.template, body_of(self.ledger, record))
        mapper.finish()

    def _claims_of_all(self, claims: ClaimCache) -> Iterator[tuple[StoredRecord, Claims]]:
        with closing(self._mapper(claims)) as mapper, transaction(self.ledger, write=False):
            self._map_missing(records := all_records(self.ledger), mapper)
        return ((record, Claims.unpack(claims.claims(mapper.key(record.hash, record.template)))) for record in records)

    def _align(
        self,
        keys: dict[StoredRecord, bytes],
        claims: ClaimCache,
        supplement: Supplement,
        accounts: Accounts,
        registry: Registry,
    ) -> Aligned:
        mentions = Mentions()
        voices = Voices(mentions)
        standing = []
        for record, key in self.progress.over("Aligning", keys.items(), len(keys)):
            packed, notes = claims.entry(key)
            accounts.add_record(record, notes)
            if notes.stands:
                standing.append(record)
                said = Claims.unpack(packed)
                extracted = supplement.applied_to(notes.extracted, record, said)
                mentions.add_record(record.source, said, record.key, extracted)
                voices.add_record(record.source, said)
        voices.close()
        supplement.queue_doubts()
        alignment = align(mentions, self.guidance, self.cluster)
        accounts.add_alignment(alignment, standing)

        self.progress.begin("Assigning URIs")
        record_paths = assign_uris(alignment, standing, registry)
        name_extractions(alignment, registry)
        describer = Describer(alignment, voices, record_paths, self.catalog.model, self.settings.base)
        return Aligned(standing, [keys[record] for record in standing], describer, registry, accounts)


def _digest(*state: object) -> str:
    return hashlib.sha256(repr(state).encode()).hexdigest()
