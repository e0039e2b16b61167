"""Serving a notebook, and what our servers have in common."""
