"""Words: how text is folded and searched, and the vocabulary of each language."""
