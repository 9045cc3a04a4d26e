"""The rules that read one document, in English or Chinese. They know nothing of the graph."""
