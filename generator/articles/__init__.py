"""Markdown, expressions, checks and the wording lint."""
