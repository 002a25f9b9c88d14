"""Harness logs and batch results, as rows with one set of keys."""
