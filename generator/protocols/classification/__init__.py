"""One answer for each item and run, against gold labels."""
