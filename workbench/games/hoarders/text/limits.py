"""The limits of card text."""

MAX_TEXT = 2000  # characters in a cell
MAX_NUMBER = 99
MAX_GOAL = 999
MAX_NESTING = 60  # parts within parts; each clause of a sentence is within the one before
