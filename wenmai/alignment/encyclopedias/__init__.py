"""Aligning what the pages of encyclopedias are about."""
