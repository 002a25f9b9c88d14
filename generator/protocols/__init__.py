"""Rows to verdicts to measures, one module or folder per kind of study."""
