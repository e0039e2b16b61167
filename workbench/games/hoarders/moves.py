"""The tokens that a move names after `giving` and `taking`, which lie in `Move.numbers`."""

from workbench.games.hoarders.card_tables import BLUE, COLOURS, RED, YELLOW
from workbench.kit import Move, rule

GIVING, TAKING = 0, COLOURS  # where each side starts


@rule
def given(move: Move, colour: int) -> int:
    return move.numbers[GIVING + colour]


@rule
def taken(move: Move, colour: int) -> int:
    return move.numbers[TAKING + colour]


@rule
def set_given(move: Move, colour: int, amount: int) -> None:
    move.numbers[GIVING + colour] = amount


@rule
def set_taken(move: Move, colour: int, amount: int) -> None:
    move.numbers[TAKING + colour] = amount


@rule
def colour_given(move: Move) -> int:
    """The colour after `giving`, for a move that names just one."""
    return YELLOW if given(move, YELLOW) else BLUE if given(move, BLUE) else RED


@rule
def colour_taken(move: Move) -> int:
    """The colour after `taking`, for a move that names just one."""
    return YELLOW if taken(move, YELLOW) else BLUE if taken(move, BLUE) else RED
