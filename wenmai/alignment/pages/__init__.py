"""Linking a web page to the works and authors that it names. A link is made only where little doubt is left."""
