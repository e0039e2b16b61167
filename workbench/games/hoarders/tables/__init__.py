"""Translating scripts into the flat tables that the rules read."""
