"""Measures and cells, and their stored form. No pandas here: pages read these alone."""
