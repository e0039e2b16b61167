"""Card text as words, each with the spellings that it stands for and the place where it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.games.hoarders.model.enums import COLOUR_NAMES
from workbench.kit.text import fold

# Forms that no text can spell, and that a pattern may ask for.
NUMERAL = "<numeral>"
ICON = "<icon>"  # a token's icon, alone
SMALL_OR = "<or>"  # "or", but not "OR"
CAPITAL_OR = "<capital-or>"
PLUS = "<plus>"  # a "+" that joins, unlike the sign in "Lose 1 red, +2 blue"

LINE_BREAK = r"\r\n?|\n|<br\s*/?>"

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NOUNS = "token card hoarder restriction goal action reaction player opponent hand turn round set"
_LAST_WORDS_OF_PLAYERS = "all colour else it left owner right victim you"  # which take the 's
_VERBS = (
    "activate add answer ask attempt cast choose collect control convert cost destroy discard draw "
    "earn end enter equal fail gain get give grab hold keep land leave like look lose make name "
    "need own pay pick place play produce put receive remove return reveal roll sacrifice show sit "
    "skip spend start stay steal swap take target use want win"
)
NUMBERS = {word: number for number, word in enumerate(_UNITS.split())}
NUMBERS |= {
    f"{ten}-{unit}" if number else ten: 10 * tens + number
    for tens, ten in enumerate(_TENS.split(), 2)
    for number, unit in enumerate(_UNITS.split()[:10])
}
_PLAIN = {
    **{word: str(number) for word, number in NUMBERS.items()},
    **{f"{word}s": word for word in (*_NOUNS.split(), *_VERBS.split(), *COLOUR_NAMES, "time")},
    **{f"{noun}{end}": noun for noun in _NOUNS.split() for end in ("'s", "s'")},
    **{f"{verb}es": verb for verb in ("do", "go", "pass", "guess", "finish")},
    **dict.fromkeys(("counter", "counters"), "token"),
    **dict.fromkeys(("can't", "cant"), "cannot"),
    **dict.fromkeys(("doesn't", "dont"), "don't"),
    **dict.fromkeys(("his", "her"), "their"),  # but a lone "he" or "she" may be the card itself
    **dict.fromkeys((";", "!"), "."),
    **dict.fromkeys(("→", "=>", "-->", "⇒", "➡", "➔"), "->"),
    **dict.fromkeys(("–", "—"), "-"),
    **dict.fromkeys(("everybody", "everybody's", "everyone's"), "everyone"),
    **dict.fromkeys(("neighbor", "neighbor's", "neighbour's"), "neighbour"),
    "neighbors": "neighbours",
    "color": "colour",
    "colors": "colours",  # stays plural: "2 of any colours" is a mix
    "favorite": "favourite",
    "center": "centre",
    **{f"{word}'s": word for word in (*_LAST_WORDS_OF_PLAYERS.split(), *COLOUR_NAMES)},
    "an": "a",
    "&": "and",
    "every": "each",
    "has": "have",
    "are": "is",
    "aren't": "isn't",
    "tries": "try",
    "were": "was",
}
_EMOJI = {"yellow": "🟡🟨💛", "blue": "🔵🟦💙🔷", "red": "🔴🟥❤"}
_ICON_COLOURS = {
    icon: colour for colour, emoji in _EMOJI.items() for icon in (colour, colour[0], *emoji)
}
_ICON = rf"[{{\[](?:yellow|blue|red|[ybr])[}}\]]|[{''.join(_EMOJI.values())}]\ufe0f?"
_PRONOUNS = {
    "they": "he(?: or |/)she|s/he",
    "their": "his(?: or |/)her",
    "them": "him(?: or |/)her",
}
_PIECE = re.compile(
    rf"(?P<line>{LINE_BREAK})"
    r"|(?P<bold></?(?:b|strong)>|\*\*|\ufe0f)"  # italics stay, since they would mean "anytime"
    rf"|(?P<icons>(?:{_ICON})(?: ?(?:{_ICON}))*)"
    r"|\{(?P<generic>[0-9]{1,3})\}"
    r"|(?P<tap>\{t\})"
    + "".join(rf"|\b(?P<{word}>{pair})\b" for word, pair in _PRONOUNS.items())
    + r"|(?P<short>(?-i:[0-9]{1,3}[YBR]))\b"
    r"|(?P<die>\b1?d(?=[0-9]+\b))"
    r"|(?P<plus>(?<=[^\s,])\+|\+(?![0-9]))"
    r"|--?>|=>"
    r"|\d+(?:[.,]\d+)*"  # with any fraction, so that 1.5 is not read as a 1
    r"|[^\W_]+(?:(?:['’‘]|-(?=[^\W\d_]))[^\W_]+)*(?:(?<=s)['’])?"
    r"|\S",
    re.IGNORECASE,
)
_PLURAL_MARK = re.compile(r"\([sS]\)")


class Word(NamedTuple):
    plain: str  # singular, in lower case, and with a number in digits
    written: str
    forms: frozenset[str]  # the words of a pattern that it matches
    start: int
    opens_line: bool

    @property
    def is_plural(self) -> bool:
        return self.written.lower() == f"{self.plain}s"

    @property
    def is_inflected(self) -> bool:
        """Of a verb, whether it is as in "a player draws"."""
        return self.written.lower() in (f"{self.plain}s", f"{self.plain}es")


def split_words(text: str) -> list[Word]:
    """The words of `text`, and then an empty one that marks its end."""
    words: list[Word] = []
    opens_line = False
    for piece in _PIECE.finditer(_PLURAL_MARK.sub("s  ", text)):
        opens_line = opens_line or piece.lastgroup == "line"
        for written, *marks in _spell_out(piece):
            if folded := fold(written).replace(" ", "_"):
                plain = _PLAIN.get(folded, folded)
                forms = frozenset((plain, folded, *marks, *_other_forms(plain, written)))
                words.append(Word(plain, written, forms, piece.start(), opens_line))
                opens_line = False
    return [*words, Word("", "", frozenset(), len(text), False)]


def plain_words(text: str) -> list[str]:
    return [word.plain for word in split_words(text)[:-1]]


def _spell_out(piece: re.Match[str]) -> Iterator[tuple[str, ...]]:
    """The words that a piece of text stands for, each with any marks."""
    match piece.lastgroup:
        case "icons":
            icons = re.findall(_ICON, piece[0].lower())
            colours = [_ICON_COLOURS[fold(icon.strip("{}[]\ufe0f"))] for icon in icons]
            if len(colours) == 1:
                yield colours[0], ICON
                return
            for colour in dict.fromkeys(colours):
                yield from ((str(colours.count(colour)),), (colour,))
        case "generic":
            yield from ((piece["generic"],), ("any",))
        case "short":
            yield from ((piece[0][:-1],), (_ICON_COLOURS[piece[0][-1].lower()],))
        case "plus":
            yield "+", PLUS
        case "die":
            yield ("d",)
        case "tap" | "they" | "their" | "them" as word:
            yield (word,)
        case None:
            yield (piece[0],)


def _other_forms(plain: str, written: str) -> Iterator[str]:
    if re.fullmatch("[0-9]+", plain):
        yield NUMERAL
    if plain == "1":
        yield "one"
    if plain == "or":
        yield CAPITAL_OR if written == "OR" else SMALL_OR
