"""Scoring pairs of works in batches: a pure function, which any executor can run."""

from concurrent.futures import Executor

from wenmai.alignment.papers.comparison import Comparison, Venues, compare
from wenmai.alignment.papers.profile import Profile

_PAIRS_PER_BATCH = 5000

Pair = tuple[Profile, Profile, Venues]


def promising(
    pairs: list[Pair], recurring: set[str], executor: Executor | None
) -> list[tuple[Profile, Profile, Comparison]]:
    """The pairs that have anything in their favour, in the order given."""
    batches = [pairs[start : start + _PAIRS_PER_BATCH] for start in range(0, len(pairs), _PAIRS_PER_BATCH)]
    arguments = batches, [recurring] * len(batches)
    scored = executor.map(score_batch, *arguments) if executor else map(score_batch, *arguments)
    return [
        (batch[place][0], batch[place][1], found)
        for batch, results in zip(batches, scored, strict=True)
        for place, found in results
    ]


def score_batch(pairs: list[Pair], recurring: set[str]) -> list[tuple[int, Comparison]]:
    """By place, since the caller must go on with its own profiles and not with a worker's copies."""
    return [(place, found) for place, pair in enumerate(pairs) if (found := compare(*pair, recurring)).points > 0]
