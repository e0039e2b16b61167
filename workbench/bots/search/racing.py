"""The search of a learned bot: a race among its likeliest moves.

All candidates are tried in one sampled world after another. The policy plays on until the mover's
next turn has ended, and the critic then gives the chance of winning. A candidate leaves the race
when it has little hope of beating the leader, so most decisions take only a few worlds.

Nearly all of the gain comes from rare blunders, and the policy is often sure of those. So no
decision is passed over, and many moves get a first try.
"""

import math
from typing import Annotated

from workbench.bots.learning import critic, policy
from workbench.bots.learning.policy import Network
from workbench.bots.search.shared_luck import renew_luck
from workbench.bots.search.tree import likeliest
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import allocating_rule, rule
from workbench.engine.backend.primitives import mix, new_records, new_states, wipe
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Record, at_address
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden
from workbench.engine.ops.results import is_over

# These were fitted to the true gains of the moves that a race changes. Most are chances of winning.
_HANDICAP = 0.25
_HANDICAP_A_LOGIT, _MOST_LOGITS = 0.01, 10.0  # more for a move that the policy likes less
_UNSEEN_SPREAD = 0.4  # allows for what the worlds so far have not shown
_STANDARD_ERRORS = 1.5
_TOLERANCE = 0.8  # over the root of the budget, it is a gain that is too small to look for


class RaceParameters(Record):
    budget: int  # the most simulations of one decision
    policy: int  # the address of the learned bot's hook
    network: int  # and that of its `Network`


class RaceScratch(Record):
    chances: Annotated[list[float], MAX_SEATS]
    hidden: HiddenCards
    moves: Moves


class Challenger(Record):
    """A move that may be better than the policy's favourite."""

    index: int  # among the legal moves
    handicap: float  # what it must gain, over all worlds together, to be preferred
    gain: float  # its chance of winning less the favourite's, summed over the worlds so far
    squares: float
    is_out: bool


@rule
def _shortlist(moves: Moves, challengers: list[Challenger]) -> int:
    """Return the favourite and fill in the next likeliest, by the logits in `moves.scores`."""
    favourite = likeliest(moves.scores, moves.count)
    best, moves.scores[favourite] = moves.scores[favourite], -math.inf
    for rank in range(len(challengers)):
        challenger, index = challengers[rank], likeliest(moves.scores, moves.count)
        wipe(challenger)
        challenger.index = index
        challenger.handicap = _HANDICAP + _HANDICAP_A_LOGIT * min(
            best - moves.scores[index], _MOST_LOGITS
        )
        moves.scores[index] = -math.inf
    return favourite


@rule
def _chance_after(
    move: Move,
    sampled: BaseState,
    world: BaseState,
    network: Network,
    scratch: RaceScratch,
) -> float:
    """One simulation. All end at the same turn, where the critic's errors are alike and cancel."""
    calls.reset_state(world, sampled)
    calls.make_move(world, move)
    turn = sampled.turns
    while not is_over(world):
        if world.turns != turn:
            turn = world.turns
            renew_luck(world, sampled)
        if turn > sampled.turns + sampled.seats:
            break
        calls.step(world, scratch.moves)
    critic.judge(scratch.chances, world, policy.weights_of(network), network.plan)
    return scratch.chances[sampled.to_move]


@rule
def _lead(challenger: Challenger) -> float:
    return challenger.gain - challenger.handicap


@rule
def _doubt(challenger: Challenger, worlds: int) -> float:
    """By how much its `_lead` may be off. A few worlds that agree do not yet make it sure."""
    spread = max(0.0, challenger.squares - challenger.gain * challenger.gain / (worlds + 1))
    return _STANDARD_ERRORS * math.sqrt(spread + _UNSEEN_SPREAD * _UNSEEN_SPREAD)


@rule
def _leader(challengers: list[Challenger]) -> tuple[int, float]:
    """The rank of the best challenger and its lead, or NONE and 0 if the favourite is best."""
    leader, best = NONE, 0.0
    for rank in range(len(challengers)):
        if not challengers[rank].is_out and _lead(challengers[rank]) > best:
            leader, best = rank, _lead(challengers[rank])
    return leader, best


@rule
def _drop_hopeless(challengers: list[Challenger], worlds: int, tolerance: float) -> int:
    """Return how many are still to be tried, which is 0 once the race is decided."""
    (leader, best), left, slack = _leader(challengers), 0, worlds * tolerance
    for rank in range(len(challengers)):
        challenger = challengers[rank]
        if rank != leader and _lead(challenger) + _doubt(challenger, worlds) <= best + slack:
            challenger.is_out = True
        left += not challenger.is_out
    if left == 1 and leader != NONE and best + slack > _doubt(challengers[leader], worlds):
        return 0
    return left


@rule
def _race(
    state: BaseState,
    moves: Moves,
    random_bits: int,
    states: list[BaseState],
    scratches: list[RaceScratch],
    challengers: list[Challenger],
) -> int:
    parameters = calls.parameters_of(state, state.to_move, RaceParameters)
    network, scratch = at_address(Network, parameters.network), scratches[0]
    root, sampled, world = states[0], states[1], states[2]
    calls.choose_greedily(state, moves, random_bits)
    policy.write_logits(state, moves, network, calls.measure)
    favourite = _shortlist(moves, challengers)
    calls.copy_state(root, state)
    for seat in range(root.seats):
        root.code.bots[seat], root.code.parameters[seat] = parameters.policy, parameters.network
    list_hidden(root, root.to_move, scratch.hidden)
    calls.copy_state(sampled, root)
    calls.copy_state(world, root)
    left, worlds, budget = len(challengers), 0, parameters.budget
    while 0 < left < budget and not state.fault:  # a fault is set from outside, to stop it
        calls.reset_state(sampled, root)
        calls.sample_world(sampled, scratch.hidden, scratch.moves, mix(random_bits, worlds))
        usual = _chance_after(moves.items[favourite], sampled, world, network, scratch)
        for rank in range(len(challengers)):
            challenger = challengers[rank]
            if not challenger.is_out:
                move = moves.items[challenger.index]
                gain = _chance_after(move, sampled, world, network, scratch) - usual
                challenger.gain += gain
                challenger.squares += gain * gain
        worlds, budget = worlds + 1, budget - left - 1
        left = _drop_hopeless(challengers, worlds, _TOLERANCE / math.sqrt(parameters.budget))
    leader = _leader(challengers)[0]
    return favourite if leader == NONE else challengers[leader].index


@allocating_rule
def race(state: BaseState, moves: Moves, random_bits: int) -> int:
    """The index of the best of two or more `moves`, by the mover's `RaceParameters`."""
    budget = calls.parameters_of(state, state.to_move, RaceParameters).budget
    count = min(moves.count, max(2, int(math.sqrt(budget))))
    challengers = new_records(Challenger, count - 1)
    # The lists are passed whole: Numba would free one that is reached only through a record.
    return _race(
        state, moves, random_bits, new_states(state, 3), new_records(RaceScratch, 1), challengers
    )
