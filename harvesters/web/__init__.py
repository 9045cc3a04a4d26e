"""From web pages to records: landing pages, wrappers, and the main text of any other page."""
