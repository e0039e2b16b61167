"""Award rules, specials, endings and tie-breaks that a designer writes in Python."""
