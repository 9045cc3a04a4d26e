"""Words for harvested web pages."""

WORDS = {
    "webpage": ("Web page", "网页"),
    "webpages": ("Web pages", "网页"),
}
