"""The project's institution clusters, as organisations to match against."""

from collections.abc import Iterator

from wenmai.alignment.clusters import Clusters
from wenmai.alignment.encyclopedias.articles import article_of
from wenmai.alignment.institutions.directory import Organisation
from wenmai.alignment.mentions import Mention


def is_known_by_name_only(members: list[Mention]) -> bool:
    """Or by an encyclopedia's page, which no bibliography gives."""
    ids = [identifier for mention in members for identifier in mention.ids]
    if has_a_page(members):
        return all(identifier.startswith(("wiki:", "wikidata:", "name:")) for identifier in ids)
    return all(identifier.startswith("name:") for identifier in ids)


def has_a_page(members: list[Mention]) -> bool:
    return any(identifier.startswith("wiki:") for mention in members for identifier in mention.ids)


def organisations(groups: dict[int, list[int]], clusters: Clusters) -> Iterator[Organisation]:
    for cluster, numbers in groups.items():
        members = [clusters.mentions[number] for number in numbers]
        if len(members) > 1:
            members.sort(
                key=lambda mention: (
                    not mention.authority,
                    not mention.is_subject,
                    not article_of(mention),
                    mention.name,
                )
            )
        names = [mention.name for mention in members if mention.name] + _texts(members, "skos:altLabel")
        yield Organisation(
            cluster,
            tuple(dict.fromkeys(names)),
            tuple(_texts(members, "wm:acronym")),
            tuple(_texts(members, "wm:city")),
            next(iter(_texts(members, "wm:countryCode")), "").upper(),
            tuple([clusters.find(parent) for m in members for parent in m.linked("org:subOrganizationOf")]),
            any(identifier.startswith("ror:") for mention in members for identifier in mention.ids),
        )


def _texts(members: list[Mention], prop: str) -> list[str]:
    return [text for mention in members if prop in mention.facts for text in mention.texts(prop)]
