"""Keyphrases, dataset mentions, proposed methods and citation intent, against public labelled sets.

python benchmarks/extraction/accuracy.py BENCHMARKS_FOLDER [--develop] [--only TASK]

Without --develop it scores only texts that the rules were not written on.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from labelled import Row, bare, dictionary_without, f1, is_for_development, rows_of, scores

from wenmai.extraction.dictionary import Dictionary
from wenmai.extraction.document import Document
from wenmai.extraction.finds import ABSTRACT, EXTENDS, PROPOSES, TITLE, USES_METHOD_IN
from wenmai.extraction.intents import intent_of
from wenmai.extraction.keyphrases import keyphrases
from wenmai.extraction.spotting import spot_names
from wenmai.extraction.usage import usage_in
from wenmai.search.analysis import stems
from wenmai.vocabulary import DATASET

Counts = tuple[int, int, int]


def counted(pairs: list[tuple[set[str], set[str]]]) -> Counts:
    """Right, found and wanted, over pairs of found and wanted."""
    return sum(len(a & b) for a, b in pairs), sum(len(a) for a, _ in pairs), sum(len(b) for _, b in pairs)


def phrases_of(title: str, abstract: str, count: int) -> list[str]:
    return [find.name for find in keyphrases(Document([(TITLE, title), (ABSTRACT, abstract)]), count)]


def inspec(folder: Path, develop: bool) -> Iterator[str]:
    def stemmed(phrases: list[str]) -> set[str]:
        return {" ".join(stems(phrase)) for phrase in phrases}

    rows = [
        r for r in rows_of(folder / "keyphrases-inspec/test.jsonl.gz") if is_for_development(str(r["id"]), 3) == develop
    ]
    for count in (5, 10):
        pairs = [(stemmed(phrases_of(r["title"], r["abstract"], count)), stemmed(r["keyphrases"])) for r in rows]
        yield f"{len(rows)} abstracts, first {count}: {scores(*counted(pairs))}"


def csl(folder: Path, develop: bool) -> Iterator[str]:
    import jieba.analyse

    def ours(text: str, count: int) -> list[str]:
        abstract, title = re.split(r"(?<=[。.!?！？])(?=[^。.!?！？]*$)|$", text, maxsplit=1)
        return phrases_of(title, abstract, count)

    rows = [r for r in rows_of(folder / "keyphrases-csl/dev.jsonl.gz") if is_for_development(r["text"], 3) == develop]
    for count in (5, 10):
        results = [
            counted(
                [(set(map(str.lower, extract(r["text"], count))), set(map(str.lower, r["keyphrases"]))) for r in rows]
            )
            for extract in (ours, jieba.analyse.extract_tags)
        ]
        yield f"{len(rows)} papers, first {count}: {scores(*results[0])}"
        yield f"  jieba's TF-IDF: {scores(*results[1])}; ours is {f1(*results[0]) / f1(*results[1]):.2f} times that"


def as_printed(tokens: str) -> str:
    """SciER has spaces between digits and around punctuation, as in "CIFAR - 1 0 ,"."""
    text = re.sub(r"(?<=\d) (?=\d)|(?<=\d) (?=\. \d)|(?<=\d \.) (?=\d)| (?=[-/] )|(?<= [-/]) ", "", tokens)
    return re.sub(r" (?=[,.;:)\]%]|'s)|(?<=[(\[]) ", "", text)


def dataset_pairs(rows: list[Row], dictionary: Dictionary) -> Iterator[tuple[str, set[str], set[str]]]:
    """Each sentence with the names found and wanted. Ten sentences are read together, as an abstract's are."""
    papers = defaultdict(list)
    for row in rows:
        papers[row["doc_id"]].append(row)
    for group in (paper[start : start + 10] for paper in papers.values() for start in range(0, len(paper), 10)):
        texts = [as_printed(row["sentence"]) for row in group]
        document, found = Document((ABSTRACT, text) for text in texts), defaultdict(set)
        for name in spot_names(document, dictionary):
            if name.kind == DATASET:
                # A long form with its acronym is two mentions in the labels.
                forms = document.text[name.start : name.end].rstrip(")").split("(")
                found[document.text.count("\n", 0, name.start)].update(map(bare, forms))
        for number, row in enumerate(group):
            yield texts[number], found[number], {bare(name) for name, kind in row["ner"] if kind == "Dataset"}


