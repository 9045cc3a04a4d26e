"""LaTeX to Unicode, for whole BibTeX fields and for the scraps found in other sources."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from wenmai.values.rejection import Rejected

MAX_LATEX_CHARACTERS = 100_000

_GREEK = (
    "alpha|beta|[Gg]amma|[Dd]elta|epsilon|zeta|eta|[Tt]heta|kappa|[Ll]ambda|mu|nu|[Xx]i|[Pp]i|rho|[Ss]igma|tau"
    "|[Pp]hi|chi|[Pp]si|[Oo]mega"
)
_EMBEDDED = re.compile(
    r"""\$(?=[^$]{0,300}[\\_^])[^\s$][^$]{0,300}(?<!\s)\$(?!\d)  # maths, but not "$5 or $10"
    | \{\\(?:['"`^~=.]\s?\{?\\?[A-Za-z]\}?|[a-zA-Z]{1,2}|[cvuHkr][ {]\w\}?|(?:it|em|bf|rm|sc)\s[^{}]{0,300})\}
    | \\['"`^~](?:\{\\?[A-Za-z]\}|[A-Za-z])
    | \\[cvuHkr]\{[A-Za-z]\}
    | \\(?:emph|text(?:it|bf|sc|tt|rm)|url)\{[^{}]{0,300}\}
    | \{\\(?:GREEK)\} | \\(?:GREEK)(?![A-Za-z])
    | \\[&%]""".replace("GREEK", _GREEK),
    re.VERBOSE,
)
_WORDS = {"LaTeX": "LaTeX", "TeX": "TeX", "BibTeX": "BibTeX", "textendash": "–", "textemdash": "—"}
_WORDS |= {"textbraceleft": "{", "textbraceright": "}", "textasciicircum": "^", "textless": "<", "textgreater": ">"}


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    macros = get_default_latex_context_db()
    words = [MacroTextSpec(name, text) for name, text in _WORDS.items()]
    macros.add_context_category("wenmai", macros=[*words, MacroTextSpec("url", "%s")], prepend=True)
    # A command that is not known stays as it was typed, so that no word goes missing.
    macros.set_unknown_macro_spec(MacroTextSpec("", _unknown_command))
    return LatexNodes2Text(latex_context=macros).latex_to_text  # type: ignore[no-any-return]


_SWITCHES = frozenset({"it", "em", "bf", "rm", "sc", "sl", "sf", "tt", "cal", "relax", "protect", "/", "left", "right"})


def _unknown_command(node: object, l2tobj: object) -> str:
    name = getattr(node, "macroname", "")
    arguments = getattr(getattr(node, "nodeargd", None), "argnlist", None) or []
    if any(arguments):
        return str(l2tobj.nodelist_to_text([a for a in arguments if a]))  # type: ignore[attr-defined]
    if name in _SWITCHES or name.startswith(("text", "math", "mbox")) or not name.isalpha():
        return ""
    return f"\\{name}{getattr(node, 'macro_post_space', '')}"


@lru_cache(maxsize=4096)
def decode(latex: str) -> str:
    if not re.search(r"[\\$]|--|``|''", latex):
        return latex.replace("{", "").replace("}", "").replace("~", " ")
    if len(latex) > MAX_LATEX_CHARACTERS:
        raise Rejected(f"LaTeX of over {MAX_LATEX_CHARACTERS:,} characters")
    # People leave these bare, and TeX would drop the rest of the line.
    guarded = re.sub(r"(?<!\\)([%&#])", r"\\\1", latex)
    guarded = re.sub(r"(?<!\\)\$(?=\d[\d,.]*(?:\s|$))", r"\\$", guarded) if latex.count("$") % 2 else guarded
    try:
        return _converter()(guarded)
    except (RecursionError, ValueError, IndexError, KeyError, TypeError, AttributeError):
        # pylatexenc trips over commands that lack their arguments.
        return latex.replace("{", "").replace("}", "")


def decode_embedded(text: str) -> str:
    """Converts only what is plainly LaTeX, so that prices and file paths stay."""
    return _EMBEDDED.sub(_decoded_if_whole, text)


def _decoded_if_whole(scrap: re.Match[str]) -> str:
    """A formula that converts only in part reads better as it was."""
    decoded = decode(scrap[0])
    return scrap[0] if "\\" in decoded else decoded
