"""The numbers and colours within a phrase, and their limits."""

import re

from workbench.games.hoarders.model.enums import COLOUR_NAMES, COLOURS
from workbench.games.hoarders.text.scanner import Scanner
from workbench.games.hoarders.text.script import union

MAX_NUMBER = 99
MAX_GOAL = 999


def number(scanner: Scanner, start: int, word: str, most: int = MAX_NUMBER) -> int:
    """`word` as a number, for the phrase that began at `start`."""
    amount = 1 if word.strip() == "a" else int(word)
    if not 1 <= amount <= most:
        scanner.fail(f"The number here must be from 1 to {most}.", start)
    return amount


def tokens(scanner: Scanner, start: int, words: str) -> dict[int, int]:
    """The amount of each colour in what TOKENS matched, in the order written."""
    if "each" in words:
        return dict.fromkeys(range(COLOURS), number(scanner, start, words.split()[0]))
    amounts: dict[int, int] = {}
    for amount, name in re.findall(r"(\w+) (yellow|blue|red) ", words):
        if COLOUR_NAMES.index(name) in amounts:
            scanner.fail(f"It names {name} twice.", start)
        amounts[COLOUR_NAMES.index(name)] = number(scanner, start, amount)
    return amounts


def colours(words: str) -> int:
    """The colours in what COLOURS matched, as a bit mask."""
    return union(1 << colour for colour, name in enumerate(COLOUR_NAMES) if name in words)
