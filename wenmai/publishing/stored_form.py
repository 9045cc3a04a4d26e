"""Literals as the store gives them back (`1.50` as `1.5`), so that dumps and the feed agree with the endpoint."""

import re
from functools import lru_cache

import pyoxigraph as ox

from wenmai.vocabulary import PREFIXES

# Those of the other datatypes are written in that form to begin with.
_DATATYPE = rf'"\^\^<{re.escape(PREFIXES["xsd"])}(?!(?:integer|boolean|date|gYear|gYearMonth)>)\w+>'
_HAS_LITERAL = re.compile(_DATATYPE)
_LITERAL = re.compile(rf'(?<=> )"[^"\\]*{_DATATYPE}')


def in_stored_form(nquads: str) -> str:
    return _LITERAL.sub(lambda found: _stored(found[0]), nquads) if _HAS_LITERAL.search(nquads) else nquads


@lru_cache(maxsize=4096)
def _stored(literal: str) -> str:
    store = ox.Store()
    store.load(f"<urn:s> <urn:p> {literal} .", ox.RdfFormat.N_TRIPLES)
    return str(next(iter(store)).object)
