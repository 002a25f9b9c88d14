"""A study's zip, its inventory and its replay."""
