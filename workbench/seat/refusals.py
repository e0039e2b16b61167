"""Telling a seat why it cannot do something, without telling it anything else.

A game's refusals may read hidden cards. So they are worded in a stand-in for the true position,
which is made only from what the seat has seen.
"""

from workbench.bots import Lineup
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.records import blank
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden
from workbench.engine.play.position import Position
from workbench.errors import IllegalMove, MoveError
from workbench.history.explaining import Explanation, why_not
from workbench.text import quote


def look_alike(position: Position, seat: int, seed: int = 0) -> Position:
    """A position that `seat` cannot tell from this one, with all else drawn from `seed`."""
    state, hidden = position.copy_state(), blank(HiddenCards)
    list_hidden(state, seat, hidden)
    Lineup(position.setup, "random").sample_world(state, hidden, seed)
    return Position.of(position.setup, state)


def read_move(position: Position, text: str) -> LegalMove:
    """Like `Position.read`, with an error that the player to move may be shown."""
    try:
        return position.read(text)
    except MoveError:
        pass
    look_alike(position, position.state.to_move).read(text)
    raise IllegalMove(f"{quote(text)} is not legal here.")


def why_not_card(position: Position, name: str) -> Explanation:
    """Why the player to move cannot use the card."""
    return why_not(look_alike(position, position.state.to_move), name)
