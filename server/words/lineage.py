"""The words of a method's lineage, and of extractions."""

WORDS = {
    "timeline_proposes": ("Proposed by", "提出"),
    "timeline_improves": ("Improved by", "改进"),
    "timeline_applies": ("Applied by", "应用"),
    "builds_on": ("Builds on", "基于"),
    "led_to": ("Led to", "衍生出"),
    "read_from_title": ("Read from the title by a program", "由程序从题名中抽取"),
    "stated_by_source": ("Stated by a source", "由来源给出"),
    "confidence_of": ("confidence {confidence}", "置信度 {confidence}"),
    "extractor_dictionary": ("dictionary", "词典"),
    "extractor_rules": ("rules", "规则"),
    "extractor_tagger": ("trained tagger", "训练所得的标注器"),
    "extractor_llm": ("language model", "大语言模型"),
    "lineage_needs_method": ("Name a method with ?uri= or ?name=.", "请用 ?uri= 或 ?name= 指定一种方法。"),
    "lineage_no_method": ("No method here goes by {name}.", "没有名为 {name} 的方法。"),
}
