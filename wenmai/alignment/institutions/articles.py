"""Joining an encyclopedia's article on an institution with a known one, by all its names and its home page."""

from collections import Counter, defaultdict

from wenmai.alignment.clusters import Clusters, Link
from wenmai.alignment.encyclopedias.articles import article_of
from wenmai.alignment.institutions.affiliation import Affiliation
from wenmai.alignment.institutions.directory import Directory, Organisation
from wenmai.alignment.institutions.known import organisations
from wenmai.alignment.institutions.match import Match
from wenmai.alignment.institutions.matcher import match
from wenmai.alignment.institutions.places import agree
from wenmai.values.codes import bare_address
from wenmai.values.wiki_pages import encyclopedia_of

Groups = dict[int, list[int]]

_RULE = "institution-article"


def join_articles(named: Groups, identified: Groups, clusters: Clusters, directory: Directory) -> set[int]:
    """Returns the clusters that are settled: joined, or not to be joined on their name alone."""
    said = clusters.mentions
    articles = {c: pages for c, members in named.items() if (pages := _articles(members, clusters))}
    if not articles:
        return set()
    at_home: dict[str, set[int]] = defaultdict(set)
    for cluster, members in identified.items():
        for page in _home_pages(members, clusters):
            at_home[page].add(cluster)
    subjects = [one for one in organisations({c: named[c] for c in articles}, clusters) if one.names]
    bearers = Counter(_namesake_key(one, article) for one in subjects for article in articles[one.number])
    settled = set()
    for one in subjects:
        housemates = {c for page in _home_pages(named[one.number], clusters) for c in at_home.get(page, ())}
        has_namesake = any(bearers[_namesake_key(one, article)] > 1 for article in articles[one.number])
        accepted, possible = _matches(one, directory)
        confirmed = {number: found for number, found in possible.items() if number in housemates}
        if len(chosen := confirmed or ({} if has_namesake else accepted)) == 1:
            ((number, found),) = chosen.items()
            evidence = found.evidence + (", with the same home page" if confirmed else "")
            if clusters.join(Link(one.number, number, _RULE, evidence, 0.99 if confirmed else found.score)):
                settled.add(one.number)
                continue
        for number in sorted(housemates | chosen.keys() | accepted.keys())[:3]:
            evidence = f"“{one.names[0]}” and “{said[number].name}” have a name or a home page in common"
            clusters.doubts.append(Link(one.number, number, _RULE, evidence, 0.6))
        if has_namesake:
            settled.add(one.number)
    return settled


def _matches(one: Organisation, directory: Directory) -> tuple[dict[int, Match], dict[int, Match]]:
    """What its title surely names or else, in its country, its other names do; and all that any name may mean."""
    by_title: dict[int, Match] = {}
    by_other_names: dict[int, Match] = {}
    possible: dict[int, Match] = {}
    for rank, name in enumerate(one.names):
        affiliation = Affiliation(name, directory, one.country, one.cities)
        accepted, tied, weak = match(affiliation, directory)
        for found in (m for m in accepted + tied + weak if affiliation.is_only(m.first, m.last, m.printed)):
            known = found.organisation
            possible.setdefault(known.number, found)
            is_there = agree(one.country, known.country) if one.country else bool({*one.cities} & {*known.cities})
            if found in accepted and (is_there or not rank):
                (by_other_names if rank else by_title).setdefault(known.number, found)
    return by_title or by_other_names, possible


def _articles(members: list[int], clusters: Clusters) -> set[str]:
    return {article for member in members if (article := article_of(clusters.mentions[member]))}


def _home_pages(members: list[int], clusters: Clusters) -> set[str]:
    return {bare_address(url) for member in members for url in clusters.mentions[member].texts("foaf:homepage")}


def _namesake_key(one: Organisation, article: str) -> tuple[str, str, str]:
    return encyclopedia_of(article), one.names[0], one.country
