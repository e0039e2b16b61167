"""The `Lab` widget, which runs experiments from a form."""
