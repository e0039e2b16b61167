"""What the fields of a `Move` mean in Hoarders.

A move names its target as `seat`, a Hoarder there as `first`, and a card of the discard pile as
`second`. `numbers` holds the tokens after `giving` and `taking`. `cards` holds the faces that pay a
cost, rising, each plus 1 so that 0 is no card.
"""

from workbench.games.hoarders.model.enums import Colour
from workbench.kit import Move, rule

MAX_DISCARDS = 6
# Where the tokens of each side start in `Move.numbers`. PettingZoo agents see these places.
GIVING, TAKING = 0, 4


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
    return (
        Colour.YELLOW
        if given(move, Colour.YELLOW)
        else Colour.BLUE
        if given(move, Colour.BLUE)
        else Colour.RED
    )


@rule
def colour_taken(move: Move) -> int:
    """The colour after `taking`, for a move that names just one."""
    return (
        Colour.YELLOW
        if taken(move, Colour.YELLOW)
        else Colour.BLUE
        if taken(move, Colour.BLUE)
        else Colour.RED
    )
