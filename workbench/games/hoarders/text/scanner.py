"""Card text as plain words, each with the place where it was written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, Generic, NoReturn, TypeVar

from workbench.kit import WorkbenchError
from workbench.kit.text import fold, listing, nearest, quote

T = TypeVar("T")

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NOUNS = "token card hoarder restriction goal action reaction player opponent hand"
_NUMBERS = {word: number for number, word in enumerate(_UNITS.split())}
_NUMBERS |= {
    f"{ten}-{unit}" if number else ten: 10 * tens + number
    for tens, ten in enumerate(_TENS.split(), 2)
    for number, unit in enumerate(_UNITS.split()[:10])
}
_SPELLINGS = {
    **{word: str(number) for word, number in _NUMBERS.items()},
    **{f"{noun}s": noun for noun in _NOUNS.split()},
    **dict.fromkeys(("counter", "counters"), "token"),
    **dict.fromkeys(("player's", "players'", "players"), "player"),
    **dict.fromkeys(("opponent's", "opponents'"), "opponent"),
    **dict.fromkeys(("can't", "cant"), "cannot"),
    **dict.fromkeys((";", "!"), "."),
    "color": "colour",
    "colors": "colours",  # stays plural: "2 of any colours" is a mix
    "an": "a",
    "&": "and",
    "every": "each",
}
# A word, a number with any fraction (so that 1.5 is not read as a 1), or one other character.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['’‘-][^\W_]+)*(?:(?<=[sS])['’])?|\S")
_PLURAL_MARK = re.compile(r"\([sS]\)")

_MISSPELLING = 0.85  # text this like a phrase is taken for a misspelling of it

_SHORTHANDS = {
    "PLAYER": "(a|another|any other|target|that|the same) (player|opponent) [of your choice]",
    "OTHERS": "(each|all) (other player|opponent)",
    "ONE_COLOUR": "[token] of (any 1|1|a single|any|a|the same) colour [of your choice]",
    "YOU_HAVE": "you (have|control|own) [in play]",
}
_AMOUNT = r"(?:[0-9]+|a) "
_COLOUR = r"(?:yellow|blue|red) (?:token )?"
_SYNTAX = {
    "[": "(?:",
    "]": ")?",
    "(": "(?:",
    ")": ")",
    "|": "|",
    "N": f"(?P<amount>{_AMOUNT})",
    "M": f"(?P<second>{_AMOUNT})",
    "COLOUR": f"(?P<colour>{_COLOUR})",
    "COLOURS": f"(?P<colours>{_COLOUR}(?:(?:, )?(?:or |and )?{_COLOUR})*)",
    "TOKENS": (
        f"(?P<tokens>{_AMOUNT}(?:token )?of each colour "
        f"|{_AMOUNT}{_COLOUR}(?:(?:, )?(?:and )?{_AMOUNT}{_COLOUR})*)"
    ),
}


@dataclass(frozen=True)
class Phrase(Generic[T]):
    """`shown` is how the manual writes it, and `pattern` every way to say it.

    In a pattern, `[...]` is optional, `(a|b)` is a choice, N and M are numbers, COLOURS is one or
    more colours, and TOKENS is one or more of "N COLOUR". PLAYER, OTHERS, ONE_COLOUR and YOU_HAVE
    stand for the usual ways to say those. Nouns are singular, and "one" is "1".
    """

    shown: str
    pattern: str
    meaning: T

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(_regex_of(self.pattern))


def _regex_of(pattern: str) -> str:
    pieces = re.findall(r"[\[\]()|]|[^\s\[\]()|]+", pattern)
    return "".join(
        f"(?:{_regex_of(_SHORTHANDS[piece])})"
        if piece in _SHORTHANDS
        else _SYNTAX.get(piece) or re.escape(piece) + " "
        for piece in pieces
    )


class Scanner:
    """Reads `text[start:end]` a phrase at a time. Errors give their place in the whole text.

    `custom` holds the designer's own phrases.
    """

    def __init__(self, text: str, start: int, end: int, custom: Sequence[Phrase[Any]] = ()) -> None:
        self._text, self._end, self.custom = text, end, custom
        self._plain, self._written_at = "", dict[int, int]()
        for word in _WORD.finditer(_PLURAL_MARK.sub("s  ", text), start, end):
            self._written_at[len(self._plain)] = word.start()
            folded = fold(word[0]).replace(" ", "_")
            self._plain += f"{_SPELLINGS.get(folded, folded)} " if folded else ""
        self._written_at[len(self._plain)] = end
        self.place = 0

    @classmethod
    def plain(cls, text: str) -> str:
        """`text` in the words of a pattern."""
        return cls(text, 0, len(text))._plain

    @property
    def finished(self) -> bool:
        return self.place == len(self._plain)

    @property
    def rest(self) -> str:
        """The plain words that are still to be read."""
        return self._plain[self.place :]

    @property
    def next_word(self) -> str:
        return self.rest.partition(" ")[0]

    def since(self, place: int) -> str:
        """The plain words that were read from `place` on."""
        return self._plain[place : self.place]

    def skip(self, *words: str) -> bool:
        """Pass over the first of `words` that comes next, if any does."""
        for word in words:
            if self._plain.startswith(f"{word} ", self.place):
                self.place += len(word) + 1
                return True
        return False

    def take(self, phrases: Iterable[Phrase[T]]) -> tuple[T, dict[str, str]] | None:
        """Read the longest of `phrases` that comes next: its meaning, and its placeholders."""
        matches = [(m, p) for p in phrases if (m := p.regex.match(self._plain, self.place))]
        if not matches:
            return None
        match, phrase = max(matches, key=lambda pair: pair[0].end())
        self.place = match.end()
        return phrase.meaning, {name: text for name, text in match.groupdict().items() if text}

    def fail(self, message: str, place: int | None = None) -> NoReturn:
        """Refuse the text at `place`, which is by default the place that has been reached."""
        start = self._written_at[self.place if place is None else place]
        rest = self._text[start : self._end].strip()
        where = quote(rest) if rest else "the end"
        raise WorkbenchError(f"Cannot read {where} (at character {start + 1}). {message}")

    def suggest(self, shown: Sequence[str], since: int | None = None, advice: str = "") -> NoReturn:
        """Refuse the text here, and offer the phrases most like the clause from `since` on.

        `advice` is added where none of them is close.
        """
        clause = re.split(r" [.:] ", self._plain[self.place if since is None else since :])[0]
        general = re.sub(r"\b(yellow|blue|red)\b", "colour", re.sub(r"\d+", "n", clause))
        general = general.replace("of n colour", "of one colour")
        alike = nearest(general, shown, count=len(shown), cutoff=0)
        # A phrase that starts with the same words is the likeliest, however the rest differs.
        close = sorted(alike, key=lambda phrase: -_shared_words(general, fold(phrase)))[:3]
        advice = "" if nearest(general, shown, cutoff=_MISSPELLING) else advice
        self.fail(f"Nearest phrases: {listing(map(quote, close), 'or')}. {advice}".rstrip())


def _shared_words(one: str, other: str) -> int:
    pairs = zip(one.split(), other.split(), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