def scier(folder: Path, develop: bool) -> Iterator[str]:
    rows = rows_of(folder / ("scier/train.jsonl.gz" if develop else "scier/dev.jsonl"))
    labelled = {name for row in rows for name, kind in row["ner"] if kind == "Dataset"}
    for title, left_out in (("without its names in the dictionary", labelled), ("as shipped", set())):
        pairs = [pair[1:] for pair in dataset_pairs(rows, dictionary_without(left_out))]
        yield f"{len(rows)} sentences, {title}: {scores(*counted(pairs))}"


def titles_with_methods(folder: Path, develop: bool) -> dict[str, set[str]]:
    titles = defaultdict(set)
    for row in rows_of(folder / "paperswithcode/methods.jsonl.gz"):
        if row["paper_title"] and is_for_development(row["paper_title"], 2) == develop:
            titles[row["paper_title"]].update(filter(None, (row["name"], row["full_name"])))
    return titles


def proposed_in(title: str, dictionary: Dictionary) -> list[tuple[str, ...]]:
    """Each method with its names."""
    finds = usage_in(Document([(TITLE, title)]), dictionary)
    return [(find.name, *find.aliases) for find in finds if find.relation == PROPOSES]


def proposes(folder: Path, develop: bool) -> Iterator[str]:
    titles = titles_with_methods(folder, develop)
    reduced, whole = dictionary_without(name for names in titles.values() for name in names), dictionary_without(())
    readers: dict[str, Callable[[str], list[tuple[str, ...]]]] = {
        "without its names in the dictionary": lambda title: proposed_in(title, reduced),
        "as shipped": lambda title: proposed_in(title, whole),
        "the title before its colon": lambda title: [(head,) for head in title.split(":")[:-1][:1]],
    }
    for how, read in readers.items():
        found = [
            bool({*map(bare, ours)} & {*map(bare, gold)}) for title, gold in titles.items() for ours in read(title)
        ]
        yield f"{len(titles)} titles, {how}: {scores(sum(found), len(found), len(titles))}"


def labelled_intents(path: Path) -> Iterator[tuple[str, str]]:
    """A context with several labels counts as its strongest. The product is not told where in it the citation is."""
    for row in rows_of(path):
        labels = set(map(str.lower, row.get("labels") or [row["label"]]))
        wanted = EXTENDS if "extends" in labels else USES_METHOD_IN if "uses" in labels else "other"
        yield re.sub("</?cite>", "", row["text"]), wanted


def intents(folder: Path, develop: bool) -> Iterator[str]:
    for name in ("acl-arc", "multicite"):
        (path,) = (folder / name).glob("train.*" if develop else "dev.*")
        pairs = [
            (role.relation if (role := intent_of(text)) else "other", gold) for text, gold in labelled_intents(path)
        ]
        classes = {c: counted([({a} & {c}, {b} & {c}) for a, b in pairs]) for c in (USES_METHOD_IN, EXTENDS, "other")}
        yield f"{name}, {len(pairs)} contexts: macro F1 {sum(f1(*counts) for counts in classes.values()) / 3:.3f}"
        yield from (f"  {label} ({counts[2]}): {scores(*counts)}" for label, counts in classes.items())


def main() -> None:
    tasks = {task.__name__: task for task in (inspec, csl, scier, proposes, intents)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--only", choices=tasks, action="append")
    arguments = parser.parse_args()
    for name in arguments.only or tasks:
        print(name, *tasks[name](arguments.folder, arguments.develop), sep="\n  ")


if __name__ == "__main__":
    main()
