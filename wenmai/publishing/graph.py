"""Writing the merged graph, its provenance and its alignment evidence into a snapshot."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from wenmai import terms
from wenmai.alignment.anchors import record_label
from wenmai.alignment.entities import Alignment, Entity
from wenmai.claims import Problem
from wenmai.extraction.nodes import extraction_nodes
from wenmai.fusion.choice import Values
from wenmai.fusion.derived import Derived
from wenmai.fusion.descriptions import Describer
from wenmai.ledger.records import StoredRecord
from wenmai.model import Model
from wenmai.progress import Progress
from wenmai.publishing.evidence import Evidence
from wenmai.publishing.observers import Observer
from wenmai.publishing.outlet import Outlet
from wenmai.publishing.writer import SnapshotWriter
from wenmai.settings import Settings
from wenmai.values.identifiers import SCHEMES, scheme_of
from wenmai.vocabulary import ALIGNMENT_GRAPH, RECORD, nt


class GraphWriter:
    def __init__(
        self,
        writer: SnapshotWriter,
        outlet: Outlet,
        alignment: Alignment,
        records: Sequence[StoredRecord],
        record_paths: Mapping[int, str],
        model: Model,
        settings: Settings,
        observers: Sequence[Observer],
    ) -> None:
        self._writer = writer
        self._outlet = outlet
        self._alignment = alignment
        self._records = records
        self._record_paths = record_paths
        self._base = settings.base
        self._describer = Describer(alignment, record_paths, model, settings.base)
        self._derived = Derived(settings.graph, settings.base)
        self._observers = observers
        self.counts: Counter[str] = Counter()
        """Of what was written, by class."""

    def write(self, packed_claims: Callable[[StoredRecord], bytes], progress: Progress) -> list[tuple[int, Problem]]:
        """Returns the links that had to be dropped, with their record's number."""
        subjects = {n: self._describer.iri(self._alignment.mentions.of_record[n][0]) for n in self._record_paths}
        # The records of one work follow each other, so that it is soon complete.
        order = sorted(subjects, key=subjects.__getitem__)
        for number in progress.over("Fusing", order, len(order)):
            record = self._records[number]
            claims = self._outlet.add_record(record, self._record_paths[number], packed_claims(record))
            self._describe_record(number, subjects[number])
            self._describe_entities(self._describer.read(number, record.source, claims))
        self._describe_entities(self._describer.read_out())
        progress.begin("Deriving relations")
        for subject, prop, objects in self._derived.statements():
            self._outlet.describe(subject, {prop: objects})
        for node, values in extraction_nodes(self._alignment, self._record_paths, self._base):
            self._outlet.describe(node, values)
        evidence = Evidence(self._alignment, self._record_paths, self._base)
        for link, values in evidence.links():
            self._outlet.describe(link, values, ALIGNMENT_GRAPH)
        self._writer.load_pending()
        for observer in self._observers:
            observer.finish()
        self._writer.add_mentions(evidence.mention_entries())
        self._writer.add_moved_keys(self._alignment.moved_keys)
        self._writer.add_pairs(evidence.pairs)
        self._writer.add_identifiers(
            (identifier, entity.paths[0])
            for entity in self._alignment.entities
            for identifier in entity.ids
            if scheme_of(identifier) in SCHEMES or identifier.startswith("x-")
        )
        return sorted(self._describer.problems, key=lambda found: found[0])

    def _describe_entities(self, described: Iterable[tuple[str, Entity, Values]]) -> None:
        for iri, entity, values in described:
            self._derived.observe(iri, entity.cls, values)
            for observer in self._observers:
                observer.observe(iri, entity.cls, values)
            self._outlet.describe(iri, values)
            self.counts[entity.cls] += 1

    def _describe_record(self, number: int, subject: str) -> None:
        record, iri = self._records[number], self._base + self._record_paths[number]
        values = {
            "rdf:type": [nt(RECORD)],
            "rdfs:label": [terms.literal(record_label(record))],
            "wm:source": [terms.literal(record.source)],
            "dcterms:identifier": [terms.literal(record.key)],
            "wm:template": [terms.literal(record.template)],
            "foaf:primaryTopic": [subject],
            "wm:says": [f"<{iri}#n0>"],
        }
        self._outlet.describe(f"<{iri}>", values)
        self.counts[RECORD] += 1
