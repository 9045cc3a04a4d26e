"""Selections as tantivy queries. They are built from terms, so nothing typed ever meets tantivy's query parser."""

from collections.abc import Collection, Iterable, Sequence

from tantivy import FieldType, Occur, Query

from wenmai.search.analysis import chinese_words, name_key, spellings, stems
from wenmai.search.engine import Catalogue, Selection
from wenmai.search.syntax import Wording
from wenmai.search.tantivy_index import SCHEMA

_FIELD_WEIGHTS: dict[Catalogue, dict[str, float]] = {
    "works": {"names": 2.0, "abstract": 1.0, "subjects": 0.7, "byline": 0.7, "body": 0.7},
    "names": {"names": 1.0},
}
_WHOLE_NAME_SCORE = 1000.0
_SHORTEST_MISSPELT = 5


def selecting(selection: Selection) -> Query:
    filters = [_among(facet, values) for facet, values in selection.filters]
    if selection.paths:
        filters.append(_among("path", selection.paths))
    if selection.years:
        filters.append(_any(Query.range_query(SCHEMA, "year", FieldType.Integer, *span) for span in selection.years))
    worded = _worded(selection, selection.wording) if selection.wording else Query.all_query()
    return _all([worded, *(Query.const_score_query(held, 0) for held in filters)])


def ranking(selection: Selection) -> Query:
    """The same matches as `selecting`, with better scores."""
    bonuses = _bonuses(selection.catalogue, selection.wording) if selection.wording else ()
    return Query.boolean_query([(Occur.Must, selecting(selection)), *((Occur.Should, bonus) for bonus in bonuses)])


def completing(text: str, types: Collection[str]) -> Query:
    """A name that starts with the text leads one that has it inside, and that leads one with its words apart."""
    words = spellings(text)
    if not words:
        return Query.empty_query()
    key, begun = " ".join(words), _beginning("spellings", words[-1])
    must = [*(_phrase("spellings", [word]) for word in words[:-1]), begun, *([_among("type", types)] if types else ())]
    bonuses = [_beginning("name_keys", key), _phrase("name_keys", [key]), _phrase("spellings", words)]
    return Query.boolean_query(
        [
            (Occur.Must, Query.const_score_query(_all(must), 1)),
            *((Occur.Should, Query.const_score_query(bonus, 0.7)) for bonus in bonuses),
        ]
    )


def abbreviating(beginnings: Sequence[str], kind: str) -> Query:
    """Whole words lead."""
    words = [_any([_beginning("spellings", word), _phrase("spellings", [word])]) for word in beginnings]
    return _all([*words, _among("type", [kind])])


def _worded(selection: Selection, wording: Wording) -> Query:
    def anywhere(phrase: str, misspelt: bool = False) -> Query:
        words = stems(phrase)
        weights = _FIELD_WEIGHTS[selection.catalogue]
        choices = [Query.boost_query(_phrase(field, words), weight) for field, weight in weights.items()]
        if misspelt and len(words) == 1 and len(phrase) >= _SHORTEST_MISSPELT and phrase.isalpha():
            choices.append(Query.fuzzy_term_query(SCHEMA, "spellings", name_key(phrase)))
            choices += [Query.fuzzy_term_query(SCHEMA, field, words[0]) for field in weights]
        return _any(choices)

    groups = [_any(anywhere(phrase, selection.match != "all") for phrase in group) for group in wording.required]
    enough = _any(groups, at_least=(len(groups) + 1) // 2) if selection.match == "most" else _all(groups)
    excluded = [(Occur.MustNot, anywhere(phrase)) for phrase in wording.excluded]
    # A pasted title finds its work even if part of it reads as an operator, as in "The -308 polymorphism".
    named = Query.const_score_query(_phrase("name_keys", [name_key(wording.whole)]), _WHOLE_NAME_SCORE)
    return _any([Query.boolean_query([(Occur.Must, enough), *excluded]), named])


def _bonuses(catalogue: Catalogue, wording: Wording) -> Iterable[Query]:
    if wording.is_plain and len(wording.required) + len(wording.optional) > 1:
        yield _phrase("names", stems(wording.whole))
        if catalogue == "works":
            yield Query.boost_query(_phrase("abstract", stems(wording.whole)), 0.5)
    for word in wording.optional:
        yield _phrase("names", stems(word))
    for phrase in (phrase for group in wording.required for phrase in group):
        # The word as it was typed leads others of its stem: university before universal.
        yield Query.boost_query(_phrase("spellings", spellings(phrase)), 0.3)
        yield from (_phrase("chinese_words", [word]) for word in chinese_words(phrase))


def _phrase(field: str, words: Sequence[str]) -> Query:
    if len(words) > 1:
        return Query.phrase_query(SCHEMA, field, list(words))
    return Query.term_query(SCHEMA, field, words[0], "freq") if words else Query.empty_query()


def _beginning(field: str, prefix: str) -> Query:
    return Query.fuzzy_term_query(SCHEMA, field, prefix, distance=0, prefix=True)


def _among(field: str, values: Iterable[str]) -> Query:
    return _any(Query.term_query(SCHEMA, field, value, "basic") for value in values)


def _all(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: Iterable[Query], at_least: int = 1) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries], at_least)
