"""Numbers, words, dates and typography in French."""
