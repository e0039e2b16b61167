"""Award rules and specials that a designer writes in Python."""
