"""What is known of one supposed person, summed over their appearances."""

from collections import Counter
from functools import lru_cache

from wenmai.alignment.authors.appearances import Appearance, Clue, Work
from wenmai.values.name_readings import Reading, read_name

AFFILIATION, VENUE, TOPIC = range(3)
# In a list of thousands, only those nearby are likely to be colleagues.
_NEARBY_AUTHORS = 12


def block_key(reading: Reading) -> str:
    return f"{reading.family} {reading.given[0][0]}"


@lru_cache(maxsize=65_536)
def _coauthor_key(name: str) -> str:
    readings = read_name(name).readings
    return block_key(readings[0]) if readings else ""


class Profile:
    __slots__ = (
        "appearances",
        "clues",
        "coauthors",
        "keys",
        "lives",
        "merged_into",
        "names",
        "rank",
        "sizes",
        "works",
        "years",
    )

    def __init__(self, rank: int, appearances: list[Appearance], keys: dict[str, str]) -> None:
        self.rank = rank
        """Breaks ties. It follows from the content, not from the order of the records."""
        self.appearances = appearances
        self.keys = keys
        """Its identifier in each catalogue that gives a person just one."""
        self.merged_into: Profile | None = None
        self.names = {appearance.name for appearance in appearances if read_name(appearance.name).readings}
        self.works: set[Work] = {appearance.work for appearance in appearances if appearance.work}
        self.lives = [appearance for appearance in appearances if appearance.born or appearance.died]
        years = [work.year for work in self.works if work.year]
        self.years = (min(years), max(years)) if years else None
        self.coauthors: dict[str, dict[str, int]] = {}
        """For each family name and initial, how often each spelling occurs."""
        self.clues: tuple[Counter[Clue], ...] = ()
        """By kind, the number of appearances with each clue."""
        self.sizes = [0, 0, 0]
        """By kind, the number of appearances with any."""

    @property
    def mention(self) -> int:
        return self.appearances[0].author

    def current(self) -> "Profile":
        profile = self
        while profile.merged_into:
            profile = profile.merged_into
        return profile

    def gather(self) -> None:
        """Put off until there is someone to compare with, which for most names is never."""
        if self.clues:
            return
        self.clues = (Counter(), Counter(), Counter())
        for appearance in self.appearances:
            work, place = appearance.work, appearance.place
            venues, topics = (work.venues, work.topics) if work else ((), appearance.fields)
            for kind, clues in enumerate((appearance.affiliations, venues, topics)):
                if clues:
                    self.clues[kind].update(clues)
                    self.sizes[kind] += 1
            if work:
                own = _coauthor_key(appearance.name)
                for name in work.names[max(0, place - _NEARBY_AUTHORS) : place + _NEARBY_AUTHORS + 1]:
                    # A namesake on the list may be the very person that this one is compared with.
                    if (key := _coauthor_key(name)) and key != own:
                        spellings = self.coauthors.setdefault(key, {})
                        spellings[name] = spellings.get(name, 0) + 1

    def release(self) -> None:
        self.coauthors, self.clues, self.sizes = {}, (), [0, 0, 0]

    def absorb(self, other: "Profile") -> None:
        self.appearances += other.appearances
        self.lives += other.lives
        self.names |= other.names
        self.works |= other.works
        self.keys |= other.keys
        years = (*(self.years or ()), *(other.years or ()))
        self.years = (min(years), max(years)) if years else None
        for kind, clues in enumerate(other.clues):
            self.clues[kind].update(clues)
            self.sizes[kind] += other.sizes[kind]
        for key, spellings in other.coauthors.items():
            mine = self.coauthors.setdefault(key, {})
            for name, count in spellings.items():
                mine[name] = mine.get(name, 0) + count
        other.merged_into = self
        other.release()
