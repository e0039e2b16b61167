"""Moves as rules see them."""

from typing import Annotated

from workbench.engine.model.records import Record, Small

MAX_MOVES = 16_384


class Move(Record):
    """One decision. Cards are named by face, so copies make one move. Unused fields are 0,
    except that `card`, `first` and `second` are NONE.
    """

    verb: Small
    card: Small  # the card that is played, used or discarded
    option: Small  # which of its abilities, from 0
    seat: Small
    first: Small  # further cards that the move names
    second: Small
    amount: Small
    numbers: Annotated[list[Small], 8]  # for a game's own use
    cards: Annotated[list[Small], 6]


class Moves(Record):
    """The legal moves of a position. `excused`, `draft` and `best` are scratch space.

    `scores` holds each move's `score_move`, once the `greedy` hook has been asked.
    """

    count: int
    excused: int  # the `if_able` refusals that no move avoids
    draft: Move
    items: Annotated[list[Move], MAX_MOVES]
    best: Annotated[list[Small], MAX_MOVES]
    scores: Annotated[list[float], MAX_MOVES]
