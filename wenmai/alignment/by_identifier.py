"""Joining the mentions that share an identifier, unless something shows that the identifier is wrong."""

from collections import Counter, defaultdict
from itertools import chain
from typing import NamedTuple

from wenmai.alignment.clusters import Clusters
from wenmai.alignment.contradictions import consistent_people, consistent_works
from wenmai.alignment.mentions import Mentions
from wenmai.values.identifiers import EXCLUSIVE, SCHEMES, arxiv_twin, scheme_of, strength, value_of
from wenmai.vocabulary import AUTHOR, PAPER, family_of

_CHECKS = {
    PAPER: (consistent_works, "works with different titles and authors"),
    AUTHOR: (consistent_people, "people with different names"),
}


class Dispute(NamedTuple):
    """An identifier that stands on things that were kept apart."""

    identifier: str
    mentions: list[int]
    cause: str


def join_by_identifier(mentions: Mentions, clusters: Clusters) -> list[Dispute]:
    """Works through the identifiers in a fixed order, so that the order of the records does not matter."""
    sharing = _sharing(mentions)
    disputes = []
    for identifier, family in sorted(sharing, key=_in_order):
        members = sharing[identifier, family]
        scheme = scheme_of(identifier)
        vetoes = frozenset(other for other in EXCLUSIVE if strength(other) < strength(scheme))
        title = SCHEMES[scheme].title if scheme in SCHEMES else "name" if scheme == "name" else "identifier"
        clash = clusters.clash(members, vetoes, decided=False) or _known_confusion(scheme, members, mentions)
        if clash:
            cause = f"one {title} on things whose {SCHEMES[clash].title}s differ; they are kept apart"
            disputes.append(Dispute(identifier, members, cause))
            # Those with nothing else to go by could be either, but they are all the same unknown.
            parts = [[m for m in members if mentions.all[m].ids == (identifier,)]] if family not in _CHECKS else []
        elif family in _CHECKS:
            consistent, things = _CHECKS[family]
            if len(parts := consistent(members, mentions)) > 1:
                disputes.append(Dispute(identifier, members, f"one {title} on {things}; they are kept apart"))
        else:
            parts = [members]
        rule = "same-name" if scheme == "name" else "shared-identifier"
        evidence = f"{scheme}:{value_of(identifier).partition(chr(10))[0]}"
        for part in parts:
            clusters.join_all(part, rule, evidence, 0.9 if scheme == "name" else 1.0, vetoes)
    return disputes


def _sharing(mentions: Mentions) -> dict[tuple[str, str], list[int]]:
    """By identifier and family, where there are several."""
    uses = Counter(chain.from_iterable(mention.ids for mention in mentions.all))
    bearers: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, mention in enumerate(mentions.all):
        for identifier in mention.ids:
            if uses[identifier] > 1:
                bearers[identifier, family_of(mention.cls)].append(number)
    return {key: members for key, members in bearers.items() if len(members) > 1}


def _known_confusion(scheme: str, members: list[int], mentions: Mentions) -> str | None:
    """The scheme that tells apart what this one is known to run together."""
    ids = {identifier for member in members for identifier in mentions.all[member].ids}
    # OpenAlex guesses its Wikidata links, and gives Hemostasis and Hemostatics the same one.
    if scheme == "wikidata" and sum(scheme_of(identifier) == "openalex" for identifier in ids) > 1:
        return "openalex"
    # Semantic Scholar has one id for a preprint and its published version.
    if scheme == "semanticscholar" and any(scheme_of(identifier) == "arxiv" for identifier in ids):
        return "doi" if any(scheme_of(i) == "doi" and not arxiv_twin(i) for i in ids) else None
    return None


def _in_order(key: tuple[str, str]) -> tuple[int, tuple[str, str]]:
    return strength(scheme_of(key[0])), key
