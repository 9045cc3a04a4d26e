"""The map of the most used keywords, tied by co-occurrence and grouped into themes."""

import math
from collections import Counter
from itertools import combinations

import networkx

from wenmai.network.links import Links
from wenmai.network.model import Network, Tie, network_of

# Frequent keywords nearly all meet somewhere; only each one's closest partners are worth a line.
_PARTNERS = 3


def overview(links: Links, limit: int) -> Network:
    uses = links.keyword_uses()
    counts = dict(uses[:limit])
    works = {keyword: set(links.works_of(keyword)) for keyword in counts}
    pairs = (
        Tie(one, "cooccurs", other, len(works[one] & works[other])) for one, other in combinations(sorted(works), 2)
    )
    cosines = {tie: tie.weight / math.sqrt(counts[tie.source] * counts[tie.target]) for tie in pairs if tie.weight}
    partners: Counter[int] = Counter()
    closest = {}
    for tie in sorted(cosines, key=cosines.__getitem__, reverse=True):
        if min(partners[tie.source], partners[tie.target]) < _PARTNERS:
            closest[tie] = cosines[tie]
            partners.update((tie.source, tie.target))
    items = links.snapshot.outline.by_id(counts)
    keywords = [items[keyword]._replace(weight=count) for keyword, count in counts.items()]
    left_out = {"keyword": len(uses) - len(counts)}
    return network_of(links.snapshot.base, keywords, closest, left_out, _themes(counts, closest))


def _themes(counts: dict[int, int], strengths: dict[Tie, float]) -> dict[int, int]:
    """Each keyword's Louvain community, numbered from 1 by use."""
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(counts)
    graph.add_weighted_edges_from((tie.source, tie.target, strength) for tie, strength in strengths.items())
    themes = networkx.community.louvain_communities(graph, seed=0)
    themes.sort(key=lambda theme: (-sum(counts[keyword] for keyword in theme), min(theme)))
    return {keyword: number for number, theme in enumerate(themes, 1) for keyword in theme}
