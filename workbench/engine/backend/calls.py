"""The calls by which kernels reach a game's hooks."""

from collections.abc import Callable
from typing import Any

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import call, copy_bytes
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import R, at_address
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import bot_bits
from workbench.engine.ops.hidden_cards import HiddenCards, determinize
from workbench.engine.ops.manual import remove_manual
from workbench.engine.ops.sealing import reseal
from workbench.errors import RuleFault


@rule
def _checked(state: BaseState, result: int) -> int:
    if state.fault:
        raise RuleFault("A rule or a bot raised an error.")
    return result


@rule
def copy_state(target: BaseState, source: BaseState) -> None:
    copy_bytes(target, source, 0, source.bytes)


@rule
def reset_state(target: BaseState, source: BaseState) -> None:
    """Like `copy_state` but quicker, for a `target` that was once a whole copy of `source`."""
    for index in range(source.engine_tables.span_count):
        span = source.engine_tables.spans[index]
        copy_bytes(target, source, span.start, span.length)


@rule
def deal(state: BaseState, seed: int) -> None:
    """Deal a copy of `Setup.undealt_state()`."""
    _checked(state, call(state.code.deal, state, state, seed))


@rule
def list_legal(state: BaseState, moves: Moves) -> int:
    """Fill `moves` for a game that is not over, and return their number."""
    if _checked(state, call(state.code.legal, state, moves, 0)) == 0:
        raise RuleFault("The game goes on, but no move is legal.")
    return moves.count


@rule
def list_moves(state: BaseState, moves: Moves) -> int:
    """Like `list_legal`, for the moves that a bot chooses among."""
    list_legal(state, moves)
    remove_manual(state, moves)
    return moves.count


@rule
def choose(state: BaseState, moves: Moves) -> int:
    """The index of the move that the mover's bot picks. Bots are not asked about forced moves."""
    if moves.count == 1:
        return 0
    return _checked(state, call(state.code.bots[state.to_move], state, moves, bot_bits(state)))


@rule
def choose_greedily(state: BaseState, moves: Moves, random_bits: int) -> int:
    """The index of the move that `greedy` picks, whichever bot has the seat."""
    return _checked(state, call(state.code.greedy, state, moves, random_bits))


@rule
def parameters_of(state: BaseState, seat: int, layout: type[R]) -> R:
    """The record that `seat`'s bot was installed with. Every thread shares it, so only read it."""
    if not state.code.parameters[seat]:
        raise ValueError("this bot was given no parameters")
    return at_address(layout, state.code.parameters[seat])


@rule
def sample_world_with(
    state: BaseState,
    hidden: HiddenCards,
    moves: Any,
    seed: int,
    resample: Callable[[BaseState, int], None],
    choose_move: Callable[[BaseState, Any], Move],
) -> None:
    """Like `sample_world`, with the two functions that ask the game's rules and bots."""
    determinize(state, hidden, seed)
    if hidden.weighting.hook:
        _checked(state, call(hidden.weighting.hook, state, hidden, hidden.weighting.weights))
    resample(state, hidden.seat)
    reseal(state, moves, choose_move)


@rule
def _resample(state: BaseState, seat: int) -> None:
    if state.code.resample:
        _checked(state, call(state.code.resample, state, state, seat))


@rule
def _choose_move(state: BaseState, moves: Moves) -> Move:
    list_moves(state, moves)
    return moves.items[choose(state, moves)]


@rule
def sample_world(state: BaseState, hidden: HiddenCards, moves: Moves, seed: int) -> None:
    """Draw anew all that `hidden.seat` has not seen. `moves` is scratch space.

    The moves that other seats have sealed are chosen again, by their bots.
    """
    sample_world_with(state, hidden, moves, seed, _resample, _choose_move)


@rule
def make_move(state: BaseState, move: Move) -> None:
    _checked(state, call(state.code.apply, state, move, 0))


@rule
def score_position(state: BaseState, seat: int) -> int:
    return _checked(state, call(state.code.score_position, state, state, seat))


@rule
def measure(state: BaseState, which: int, seat: int) -> int:
    return _checked(state, call(state.code.measures[which], state, state, seat))


@rule
def step(state: BaseState, moves: Moves) -> int:
    """Let the mover's bot make one move, and return its index in `moves`."""
    list_moves(state, moves)
    index = choose(state, moves)
    make_move(state, moves.items[index])
    return index


@rule
def play_out(state: BaseState, moves: Moves) -> None:
    while state.ending < 0:
        step(state, moves)
