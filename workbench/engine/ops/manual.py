"""Manual cards, which a person may play and bots leave alone."""

from workbench.engine.backend.compiling import rule
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.state import MAX_PLAY_VERB, NONE, BaseState


@rule
def is_manual(state: BaseState, move: Move) -> bool:
    """Whether `move` plays a card that is not simulated."""
    tables = state.engine_tables
    if move.card == NONE or move.verb > MAX_PLAY_VERB or not tables.manual_verbs >> move.verb & 1:
        return False
    return move.card < len(tables.manual_faces) and tables.manual_faces[move.card] == 1


@rule
def remove_manual(state: BaseState, moves: Moves) -> None:
    """Take the moves that play a manual card off the list, unless there is no other."""
    kept = 0
    for index in range(moves.count if state.engine_tables.manual_verbs else 0):
        if not is_manual(state, moves.items[index]):
            moves.items[kept] = moves.items[index]
            kept += 1
    if kept:
        moves.count = kept
