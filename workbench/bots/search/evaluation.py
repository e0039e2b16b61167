"""The default prior and value of the search, and the value of a finished game."""

from collections.abc import Callable

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.model.moves import Moves
from workbench.engine.model.state import UNLIMITED, BaseState
from workbench.engine.ops.results import are_partners, outcome_of

Prior = Callable[[BaseState, Moves, int, list[float]], None]
Value = Callable[[BaseState, Moves, list[float]], None]

_GREEDY_SHARE = 0.8


@rule
def greedy_prior(
    world: BaseState, moves: Moves, random_bits: int, probabilities: list[float]
) -> None:
    """Give most of the probability to greedy's move, and share the rest evenly."""
    for index in range(moves.count):
        probabilities[index] = (1 - _GREEDY_SHARE) / max(1, moves.count - 1)
    probabilities[calls.choose_greedily(world, moves, random_bits)] = _GREEDY_SHARE


@rule
def rollout_value(world: BaseState, moves: Moves, values: list[float]) -> None:
    """Let greedy play to the end, and value that."""
    calls.play_out(world, moves)
    final_value(world, values)


@rule
def _lead(world: BaseState, seat: int) -> float:
    """How far the seat's team is ahead of the best other, from -1 to 1.

    A team stands as well as its best `score_position`. With no other team, the lead is over 0.
    """
    own, rival = -UNLIMITED, -UNLIMITED
    for other in range(world.seats):
        if are_partners(world, seat, other):
            own = max(own, calls.score_position(world, other))
        else:
            rival = max(rival, calls.score_position(world, other))
    rival = 0 if rival == -UNLIMITED else rival
    return (own - rival) / (abs(own) + abs(rival) + 1)


@rule
def final_value(world: BaseState, values: list[float]) -> None:
    """Value each seat from 0 to 1: half for winning, and half for its lead, which is less noisy."""
    for seat in range(world.seats):
        values[seat] = ((outcome_of(world) >> seat & 1) + (1 + _lead(world, seat)) / 2) / 2
