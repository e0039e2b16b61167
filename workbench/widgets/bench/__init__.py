"""The bench: the table, its toolbar and its tabs."""
