"""Making moves, and adding them to the list of legal ones."""

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.moves import MAX_MOVES, Move, Moves
from workbench.engine.model.records import blank
from workbench.engine.model.state import NONE


@rule
def reset(move: Move, verb: int, card: int, first: int, second: int) -> None:
    wipe(move)
    move.verb, move.card, move.first, move.second = verb, card, first, second


@rule
def _next_slot(moves: Moves) -> Move:
    if moves.count == MAX_MOVES:
        raise OverflowError("a position has more than 16,384 legal moves")
    moves.count += 1
    return moves.items[moves.count - 1]


@rule
def offer(moves: Moves, verb: int, card: int = NONE, first: int = NONE, second: int = NONE) -> Move:
    """Add a legal move, and return it so that further fields can be set."""
    move = _next_slot(moves)
    reset(move, verb, card, first, second)
    return move


@rule
def offer_draft(moves: Moves) -> Move:
    """Add a copy of `moves.draft` as a legal move, and return it."""
    move = _next_slot(moves)
    moves.items[moves.count - 1] = moves.draft
    return move


def new_move(verb: int, card: int = NONE, first: int = NONE, second: int = NONE) -> Move:
    """A move outside any list, for a game's reader of move text."""
    move = blank(Move)
    reset(move, verb, card, first, second)
    return move
