"""Mistakes in a designer's rule that raise no error, and would quietly make it another rule."""

import dis
import itertools
from collections.abc import Iterator
from types import CodeType, FunctionType

from workbench.games.pairs import cards
from workbench.kit.custom import codes_in
from workbench.kit.text import fold, quote

_WORDS = {"suit": cards.SUITS, "colour": cards.COLOURS}
_LOADS_A_CONSTANT = ("LOAD_CONST", "LOAD_COMMON_CONSTANT")  # the second, from Python 3.15
_RECASING = {"lower", "upper", "casefold", "title", "capitalize"}


def _texts(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        members = constant if isinstance(constant, tuple | frozenset) else [constant]
        yield from (member for member in members if isinstance(member, str))


def misspellings(function: FunctionType) -> Iterator[str]:
    """A message for each word that no card's suit, colour or rank can equal."""
    codes = list(codes_in(function.__code__))
    names = {name for code in codes for name in code.co_names}
    for text in sorted({text for code in codes for text in _texts(code)}):
        opening = f"{function.__name__} has {quote(text)}, but a card's"
        for attribute in () if names & _RECASING else sorted(names & _WORDS.keys()):
            for word in _WORDS[attribute]:
                if text != word and fold(word) in (fold(text), f"{fold(text)}s"):
                    yield f"{opening} {attribute} is written {quote(word)}."
        if "rank" in names and text.title() in cards.RANKS:
            yield f"{opening} rank is a number: write {cards.RANKS.index(text.title())}."


def returns_nothing(function: FunctionType) -> bool:
    """Whether every way out of `function` returns None."""
    for before, step in itertools.pairwise(dis.get_instructions(function)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return False
        plain_none = before.opname in _LOADS_A_CONSTANT and before.argrepr == "None"
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not plain_none):
            return False
    return True
