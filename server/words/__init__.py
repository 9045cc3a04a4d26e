"""The pages' own words, in English and Chinese, a module for each topic. Names of properties come from the ontology."""

from importlib import import_module
from pkgutil import iter_modules

WORDS: dict[str, tuple[str, str]] = {
    key: words
    for module in iter_modules(__path__)
    for key, words in import_module(f"{__name__}.{module.name}").WORDS.items()
}
