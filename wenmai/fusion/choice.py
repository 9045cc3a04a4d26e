"""Choosing among values: the identifier's own authority, then the majority, then the more precise."""

from collections import Counter
from dataclasses import dataclass, replace

from wenmai import terms
from wenmai.model import Model
from wenmai.values.text import folded
from wenmai.vocabulary import AUTHORSHIP, DATASET, KEYWORD, PREFIXES, name_property, nt

Values = dict[str, list[str]]
"""N-Triples objects by property."""

_FABIO = f"<{PREFIXES['fabio']}"
_DATES = tuple(f"^^{nt(f'xsd:{name}')}" for name in ("date", "gYearMonth", "gYear"))
_NAME_PARTS = ("foaf:givenName", "foaf:familyName")
_FOLLOWERS = {"dcterms:issued": ("wm:year",), "foaf:name": _NAME_PARTS}


@dataclass(slots=True)
class Account:
    """What some records say, alike, about an entity."""

    values: Values
    leads: bool
    votes: int = 1


def fuse(cls: str, accounts: list[Account], model: Model) -> Values:
    naming = name_property(cls)
    fused: Values = {}
    for account in accounts:
        for prop, values in account.values.items():
            fused[prop] = list(dict.fromkeys(fused[prop] + values)) if prop in fused else values
    names = fused.get(naming, [])
    for prop, values in fused.items():
        if len(values) > 1:
            shape = model.shape(cls, prop)
            if shape.single:
                fused[prop] = _ranked(prop, accounts)[:1]
            elif shape.one_per_language:
                fused[prop] = _one_per_language(_ranked(prop, accounts))
            elif prop == "rdf:type":
                genres = [value for value in _ranked(prop, accounts) if value.startswith(_FABIO)]
                fused[prop] = [value for value in values if value not in genres[1:]]
    if cls == DATASET and "rdf:type" in fused:
        fused["rdf:type"] = [value for value in fused["rdf:type"] if not value.startswith(_FABIO)]
    if issued := fused.get("dcterms:issued"):
        fused["wm:year"] = [terms.integer(int(terms.lexical(issued[0])[:4]))]
    if len(names) > 1 and not fused.keys().isdisjoint(_NAME_PARTS):
        _take_parts_of_chosen_name(fused, accounts)
    _label(cls, fused, names)
    return fused


def overridden(accounts: list[Account], overrides: Values) -> list[Account]:
    """The accounts with a curator's values in place of the records'. No values at all hide a property."""
    hidden = {*overrides, *(follower for prop in overrides for follower in _FOLLOWERS.get(prop, ()))}
    kept = [replace(a, values={p: values for p, values in a.values.items() if p not in hidden}) for a in accounts]
    return [*kept, Account({prop: values for prop, values in overrides.items() if values}, leads=True)]


def _ranked(prop: str, accounts: list[Account]) -> list[str]:
    """Best first, whatever the order of the accounts."""
    votes: Counter[str] = Counter()
    standing: dict[str, tuple[bool, int]] = {}
    for account in accounts:
        for place, value in enumerate(account.values.get(prop, ())):
            votes[value] += account.votes
            standing[value] = max(standing.get(value, (False, -place)), (account.leads, -place))
    texts = {value: terms.lexical(value) for value in votes}
    meanings = {value: folded(text) for value, text in texts.items()}
    support: Counter[str] = Counter()
    for value, count in votes.items():
        support[meanings[value]] += count

    def merit(value: str) -> tuple[object, ...]:
        agreeing = support[meanings[value]]
        if value.endswith(_DATES):
            # Whoever says 2014 does not disagree with 2014-02-11.
            agreeing = sum(count for other, count in votes.items() if texts[value].startswith(texts[other]))
        leads, place = standing[value]
        text = texts[value]
        return (
            leads,
            agreeing,
            place,
            not text.isupper(),
            votes[value],
            len(text),
            not text.isascii(),
            len(value),
            value,
        )

    return sorted(votes, key=merit, reverse=True)


def _one_per_language(ranked: list[str]) -> list[str]:
    """An untagged value may be in any language, so it stands alone or not at all."""
    text = terms.lexical(ranked[0])
    best = next((value for value in ranked if terms.language_of(value) and terms.lexical(value) == text), ranked[0])
    chosen = {terms.language_of(best): best}
    for value in ranked if "" not in chosen else ():
        if language := terms.language_of(value):
            chosen.setdefault(language, value)
    return list(chosen.values())


def _take_parts_of_chosen_name(fused: Values, accounts: list[Account]) -> None:
    spelling = [account for account in accounts if account.values.get("foaf:name") == fused["foaf:name"]]
    for prop in _NAME_PARTS:
        fused[prop] = _ranked(prop, spelling)[:1]


def _label(cls: str, fused: Values, names: list[str]) -> None:
    if not names:
        return
    label = fused[name_property(cls)][0]
    others = [
        *fused.get("rdfs:label", ()),
        *fused.get("skos:altLabel", ()),
        *(names if cls != AUTHORSHIP else ()),
    ]
    fused["rdfs:label"] = [label]
    if cls == KEYWORD:
        fused["skos:prefLabel"] = [label]
    if others and others != [label]:
        distinct = {folded(terms.lexical(name)): name for name in sorted(others)}
        distinct.pop(folded(terms.lexical(label)), None)
        fused["skos:altLabel"] = list(distinct.values())
