"""The text of moves."""
