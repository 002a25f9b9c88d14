"""The functions that an expression may call. docs/expressions.md describes each."""
