"""What pages need to know about the scripts that npm builds from `web/`."""

from wenmai.server.common.assets import assets
from wenmai.server.common.negotiation import LANGUAGES
from wenmai.server.common.visit import Visit
from wenmai.server.words import WORDS


def is_bundled(name: str) -> bool:
    """False where Wenmai was installed without Node.js."""
    return f"bundle-{name}.js" in assets()


def script_words(visit: Visit, prefix: str) -> dict[str, str]:
    """The words whose keys start so, without that start, and with their `{placeholders}` left for the script."""
    language = LANGUAGES.index(visit.language)
    return {key.removeprefix(prefix): words[language] for key, words in WORDS.items() if key.startswith(prefix)}
