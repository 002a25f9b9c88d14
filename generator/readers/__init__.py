"""Files to rows, and a model's text to an answer."""
