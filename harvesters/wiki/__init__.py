"""Encyclopedias: MediaWiki's dumps and wikitext, and Baidu Baike's pages."""
