"""Effects that a designer writes in Python."""
