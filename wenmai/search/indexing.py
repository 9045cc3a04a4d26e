"""Filling the search index while a snapshot is built."""

from collections import defaultdict
from collections.abc import Iterable
from tempfile import TemporaryFile

import orjson

from wenmai import terms
from wenmai.fusion.choice import Values
from wenmai.publishing.outline import Item
from wenmai.publishing.outlining import Outliner
from wenmai.publishing.writer import SnapshotWriter
from wenmai.search.analysis import chinese_words, name_key, prepared
from wenmai.search.engine import Document
from wenmai.search.tantivy_index import TantivyWriter
from wenmai.values.name_readings import read_name
from wenmai.values.scripts import HAS_HAN
from wenmai.vocabulary import AUTHORSHIP, CITATION, PREFIXES, WORKS

_OTHER_NAMES = ("dcterms:title", "skos:altLabel", "wm:acronym")
_TEXTS = ("dcterms:abstract", "wm:mainText", "rdf:type")
_SUBJECT_RELATIONS = ("keyword", "dataset", "proposes", "improves", "applies")
_GENRE = f"<{PREFIXES['fabio']}"


class Indexer:
    """An observer, to come after the outliner: a work is found by the names of what it links to, too."""

    def __init__(self, writer: SnapshotWriter, outliner: Outliner, base: str) -> None:
        self._writer = writer
        self._outliner = outliner
        self._path_start = len(base) + 1
        self._other_names: dict[str, list[str]] = {}
        # The texts wait on disk, since they can be far larger than all else that a build holds.
        self._works = TemporaryFile(dir=writer.path)  # noqa: SIM115 (closed by `_index`)

    def observe(self, iri: str, cls: str, values: Values) -> None:
        if cls in (AUTHORSHIP, CITATION):
            return
        path = iri[self._path_start : -1]
        if names := [name for prop in _OTHER_NAMES for name in values.get(prop, ())]:
            self._other_names[path] = names
        if cls in WORKS or "dcterms:title" in values:
            self._works.write(orjson.dumps([path, *(values.get(prop, ()) for prop in _TEXTS)]) + b"\n")

    def finish(self) -> None:
        self._writer.meanwhile(self._index)

    def _index(self) -> None:
        items = {item.id: item for item in self._outliner.items}
        documents = {item.path: self._named(item) for item in items.values()}
        linked: dict[str, dict[str, list[Document]]] = defaultdict(lambda: defaultdict(list))
        for work, relation, thing, _ in self._outliner.links:
            linked[items[work].path][relation].append(documents[items[thing].path])
        engine = TantivyWriter(self._writer.path)
        with self._works as works:
            works.seek(0)
            for path, *texts in map(orjson.loads, works):
                engine.add("works", _as_work(documents.pop(path), linked.pop(path, {}), *texts))
        for document in documents.values():
            engine.add("names", document)
        engine.commit()

    def _named(self, item: Item) -> Document:
        names = [item.label, *map(terms.lexical, self._other_names.get(item.path, ()))]
        if item.kind == "author":
            names += [spelt for name in names for spelt in _in_pinyin(name)]
        names = list(dict.fromkeys(names))
        document = Document(
            path=item.path,
            type=item.kind,
            weight=item.weight,
            names=list(map(prepared, names)),
            name_keys=list(map(name_key, names)),
            chinese_words=chinese_words(" ".join(names)),
        )
        if item.year is not None:
            document["year"] = item.year
        return document


def _as_work(
    named: Document, linked: dict[str, list[Document]], abstracts: list[str], bodies: list[str], types: list[str]
) -> Document:
    def paths(relation: str) -> list[str]:
        return [thing["path"] for thing in linked.get(relation, ())]

    def names(relations: Iterable[str]) -> list[str]:
        return [name for relation in relations for thing in linked.get(relation, ()) for name in thing["names"]]

    abstracts = list(map(terms.lexical, abstracts))
    return named | Document(
        abstract=list(map(prepared, abstracts)),
        body=[prepared(terms.lexical(body)) for body in bodies],
        subjects=names(_SUBJECT_RELATIONS),
        byline=[*names(("author", "venue")), str(named.get("year", ""))],
        chinese_words=named["chinese_words"] + chinese_words(" ".join(abstracts)),
        genre=[name[len(_GENRE) : -1] for name in types if name.startswith(_GENRE) and name != f"{_GENRE}Expression>"],
        venue=paths("venue"),
        institution=paths("institution"),
        author=paths("author"),
        keyword=paths("keyword"),
    )


def _in_pinyin(name: str) -> list[str]:
    """Wang Xiaoming and Xiaoming Wang, for 王小明."""
    readings = read_name(name).readings if not name.isascii() and HAS_HAN.search(name) else ()
    parts = [(reading.family, "".join(reading.given)) for reading in readings]
    return [" ".join(order) for part in parts for order in (part, part[::-1])]
