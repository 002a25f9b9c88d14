"""One mechanism from a declared aggregate to a measure with its cells, intervals and paired tests."""
