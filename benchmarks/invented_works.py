"""Invented works in OpenAlex's shape, in the proportions of a real corpus of 6,962 medical and environmental papers.

A work is a function of the seed and its number alone, and refers only to what has a lower number. So a small set is
the start of every larger one, and any stretch can be made without the works before it.
"""

from functools import lru_cache
from random import Random
from typing import Any

from invented_names import issn, listed, orcid, personal_name, proper_noun, rank, ror, word

Json = dict[str, Any]

_OPENALEX = "https://openalex.org/"
_LINKING_WORDS = listed("the the the of of of and and in in to a with for was were on by is that from as between")
_TITLE_LINKS = listed("of of of and and in in the for with on a")
_COUNTRIES = [
    entry.split(":")
    for entry in listed("""US:USA US:USA US:USA CN:China CN:China GB:UK DE:Germany JP:Japan IT:Italy FR:France CA:Canada
    AU:Australia NL:Netherlands ES:Spain BR:Brazil IN:India SE:Sweden""")
]
_INSTITUTIONS = ["University of {}", "{} University", "{} Medical Center", "{} Institute of Technology", "{} Hospital"]
_VENUES = ["Journal of {} {}", "{} and {}", "International Journal of {} {}", "{} {} Letters", "Annals of {} {}"]
_METHODS = ["logistic regression", "a random forest", "principal component analysis", "a support vector machine"]
_LAB_SIZE = 64


def is_duplicate(number: int) -> bool:
    return number % 10 == 9


def _earlier(random: Random, number: int, skew: float = 1) -> int:
    chosen = int(number * random.random() ** skew)
    return chosen - is_duplicate(chosen)


def _work_id(number: int) -> str:
    return f"{_OPENALEX}W{10**9 + number}"


@lru_cache(2**16)
def _institution(number: int) -> tuple[Json, str]:
    """With the address that authors print."""
    code, country = _COUNTRIES[number % len(_COUNTRIES)]
    name = _INSTITUTIONS[number % len(_INSTITUTIONS)].format(proper_noun(3 * number + 2))
    fields = {"id": f"{_OPENALEX}I{10**6 + number}", "display_name": name, "ror": ror(number), "country_code": code}
    return fields, f"{name}, {proper_noun(3 * (number // 4) + 2)}, {country}"


@lru_cache(2**16)
def _venue(number: int) -> Json:
    name = _VENUES[number % len(_VENUES)].format(word(number % 997).title(), word(200 + number).title())
    return {
        "id": f"{_OPENALEX}S{10**6 + number}",
        "display_name": name,
        "issn_l": issn(2 * number),
        "issn": [issn(2 * number), issn(2 * number + 1)],
        "host_organization_name": f"{proper_noun(number % 211)} Press",
        "type": "journal",
    }


@lru_cache(2**16)
def _subject(number: int) -> str:
    return (f"{word((7 * number + 3) % 1009)} {word(number)}" if number % 3 else word(number)).capitalize()


