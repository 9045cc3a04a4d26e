"""The focused crawler. One collector keeps the frontier in the ledger, and Scrapy workers fetch what it hands out."""

from importlib.util import find_spec

from wenmai.errors import HarvestError

CRAWL = "crawl"
"""The `service` of a crawl's table in `wenmai.toml`."""


def require_scrapy() -> None:
    if not all(map(find_spec, ("scrapy", "scrapy_redis", "rbloom", "numpy"))):
        raise HarvestError("crawling needs Wenmai's `crawl` extra; in its checkout, run pip install '.[crawl]'")
