"""Words for what encyclopedias bring."""

WORDS = {
    "thing": ("Thing", "事物"),
    "things": ("Things", "事物"),
    "^wm:pageLinksTo": ("Linked from the pages of", "链入页面"),
    "^wm:pageCites": ("Cited on the pages of", "引用它的百科页面"),
    "^wm:almaMater": ("Alumni", "校友"),
    "^wm:field": ("Active in this field", "该领域的学者与刊物"),
}
