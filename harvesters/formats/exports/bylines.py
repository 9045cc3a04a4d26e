"""Exports spread what they say of each author over several fields. This gathers it under the field `byline`."""

import re
from collections.abc import Iterable

from wenmai.harvesters.formats.base import Fields
from wenmai.values.names import separated
from wenmai.values.scripts import HAS_HAN
from wenmai.values.text import HAN, plain

_NOBODY = re.compile(r"\[?(?:anonymous|anon\.?|no author name available|佚名|不详|无|n/a|null|[-—?]*)\]?,?", re.I)
_OTHERS = re.compile(r"(?:and )?others|et,? al\.?,?|等", re.IGNORECASE)
# A list's numbers, a database's code for the institution, and a last comma.
_TRIMMINGS = re.compile(rf"^\d\d?[.．、)]\s?(?=[{HAN}])|\|\w+$|(?<![\s,，])[\s,，]+$")
_CHINESE_INSTITUTION = re.compile("大学|中心|公司|[院所系校社部局馆室会厂委]")
_CHINESE_LOCATION = re.compile(r"!.*|\s\S*\s?\d{6}(?:\s.*)?$")


def set_byline(fields: Fields, authors: Iterable[Fields], addresses: Iterable[str] = ()) -> None:
    """`addresses` are those of which the record does not say whose they are."""
    listed = [author for author in authors if not _NOBODY.fullmatch(author["name"].strip())]
    named = [author for author in listed if not _OTHERS.fullmatch(author["name"].strip())]
    if len(named) < len(listed):
        fields["et al"] = True
    distinct = addresses_in(addresses)
    if distinct and (len(listed) == 1 or len(distinct) == 1):
        for author in named:
            author.setdefault("addresses", distinct)
    if named:
        fields["byline"] = named


def authors_in(values: Iterable[str], *, free_form: bool = False) -> list[Fields]:
    """Semicolons separate names. In Chinese, and in `free_form` text, so may commas and "and"."""
    names: list[str] = []
    for value in values:
        if free_form or HAS_HAN.search(value):
            found = separated(value)
            names += found.names + ["et al."] * found.was_cut
        else:
            names += value.split(";")
    return [{"name": name.strip()} for name in names if name.strip()]


def addresses_in(values: Iterable[str]) -> list[str]:
    pieces = (plain(piece) for value in values for piece in re.split("[;；\n]", value))
    found = (address for piece in pieces for address in _institutions(_TRIMMINGS.sub("", piece)))
    return list(dict.fromkeys(address for address in found if not _NOBODY.fullmatch(address)))


def _institutions(address: str) -> list[str]:
    """CNKI's older records list institutions between commas, with their towns and postcodes behind them."""
    if not HAS_HAN.search(address):
        return [address]
    parts = (_CHINESE_LOCATION.sub("", part.strip()) for part in re.split("[,，]", address))
    names = [part for part in parts if _CHINESE_INSTITUTION.search(part) or re.fullmatch(r"\D{6,}", part)]
    return names if len(names) > 1 else [address.replace("!", " ").strip()]
