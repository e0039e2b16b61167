"""When a game ends, short of stalling (P12, P32 to P34)."""

from workbench.games.pairs import events
from workbench.games.pairs.enums import Ending, EndingRule, GameEnds, PilesOut
from workbench.games.pairs.rules.scoring import end_game
from workbench.games.pairs.state import ENDING_SLOT, State
from workbench.kit import emit, rule
from workbench.kit.custom import Request, ask


@rule
def check_tables(state: State) -> None:
    """P12, after a whole move."""
    if not state.rules.going_out:
        state.gone_out = 0  # in case the switch was turned off after someone had gone out
        return
    for seat in range(state.seats):
        if state.players[seat].table.size == 0 and not state.gone_out:
            state.gone_out = 1
            emit(state, events.WENT_OUT, seat, word=state.rules.ending)
    if state.gone_out and state.rules.ending == GameEnds.AT_ONCE:
        end_game(state, Ending.WENT_OUT)


@rule
def _piles_are_out(state: State) -> bool:
    if state.rules.piles_out == PilesOut.PLAY_ON or state.draw.size > 0:
        return False
    return state.rules.piles_out == PilesOut.DRAW_PILE or state.discard.size == 0


@rule
def _ending_rule_is_met(state: State) -> bool:
    for seat in range(state.seats):
        if ask(state, ENDING_SLOT, Request.SCORE, seat):
            return True
    return False


@rule
def check_endings_of_turn(state: State) -> None:
    """P12, P32 and P34, in that order, once a turn is over."""
    if state.rules.ending == GameEnds.END_OF_ROUND and state.turn != state.seats - 1:
        return
    if state.gone_out:
        end_game(state, Ending.WENT_OUT)
    elif _piles_are_out(state):
        both = state.rules.piles_out == PilesOut.BOTH_PILES
        emit(state, events.PILES_RAN_OUT, state.turn, word=int(both))
        end_game(state, Ending.PILES_OUT)
    elif state.rules.ending_rule == EndingRule.CUSTOM and _ending_rule_is_met(state):
        end_game(state, Ending.ENDING_RULE)
