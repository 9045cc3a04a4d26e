"""Words for the topic tree, and for what pages mention."""

WORDS = {
    "topic": ("Topic", "专题"),
    "topics": ("Topics", "专题"),
    "^wm:topic": ("Filed here", "本专题的条目"),
    "^wm:mentions": ("Mentioned on", "提及它的网页"),
}
