"""The query editor's words. Its script gets those that start with `editor_`."""

WORDS = {
    "editor_name": ("the query editor", "查询编辑器"),
    "editor_query": ("Query", "查询"),
    "editor_table": ("Table", "表格"),
    "editor_filter": ("Filter the rows", "筛选行"),
    "editor_more": ("More rows", "更多行"),
    "editor_download": ("Download as CSV", "下载为 CSV"),
    "editor_examples": ("Examples", "示例"),
    "editor_federated": ("asks another endpoint", "会访问其他端点"),
    "editor_keys": (
        "Ctrl+Enter runs the query, Ctrl+Space completes a term, and Esc leaves the editor.",
        "Ctrl+Enter 运行查询，Ctrl+空格 补全术语，Esc 离开编辑区。",
    ),
}
