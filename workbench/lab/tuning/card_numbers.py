"""Finding the numbers in a card's words, and writing others in their places."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.errors import WorkbenchError
from workbench.text import fold, quote

MARK = re.compile(r"\{\s*([0-9]{1,4})\s*(?:\.{2,3}|…)\s*([0-9]{1,4})\s*\}")

_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_VALUES = {word: value for value, word in enumerate(_WORDS.split())}
_PIECE = re.compile(
    rf"(?P<mark>{MARK.pattern})"
    r"|(?P<icon>\{[^\W\d_]+\}|\[[^\W\d_]+\])(?: ?(?P=icon))*"
    r"|(?P<digits>[0-9]{1,9})|[^\W\d_]+(?:-[^\W\d_]+)*|[|:]"
)
_COUNTED_NOUN = re.compile(r"(?i)^( (?:[^\W\d_]+ )?(?:card|token))s?\b")


@dataclass(frozen=True)
class Phrase:
    """A word, or with `value` a number, or with `options` a mark such as `{1..5}`.

    A run of icons such as `{R}{R}` is a number that has an `icon`, followed by that icon as a word.
    """

    start: int
    end: int
    word: str = ""
    value: int | None = None
    options: range | None = None
    icon: str = ""

    @property
    def is_number(self) -> bool:
        return not self.word

    def fits(self, other: "Phrase") -> bool:
        """Whether it says the same as `other`. A mark stands for any number."""
        if self.options:
            return other.is_number
        return (self.word, self.value) == (other.word, other.value)


def phrases(text: str) -> list[Phrase]:
    """Its words and numbers, with just the punctuation that parts abilities and costs."""
    found: list[Phrase] = []
    for piece in _PIECE.finditer(text):
        word, previous = fold(piece[0]), found[-1] if found else Phrase(0, 0, ".")
        if piece["mark"]:
            found.append(Phrase(*piece.span(), options=_options(piece["mark"])))
        elif icon := piece["icon"]:
            if not previous.is_number or text[previous.end : piece.start()].strip(" +"):
                found.append(Phrase(*piece.span(), value=piece[0].count(icon), icon=icon))
            found.append(Phrase(*piece.span(), fold(icon)))
        elif piece["digits"]:
            found.append(Phrase(*piece.span(), value=int(word)))
        elif word in _VALUES and previous.word not in ("of", "any"):  # as in "of one colour"
            found.append(Phrase(*piece.span(), value=_VALUES[word]))
        else:
            found.append(Phrase(*piece.span(), word.removesuffix("s") or word))
    return found


def _options(mark: str) -> range:
    low, high = map(int, re.findall("[0-9]+", mark))
    if low > high:
        raise WorkbenchError(f"In {quote(mark)}, put the smaller number first.")
    return range(low, high + 1)


def marks_in(text: str) -> list[Phrase]:
    return [phrase for phrase in phrases(text) if phrase.options]


def occurrences(wording: str, text: str) -> Iterator[list[Phrase]]:
    """For each place where `text` says what `wording` does: the numbers where that has marks."""
    sought, within = phrases(wording), phrases(text)
    for start in range(len(within) - len(sought) + 1):
        pairs = list(zip(sought, within[start:], strict=False))
        if all(ours.fits(theirs) for ours, theirs in pairs):
            yield [theirs for ours, theirs in pairs if ours.options]


def neighbours(text: str, number: Phrase) -> tuple[Phrase | None, Phrase | None]:
    """The words before and after a number of `text`."""
    words = (phrase for phrase in phrases(text) if phrase.word not in ("|", ":"))
    row: Sequence[Phrase | None] = [None, *words, None]
    place = row.index(number)
    return row[place - 1], row[place + 1]


def with_numbers(text: str, numbers: Iterable[tuple[Phrase, int]]) -> str:
    """`text` with new values for some of its numbers. One that stays keeps its spelling."""
    for place, value in sorted(numbers, key=lambda pair: -pair[0].start):
        if value != place.value:
            rest = _COUNTED_NOUN.sub(r"\1" if value == 1 else r"\1s", text[place.end :])
            text = f"{text[: place.start]}{value}{place.icon and ' '}{place.icon}{rest}"
    return text


def without_marks(text: str, earlier: str = "") -> str:
    """`text` with a number for each mark: the one that `earlier` has there, or else the middle."""
    marks = marks_in(text)
    known = [each.value for each in next(occurrences(text, earlier), [])] or [None] * len(marks)
    middles = (mark.options[len(mark.options) // 2] for mark in marks if mark.options)
    values = (middle if n is None else n for n, middle in zip(known, middles, strict=True))
    return with_numbers(text, zip(marks, values, strict=True))
