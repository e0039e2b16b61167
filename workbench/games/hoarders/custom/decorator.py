"""Phrases of card text whose effect a designer writes in Python."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from workbench.games.hoarders.custom.handles import Player
from workbench.games.hoarders.effects.kinds.custom import EFFECT
from workbench.games.hoarders.effects.worth import NEEDED_TOKEN, lead_of, own_tokens_worth
from workbench.games.hoarders.model.enums import COLOUR_NAMES
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.text.parts.effects import Steps, custom_production
from workbench.games.hoarders.text.patterns import Production
from workbench.games.hoarders.text.words import plain_words
from workbench.kit import NONE, WorkbenchError, custom, rule
from workbench.kit.custom import CustomRule, Request, checked_function, to_fixed_point

F = TypeVar("F", bound=Callable[..., Any])

# Each blank in a phrase, and its parameter.
_BLANKS = {"N": "amount", "COLOUR": "colour", "PLAYER": "target"}
_PATTERNS = {"N": "N", "COLOUR": "COLOUR [token]", "ONE_COLOUR": "ONE_COLOUR", "PLAYER": "OPPONENT"}
_WORDS = re.compile(r"[^\W\d_][\w'’ -]{0,119}")


def effect(phrase: str, *, worth: Callable[..., float] | None = None) -> Callable[[F], F]:
    """Add `phrase` to the language of card text, such as "Tax PLAYER N COLOUR".

    N is a number, COLOUR a colour and PLAYER an opponent whom the move names. The function takes
    the card's player, and then those of the three that the phrase has, in its order. `worth` takes
    the same, and tells `greedy` how many needed tokens the effect is worth. The phrase wins over a
    built-in one with the same words, in every table that is set up from now on.
    """
    words = _words(phrase)
    blanks = _blanks(words)
    parameters = ["player", *(_BLANKS[blank] for blank in blanks)]
    order = [1 + list(_BLANKS).index(blank) for blank in blanks]
    reading = _reading(words)

    def add(function: F) -> F:
        own = tuple(checked_function(each, parameters) for each in (function, worth or function))
        act, value = (_called_with(each, order) for each in own)
        answer = _answer(act, value, guessing=worth is None)
        custom.define(CustomRule(EFFECT, " ".join(words), own, answer, reading))
        return function

    return add


def _words(phrase: object) -> list[str]:
    text = " ".join(phrase.split()).rstrip(".") if isinstance(phrase, str) else ""
    words = [re.sub("^(ONE_)?COLOR$", r"\1COLOUR", word) for word in text.split()]
    if not _WORDS.fullmatch(text) or all(word in _PATTERNS for word in words):
        raise WorkbenchError(
            'Give the phrase in words, without punctuation, as in @effect("Tax PLAYER N COLOUR").'
        )
    for blank in _BLANKS:
        if _blanks(words).count(blank) > 1:
            raise WorkbenchError(f"A phrase may have {blank} only once.")
    return words


def _blanks(words: list[str]) -> list[str]:
    """ONE_COLOUR is a colour too, which the player chooses."""
    return [word.removeprefix("ONE_") for word in words if word in _PATTERNS]


def _reading(words: list[str]) -> Production[Steps]:
    """The phrase as the parser takes it."""
    pattern = (_PATTERNS.get(word) or " ".join(plain_words(word)) for word in words)
    return custom_production(" ".join(words), " ".join(pattern))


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
    estimate = (lambda given: 0) if guessing else value

    def answer(state: State, request: int, seat: int, other: int, amount: int, colour: int) -> int:
        aimed_at = seat if other == NONE else other  # a response may turn it on its own player
        player, target = Player(state, seat, request), Player(state, aimed_at, request)
        given = player, amount, COLOUR_NAMES[max(colour, 0)], target
        if request == Request.ACT:
            act(given)
            return 0
        if guessing:
            return _guessed_worth(state, other, amount, colour)
        return to_fixed_point(estimate(given), NEEDED_TOKEN)

    return answer


@rule
def _guessed_worth(state: State, target: int, amount: int, colour: int) -> int:
    """The worth of gaining the effect's number of tokens, and of harming the target."""
    harm = 0 if target == NONE else lead_of(state, target)
    if colour == NONE:
        return harm + amount * NEEDED_TOKEN
    return harm + own_tokens_worth(state, colour, amount)
