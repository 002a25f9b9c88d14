"""How each kind of study judges its rows and what it measures."""
