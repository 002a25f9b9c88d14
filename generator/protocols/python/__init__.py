"""Studies whose measures come from their own analysis.py."""
