"""Words of the search page and the API's page."""

WORDS = {
    "search_heading": ("Search", "检索"),
    "search_types": ("Type of result", "结果类型"),
    "search_all": ("All", "全部"),
    "search_works.one": ("1 work", "1 篇文献"),
    "search_works": ("{count} works", "{count} 篇文献"),
    "search_nothing": ("Nothing matches", "没有符合条件的结果"),
    "search_help": (
        'Try fewer words or filters. "Quotes" keep a phrase together, OR accepts either word, and -word leaves one '
        "out. A DOI or an ORCID leads straight to its entity.",
        "请减少检索词或筛选条件。用“引号”检索完整短语，用 OR 表示任一词，用 -词 排除该词。"
        "输入 DOI 或 ORCID 可直达实体。",
    ),
    "search_near": (
        "Nothing has these words as spelt. These have like ones.",
        "没有完全匹配的结果。以下结果的拼写相近。",
    ),
    "search_most": (
        "Nothing has all of these words. These have some of them, or a like spelling.",
        "没有包含全部检索词的结果。以下结果包含其中一部分，或拼写相近。",
    ),
    "search_loosen": ("Include partial matches", "包括部分匹配的结果"),
    "search_drop": ("Remove the filter {name}", "取消筛选：{name}"),
    "search_refine": ("Refine", "筛选"),
    "search_subtopics": ("Subtopics", "子主题"),
    "search_authors": ("Leading authors", "主要作者"),
    "search_by_author": ("Only the {count} by {name}", "仅看 {name} 的 {count} 篇"),
    "search_years": ("Years", "年份"),
    "search_year_range": ("A year, or a range of years", "年份或起止年份"),
    "search_apply": ("Apply", "确定"),
    "search_genres": ("Kinds of work", "文献类型"),
    "search_csv": ("Download as CSV", "下载 CSV"),
    "search_csv_cut": ("Download the first {count} as CSV", "下载前 {count} 条（CSV）"),
    "sort_relevance": ("Most relevant", "最相关"),
    "sort_cited": ("Most cited", "被引最多"),
    "sort_newest": ("Newest", "最新"),
    "sort_oldest": ("Oldest", "最早"),
    "api_about": (
        "JSON routes that any origin may call, with no key. The same as OpenAPI:",
        "以下 JSON 接口无需密钥，可跨域调用。OpenAPI 文档：",
    ),
    "api_parameter": ("Parameter", "参数"),
    "api_field": ("Field", "字段"),
    "api_type": ("Type", "类型"),
    "api_meaning": ("Meaning", "含义"),
    "api_required": ("required", "必填"),
    "api_default": ("by default {value}", "默认为 {value}"),
    "api_returns": ("Returns", "返回"),
    "api_schemas": ("Schemas", "数据结构"),
}
