"""Tables, charts, pages, feeds and the link check."""
