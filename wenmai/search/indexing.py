"""Filling the search index while a snapshot is built."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from tempfile import TemporaryFile
from typing import Any, cast

import orjson
import pyoxigraph as ox

from wenmai import terms
from wenmai.fusion.choice import Values
from wenmai.inserting import Inserter
from wenmai.publishing.outline import Item
from wenmai.publishing.outlining import id_of
from wenmai.publishing.snapshot import Snapshot
from wenmai.publishing.writer import SnapshotWriter
from wenmai.search.analysis import chinese_words, name_key, prepared
from wenmai.search.engine import Catalogue, Document
from wenmai.search.tantivy_index import TantivyWriter
from wenmai.values.name_readings import read_name
from wenmai.values.scripts import HAS_HAN
from wenmai.vocabulary import AUTHOR, PREFIXES, WORKS, expand

_OTHER_NAMES = ("dcterms:title", "skos:altLabel", "wm:acronym")
_TEXTS = ("dcterms:abstract", "wm:mainText", "rdf:type")
_SUBJECT_RELATIONS = ("keyword", "dataset", "proposes", "improves", "applies")
_GENRE = f"<{PREFIXES['fabio']}"
_NAMED = "SELECT things.*, document FROM search_names CROSS JOIN things USING (id)"
_LINKED = "SELECT relation, thing FROM links WHERE work = ? AND relation NOT IN ('cites', 'version')"
_REMEMBERED_NAMES = 100_000


class Indexer:
    """A work is found by the names of what it links to too, so documents are made once the outline is complete."""

    def __init__(self, writer: SnapshotWriter) -> None:
        self._writer, self._index = writer, writer.index
        self._names = Inserter(writer.index, "INSERT INTO search_names VALUES (?, ?, ?)")
        self._former_names: dict[int, bytes] = {}
        self._renamed: list[int] = []
        self._outdated: set[str] = set()
        """Of an earlier snapshot's documents, those to replace or remove."""
        self._reweighed: list[int] = []
        # The texts wait on disk, since they can be far larger than all else that a build holds.
        self._texts = TemporaryFile(dir=writer.path)  # noqa: SIM115 (closed by `finish`)

    def forget(self, paths: Iterable[str]) -> None:
        for path in paths:
            sql = "DELETE FROM search_names WHERE id = ? RETURNING id, document"
            self._former_names.update(self._index.execute(sql, (id_of(path),)))
            self._outdated.add(path)

    def add(self, path: str, cls: str, values: Values) -> None:
        number, is_work, names = (
            id_of(path),
            cls in WORKS or "dcterms:title" in values,
            orjson.dumps(_names(cls, values)),
        )
        self._names.add((number, is_work, names))
        if self._former_names.pop(number, names) != names:
            self._renamed.append(number)
        if is_work:
            self.add_texts(path, values)

    def add_texts(self, path: str, values: Values) -> None:
        self._texts.write(orjson.dumps([path, *(values.get(prop, ()) for prop in _TEXTS)]) + b"\n")

    def reweighed(self, things: list[int]) -> None:
        self._reweighed = things if self._writer.earlier else []

    def texts_wanted(self) -> set[str]:
        """The works that are as they were but for their weight, or the name of something that they link to."""
        self._names.flush()
        sql = """SELECT path, is_work FROM things JOIN search_names USING (id) WHERE id IN (
            SELECT value FROM json_each(?) UNION SELECT work FROM json_each(?) CROSS JOIN links ON thing = value)"""
        affected = dict(self._index.execute(sql, (_listed(self._reweighed), _listed(self._renamed))))
        wanted = {path for path, is_work in affected.items() if is_work} - self._outdated
        self._outdated.update(affected)
        return wanted

    def finish(self) -> None:
        earlier = self._writer.earlier
        engine = TantivyWriter(self._writer.path, earlier.path if earlier else None)
        engine.remove(self._outdated)
        among = f"AND id IN ({_listed(map(id_of, self._outdated))[1:-1]})" if earlier else ""
        for row in self._index.execute(f"{_NAMED} WHERE NOT is_work {among}"):
            engine.add("names", _named(*row))
        named = lru_cache(_REMEMBERED_NAMES)(self._path_and_names)
        with self._texts as works:
            works.seek(0)
            for path, *texts in map(orjson.loads, works):
                linked: dict[str, list[tuple[str, list[str]]]] = {}
                for relation, thing in self._index.execute(_LINKED, (id_of(path),)):
                    linked.setdefault(relation, []).append(named(thing))
                engine.add("works", _as_work(self._document(id_of(path)), linked, *texts))
        engine.commit()

    def _document(self, thing: int) -> Document:
        return _named(*self._index.execute(f"{_NAMED} WHERE id = ?", (thing,)).fetchone())

    def _path_and_names(self, thing: int) -> tuple[str, list[str]]:
        document = self._document(thing)
        return document["path"], document["names"]


def documents_in(snapshot: Snapshot, catalogue: Catalogue) -> Iterator[Document]:
    """Those that the snapshot's own index was given, but for full texts, which it keeps nowhere."""
    rows = snapshot.outline.rows

    @lru_cache(_REMEMBERED_NAMES)
    def path_and_names(thing: int) -> tuple[str, list[str]]:
        document = _named(*rows(f"{_NAMED} WHERE id = ?", thing)[0])
        return document["path"], document["names"]

    def values(path: str, prop: str) -> list[str]:
        about = ox.NamedNode(snapshot.base + path), ox.NamedNode(expand(prop))
        return [str(quad.object) for quad in snapshot.store.quads_for_pattern(*about, None, ox.DefaultGraph())]

    sql, last = f"{_NAMED} WHERE is_work = ? AND id > ? ORDER BY id LIMIT 10000", -(2**63)
    while found := rows(sql, catalogue == "works", last):
        for row in found:
            last, document = row[0], _named(*row)
            if catalogue == "works":
                linked: dict[str, list[tuple[str, list[str]]]] = {}
                for relation, thing in rows(_LINKED, last):
                    linked.setdefault(relation, []).append(path_and_names(thing))
                document = _as_work(document, linked, *(values(document["path"], prop) for prop in _TEXTS))
            yield document


def _listed(ids: Iterable[int]) -> str:
    return orjson.dumps(list(ids)).decode()


def _names(cls: str, values: Values) -> Document:
    others = (name for prop in _OTHER_NAMES for name in values.get(prop, ()))
    names = [terms.lexical(name) for name in (values["rdfs:label"][0], *others)]
    if cls == AUTHOR:
        names += [spelt for name in names for spelt in _in_pinyin(name)]
    names = list(dict.fromkeys(names))
    return Document(
        names=list(map(prepared, names)),
        name_keys=list(map(name_key, names)),
        chinese_words=chinese_words(" ".join(names)),
    )


def _named(*row: Any) -> Document:
    item, names = Item(*row[:-1]), cast("Document", orjson.loads(row[-1]))
    document = names | Document(path=item.path, type=item.kind, weight=item.weight)
    if item.year is not None:
        document["year"] = item.year
    return document


def _as_work(
    named: Document,
    linked: dict[str, list[tuple[str, list[str]]]],
    abstracts: list[str],
    bodies: list[str],
    types: list[str],
) -> Document:
    def paths(relation: str) -> list[str]:
        return [path for path, _ in linked.get(relation, ())]

    def names(relations: Iterable[str]) -> list[str]:
        return [name for relation in relations for _, own in linked.get(relation, ()) for name in own]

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
