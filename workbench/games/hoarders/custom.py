"""Phrases of card text whose effect a designer writes in Python."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import worth as worths
from workbench.games.hoarders.card_tables import COLOUR_NAMES
from workbench.games.hoarders.state import State
from workbench.games.hoarders.text.parser import parse_with
from workbench.games.hoarders.text.phrases import A_PLAYER, EFFECT, Verb
from workbench.games.hoarders.text.scanner import Phrase, Scanner
from workbench.games.hoarders.vocabulary import Player
from workbench.kit import NONE, WorkbenchError, custom, rule
from workbench.kit.custom import CustomRule, Request, checked_function, scaled
from workbench.kit.text import quote

F = TypeVar("F", bound=Callable[..., Any])

# Each blank in a phrase: its parameter, its pattern, and a way to fill it in.
_BLANKS = {
    "N": ("amount", "N", "2"),
    "COLOUR": ("colour", "COLOUR", "red"),
    "PLAYER": ("target", A_PLAYER, "a player"),
}
_WORDS = re.compile(r"[^\W\d_][\w'’ -]{0,119}")


def effect(phrase: str, *, worth: Callable[..., float] | None = None) -> Callable[[F], F]:
    """Add `phrase` to the language of card text, such as "Tax PLAYER N COLOUR".

    N is a number, COLOUR a colour and PLAYER an opponent whom the move names. The function takes
    the card's player, and then those of the three that the phrase has, in its order. `worth` takes
    the same, and tells `greedy` how many needed tokens the effect is worth.
    """
    words = _words(phrase)
    blanks = [word for word in words if word in _BLANKS]
    parameters = ["player", *(_BLANKS[blank][0] for blank in blanks)]
    order = [1 + list(_BLANKS).index(blank) for blank in blanks]
    reading = _reading(words)

    def add(function: F) -> F:
        own = tuple(checked_function(each, parameters) for each in (function, worth or function))
        act, value = (_called_with(each, order) for each in own)
        answer = _answer(act, value, guessing=worth is None)
        custom.define(CustomRule(EFFECT, reading.shown, own, answer, reading))
        return function

    return add


def _words(phrase: object) -> list[str]:
    text = " ".join(phrase.split()).rstrip(".") if isinstance(phrase, str) else ""
    words = ["COLOUR" if word == "COLOR" else word for word in text.split()]
    if not _WORDS.fullmatch(text) or all(word in _BLANKS for word in words):
        raise WorkbenchError(
            'Give the phrase in words, without punctuation, as in @effect("Tax PLAYER N COLOUR").'
        )
    for blank in _BLANKS:
        if words.count(blank) > 1:
            raise WorkbenchError(f"A phrase may have {blank} only once.")
    return words


def _reading(words: list[str]) -> Phrase[Verb]:
    """The phrase as the parser takes it, if a card that bears it would be read as just that."""
    shown = " ".join(words)
    pattern = " ".join(_BLANKS[w][1] if w in _BLANKS else Scanner.plain(w) for w in words)
    verb = Verb(b.CUSTOM, b.TARGET if "PLAYER" in words else b.YOU, custom=shown)
    reading = Phrase(shown, pattern, verb)
    example = " ".join(_BLANKS[word][2] if word in _BLANKS else word for word in words)
    try:
        effects = parse_with(b.HOARDER, example, (reading,)).abilities[0].effects
    except WorkbenchError:
        effects = ()
    if [each.custom for each in effects] != [shown]:
        raise WorkbenchError(
            f"{quote(shown)} is, or starts like, something that card text already says. Choose"
            " other words."
        )
    return reading


def _called_with(function: Any, order: list[int]) -> Any:
    """`function`, taking a tuple of the player and every blank."""
    first, second, third = (*order, 0, 0, 0)[:3]
    return (
        lambda given: function(given[0]),
        lambda given: function(given[0], given[first]),
        lambda given: function(given[0], given[first], given[second]),
        lambda given: function(given[0], given[first], given[second], given[third]),
    )[len(order)]


def _answer(act: Any, value: Any, guessing: bool) -> Callable[..., int]:
    judge = (lambda given: 0) if guessing else value

    def answer(state: State, asked: int, seat: int, aim: int, amount: int, colour: int) -> int:
        player, target = Player(state, seat, asked), Player(state, aim, asked)
        given = player, amount, COLOUR_NAMES[max(colour, 0)], target
        if asked == Request.ACT:
            act(given)
            return 0
        if guessing:
            return _guessed_worth(state, aim, amount, colour)
        return scaled(judge(given), worths.NEEDED_TOKEN)

    return answer


@rule
def _guessed_worth(state: State, target: int, amount: int, colour: int) -> int:
    """As if it brought the player its number of tokens, and harmed the target."""
    harm = 0 if target == NONE else worths.lead_of(state, target)
    if colour == NONE:
        return harm + amount * worths.NEEDED_TOKEN
    return harm + worths.own_tokens(state, colour, amount)
