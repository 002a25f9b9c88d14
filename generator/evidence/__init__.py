"""The rows behind each cell, in files that a page loads on demand."""
