"""Searching for settings that meet targets: what may vary, what is wanted, and the search."""
