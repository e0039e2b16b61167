"""Playtests away from the bench: in a page of one file, and at a table that is hosted."""
