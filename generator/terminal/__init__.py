"""A study's figures and example rows, as `marbre figures` prints them."""
