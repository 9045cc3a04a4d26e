"""What two profiles share, as a sentence for a curator."""

from wenmai.alignment.authors.profiles import AFFILIATION, TOPIC, VENUE, Profile
from wenmai.alignment.authors.weighing import Comparison, Weighed

_NAMED = 3


def explain(one: Profile, other: Profile, found: Comparison, labels: dict[int, str]) -> str:
    institutions = [weighed for weighed in found.clues[AFFILIATION] if isinstance(weighed[1], int)]
    shared = {
        "co-author": found.coauthors,
        "affiliation" if institutions else "affiliation word": institutions or found.clues[AFFILIATION],
        "venue": found.clues[VENUE],
        "topic": found.clues[TOPIC],
    }
    parts = [_listed(noun, weighed, labels) for noun, weighed in shared.items() if weighed]
    return f"{_described(one)} and {_described(other)} share {'; '.join(parts) or 'only a name'}"


def _described(profile: Profile) -> str:
    name = profile.appearances[0].name or min(profile.names)
    facts = [f"{works} works"] if (works := len(profile.works)) > 1 else []
    if profile.years:
        facts.append("–".join(map(str, dict.fromkeys(profile.years))))
    return f"{name} ({', '.join(facts)})" if facts else name


def _listed(noun: str, weighed: Weighed, labels: dict[int, str]) -> str:
    ranked = sorted([(-weight, labels[clue] if isinstance(clue, int) else clue) for weight, clue in weighed])
    names = list(dict.fromkeys(name for _, name in ranked))
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return f"the {noun}{'s' * (len(names) > 1)} {', '.join(names[:_NAMED])}{more}"
