"""The words of a method's lineage, and of extractions."""

WORDS = {
    "extraction": ("Extraction", "抽取结果"),
    "extractions": ("Extractions", "抽取结果"),
    "lineage_needs_method": ("Name a method with ?uri= or ?name=.", "请用 ?uri= 或 ?name= 指定一种方法。"),
    "lineage_no_method": ("No method here goes by {name}.", "没有名为 {name} 的方法。"),
}
