"""Taking phrases from the front of a text, always the longest and without going back."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from workbench.games.hoarders.model.enums import COLOUR_NAMES, COLOURS
from workbench.games.hoarders.text.limits import MAX_NUMBER
from workbench.games.hoarders.text.words import NUMBERS
from workbench.kit.text import fold

T = TypeVar("T")
Blanks = dict[str, str]  # the words that stand for the capitals of a pattern

_NOUNS = "token card hoarder restriction goal action reaction player opponent hand"
_SPELLINGS = {
    **{word: str(number) for word, number in NUMBERS.items()},
    **{f"{noun}s": noun for noun in _NOUNS.split()},
    **{noun + end: noun for noun in ("player", "opponent") for end in ("'s", "s'")},
    **dict.fromkeys(("counter", "counters"), "token"),
    **dict.fromkeys(("can't", "cant"), "cannot"),
    **dict.fromkeys((";", "!"), "."),
    "color": "colour",
    "colors": "colours",
    "an": "a",
    "&": "and",
    "every": "each",
}
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['’‘-][^\W_]+)*(?:(?<=[sS])['’])?|\S")
_AMOUNT, _COLOUR = "(?:[0-9]+|a) ", "(?:yellow|blue|red) (?:token )?"
_PILES = f"{_AMOUNT}{_COLOUR}(?:(?:, )?(?:and )?{_AMOUNT}{_COLOUR})*"
_SYNTAX = {
    "[": "(?:",
    "]": ")?",
    "(": "(?:",
    ")": ")",
    "|": "|",
    "N": f"(?P<n>{_AMOUNT})",
    "N2": f"(?P<n2>{_AMOUNT})",
    "COLOUR": f"(?P<colour>{_COLOUR})",
    "COLOURS": f"(?P<colours>{_COLOUR}(?:(?:, )?(?:or |and )?{_COLOUR})*)",
    "TOKENS": f"(?P<tokens>{_AMOUNT}(?:token )?of each colour |{_PILES})",
}


class NotBasicError(Exception):
    """The text is left to the full grammar, which also words any refusal."""


def expect(found: T | None) -> T:
    if not found:
        raise NotBasicError
    return found


def spelt(text: str) -> str:
    """`text` in the words of a pattern, each with a space after it."""
    words = (
        fold(word).replace(" ", "_") for word in _WORD.findall(re.sub(r"\([sS]\)", "s ", text))
    )
    return "".join(f"{_SPELLINGS.get(word, word)} " for word in words if word)


@lru_cache(maxsize=256)
def _regex(pattern: str) -> re.Pattern[str]:
    pieces = re.findall(r"[\[\]()|]|[^\s\[\]()|]+", pattern)
    return re.compile("".join(_SYNTAX.get(piece) or f"{re.escape(piece)} " for piece in pieces))


class Scanner:
    """Patterns are written as in `text.patterns`, and their parts are those of `_SYNTAX`."""

    def __init__(self, text: str) -> None:
        self.rest = spelt(text)

    @property
    def next_word(self) -> str:
        return self.rest.partition(" ")[0]

    def sees(self, phrases: Mapping[str, object]) -> bool:
        return any(_regex(pattern).match(self.rest) for pattern in phrases)

    def skip(self, pattern: str) -> bool:
        return self.take({pattern: None}) is not None

    def take(self, phrases: Mapping[str, T]) -> tuple[T, Blanks] | None:
        """Read the longest pattern that comes next, or the last of equals. Return its meaning."""
        found = [(m, each) for p, each in phrases.items() if (m := _regex(p).match(self.rest))]
        if not found:
            return None
        match, meaning = max(reversed(found), key=lambda pair: pair[0].end())
        self.rest = self.rest[match.end() :]
        return meaning, {name: words for name, words in match.groupdict().items() if words}


def number(word: str, most: int = MAX_NUMBER) -> int:
    value = 1 if word.strip() == "a" else int(word)
    expect(1 <= value <= most)
    return value


def piles(tokens: str) -> dict[int, int]:
    """How many of each colour TOKENS stands for, in the order of the words."""
    if "each" in tokens:
        return dict.fromkeys(range(COLOURS), number(tokens.split()[0]))
    named = re.findall(r"(\w+) (yellow|blue|red) ", tokens)
    found = {COLOUR_NAMES.index(colour): number(word) for word, colour in named}
    expect(len(found) == len(named))
    return found


def colour_mask(blanks: Blanks) -> int:
    return sum(1 << n for n, name in enumerate(COLOUR_NAMES) if name in blanks.get("colours", ""))