class World:
    """Authors work in labs, which have an institution and a field. A few labs and a few members write the most."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._lab = lru_cache(2**16)(self._found_lab)

    def work(self, number: int) -> Json:
        if not is_duplicate(number):
            return self._original(number)
        random = self._random("duplicate", number)
        return _without_identifiers(self._original(_earlier(random, number)), random, number)

    def _random(self, kind: str, number: int) -> Random:
        return Random(f"{self._seed} {kind} {number}")

    def _found_lab(self, lab: int) -> tuple[int, int, int]:
        """Its institution, its field and the year it began."""
        random = self._random("lab", lab)
        return rank(random, 1500, 0.45), rank(random, 300, 0.5), 2016 - int(30 * random.random() ** 2)

    def _original(self, number: int) -> Json:
        random = self._random("work", number)
        lab = _draw_lab(random, number)
        _, field, since = self._lab(lab)
        year, page = since + random.randrange(10), random.randrange(1, 2000)
        venue = field + rank(random, 3, 0.3) if random.random() < 0.6 else rank(random, 200, 0.45)
        own_words = [word(150 + 7 * field + rank(random, 8, 0.3)) for _ in range(4)]
        title = _title(random, own_words)
        doi = f"https://doi.org/10.{5000 + venue % 900}/j{venue}.{year}.{number}" if random.random() < 0.94 else None
        pmid = f"https://pubmed.ncbi.nlm.nih.gov/{10**7 + number}" if random.random() < 0.93 else None
        concepts = {rank(random, 12, 0.3) for _ in range(3)} | {rank(random, 250, 0.45) for _ in range(5)}
        concepts |= {20 + 3 * field + rank(random, 3, 0.3) for _ in range(3)}
        headings = {rank(random, 40, 0.5) % 30_000 for _ in range(random.randrange(29) if pmid else 0)}
        return {
            "id": _work_id(number),
            "doi": doi,
            "title": title,
            "display_name": title,
            "publication_year": year,
            "publication_date": f"{year}-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
            "ids": {"openalex": _work_id(number), "doi": doi, "pmid": pmid},
            "primary_location": {"landing_page_url": doi, "source": _venue(venue)},
            "type": "journal-article" if random.random() < 0.98 else "proceedings-article",
            "open_access": {"is_oa": random.random() < 0.4},
            "authorships": self._authorships(random, number, lab),
            "cited_by_count": rank(random, 40, 0.3),
            "biblio": {
                "volume": str(year - 1980 + venue % 40),
                "issue": str(random.randint(1, 12)),
                "first_page": str(page),
                "last_page": str(page + random.randint(2, 14)),
            },
            "is_retracted": False,
            "concepts": [
                {
                    "id": f"{_OPENALEX}C{10**6 + concept}",
                    "wikidata": f"https://www.wikidata.org/wiki/Q{10**6 + concept}",
                    "display_name": _subject(2 * concept),
                    "score": round(random.uniform(0.25, 0.95), 4),
                }
                for concept in sorted(concepts)
            ],
            "mesh": [{"descriptor_ui": f"D{n + 1:06}", "descriptor_name": _subject(5 * n)} for n in sorted(headings)],
            "referenced_works": _references(random, number),
            "abstract_inverted_index": _abstract(random, own_words) if random.random() < 0.96 else None,
        }

    def _authorships(self, random: Random, number: int, lab: int) -> list[Json]:
        size = min(100, round(random.lognormvariate(1.48, 0.66))) if random.random() < 0.99 else 0
        partner = _draw_lab(random, number)
        labs = [lab if random.random() < 0.75 else partner for _ in range(size)]
        people = dict.fromkeys(own * _LAB_SIZE + int(_LAB_SIZE * random.random() ** 2) for own in labs)
        has_addresses = random.random() < 0.86
        return [self._authorship(random, person, has_addresses) for person in people]

    def _authorship(self, random: Random, person: int, has_address: bool) -> Json:
        own = self._random("person", person)
        name = " ".join(personal_name(own))
        author = {
            "id": f"{_OPENALEX}A{10**9 + person}",
            "display_name": name,
            "orcid": orcid(person) if own.random() < 0.3 else None,
        }
        home, field, _ = self._lab(person // _LAB_SIZE)
        institution, address = _institution(home if own.random() < 0.85 else rank(own, 1500, 0.45))
        printed = f"Department of {word(field + own.randrange(3)).title()}, {address}" + random.choice(["", "", "."])
        if random.random() < 0.1:
            institution = {"display_name": printed}
        return {
            "author": author if random.random() < 0.98 else {"display_name": name},
            "institutions": [institution] if has_address else [],
            "raw_affiliation_string": printed if has_address else "",
        }


def _draw_lab(random: Random, number: int) -> int:
    return int((number + 500) * random.random() ** 1.9)


def _title(random: Random, own_words: list[str]) -> str:
    words = [*dict.fromkeys(own_words[:2]), *(word(rank(random, 90, 0.57)) for _ in range(random.randint(3, 12)))]
    random.shuffle(words)
    linked = (f"{random.choice(_TITLE_LINKS)} {text}" if random.random() < 0.45 else text for text in words[1:])
    return " ".join([words[0].capitalize(), *linked])


def _abstract(random: Random, own_words: list[str]) -> dict[str, list[int]]:
    words: list[str] = []
    small = _LINKING_WORDS + own_words
    for _ in range(random.randint(4, 16)):
        sentence = [
            small[int(draw * 2.2 * len(small))] if (draw := random.random()) < 0.45 else word(rank(random, 130, 0.7))
            for _ in range(random.randint(12, 32))
        ]
        sentence[0] = sentence[0].capitalize()
        sentence[len(sentence) // 2] += random.choice([",", ",", "", "", f" (n = {random.randrange(500)})"])
        words += (" ".join(sentence) + ".").split()
    if random.random() < 0.1:
        words += listed(f"We used {random.choice(_METHODS)} to predict {own_words[0]}.")
    places: dict[str, list[int]] = {}
    for place, text in enumerate(words):
        places.setdefault(text, []).append(place)
    return places


def _references(random: Random, number: int) -> list[str]:
    """A twelfth lead to works of the set, and the rest out of it."""
    count = min(900, int(random.lognormvariate(3.35, 0.75))) if random.random() < 0.9 else 0
    cited = (
        _earlier(random, number, 2) if number and random.random() < 0.085 else 2 * 10**9 + _outside(random, number)
        for _ in range(count)
    )
    return [_work_id(work) for work in dict.fromkeys(cited)]


def _outside(random: Random, number: int) -> int:
    return int(80 * (number + 500) * random.random() ** 2.2)


def _without_identifiers(work: Json, random: Random, number: int) -> Json:
    """The work as a second catalogue lists it: another letter case, often initials, and no identifier of anything."""
    abbreviated = random.random() < 0.5
    authorships = []
    for authorship in work["authorships"]:
        name = authorship["author"]["display_name"]
        authorships.append(
            {
                "author": {"display_name": f"{name[0]}. {name.split()[-1]}" if abbreviated else name},
                "raw_affiliation_string": authorship["raw_affiliation_string"],
            }
        )
    return {
        "title": random.choice([str, str.title, "{}.".format])(work["title"]),
        "publication_year": work["publication_year"],
        "primary_location": {"raw_source_name": work["primary_location"]["source"]["display_name"]},
        "type": work["type"],
        "authorships": authorships,
        "biblio": work["biblio"] if random.random() < 0.7 else {},
        "keywords": [{"display_name": concept["display_name"]} for concept in work["concepts"][-4:]],
        "abstract_inverted_index": work["abstract_inverted_index"] if random.random() < 0.5 else None,
        # Unread by the mapping. It keeps two copies of one work from being the same record.
        "relevance_score": number,
    }
