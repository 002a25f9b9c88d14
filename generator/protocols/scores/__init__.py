"""Items that a harness or a judge has already scored."""
