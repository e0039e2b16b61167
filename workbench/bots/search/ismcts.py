"""The search at the root, by sequential halving.

Each simulation starts from a world that is sampled from what the seat has seen, and walks down
one tree that all worlds share. At the root the candidates play the same worlds, and the worse half
is dropped in each round. That wastes far less of a small budget on luck than a bandit would.
"""

import math
from collections.abc import Callable

from workbench.bots.search import tree
from workbench.bots.search.evaluation import Prior, Value
from workbench.bots.search.simulation import SearchScratch, simulate
from workbench.bots.search.tree import SearchNode
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import allocating_rule, rule
from workbench.engine.backend.primitives import mix, new_records, new_states, wipe
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record
from workbench.engine.model.state import BaseState
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden

Sampler = Callable[[BaseState, HiddenCards, Moves, int], None]

_SIMULATIONS_PER_CANDIDATE = 40  # with fewer, luck would pick the survivors
_MARGIN = 1.0  # standard errors by which a move must beat the prior's likeliest


class SearchParameters(Record):
    budget: int
    secret_verbs: int
    shared: int  # the address of the parameters that the sampler, prior and value read, or 0


class Candidate(Record):
    index: int  # among the legal moves
    gain: int  # its reward less that of the first candidate, summed over the worlds so far
    squares: int


@rule
def _prepare_root(root: BaseState, state: BaseState, scratch: SearchScratch) -> None:
    """Make `root` the state that each world starts as, with greedy in every seat."""
    parameters = calls.parameters_of(state, state.to_move, SearchParameters)
    calls.copy_state(root, state)
    for seat in range(root.seats):
        root.code.bots[seat], root.code.parameters[seat] = root.code.greedy, parameters.shared
    list_hidden(root, root.to_move, scratch.hidden)
    scratch.secret_verbs = parameters.secret_verbs


@rule
def _shortlist(
    world: BaseState,
    moves: Moves,
    random_bits: int,
    scratch: SearchScratch,
    candidates: list[Candidate],
    prior: Prior,
) -> None:
    """Fill `candidates`, each with the prior's likeliest among the moves that are left."""
    left, indices = scratch.moves, moves.best
    left.count = moves.count
    for index in range(moves.count):
        left.items[index], indices[index] = moves.items[index], index
    for rank in range(len(candidates)):
        prior(world, left, mix(random_bits, -1 - rank), scratch.priors)
        index = tree.likeliest(scratch.priors, left.count)
        wipe(candidates[rank])
        candidates[rank].index = indices[index]
        left.count -= 1
        left.items[index], indices[index] = left.items[left.count], indices[left.count]


@rule
def _sort_challengers(candidates: list[Candidate], alive: int) -> None:
    """Sort all but the first candidate by gain. Equals keep their order."""
    for rank in range(2, alive):
        while rank > 1 and candidates[rank].gain > candidates[rank - 1].gain:
            better, worse = candidates[rank], candidates[rank - 1]
            better.index, worse.index = worse.index, better.index
            better.gain, worse.gain = worse.gain, better.gain
            better.squares, worse.squares = worse.squares, better.squares
            rank -= 1


@rule
def _rounds(candidates: int) -> int:
    """How many rounds it takes, up to and with the last one between two candidates."""
    rounds = 1
    while candidates > 2:
        rounds, candidates = rounds + 1, (candidates + 1) // 2
    return rounds


@rule
def _sequential_halving(
    state: BaseState,
    moves: Moves,
    random_bits: int,
    states: list[BaseState],
    scratches: list[SearchScratch],
    candidates: list[Candidate],
    nodes: list[SearchNode],
    sampler: Sampler,
    prior: Prior,
    value: Value,
) -> int:
    root, world, scratch = states[0], states[1], scratches[0]
    _prepare_root(root, state, scratch)
    calls.copy_state(world, root)
    # The prior too is shown only sampled worlds, so it cannot read what the seat has not seen.
    sampler(world, scratch.hidden, scratch.moves, mix(random_bits, 0))
    _shortlist(world, moves, random_bits, scratch, candidates, prior)
    parameters = calls.parameters_of(state, state.to_move, SearchParameters)
    alive, worlds, budget = len(candidates), 0, parameters.budget
    for rounds_left in range(_rounds(alive), 0, -1):
        for _ in range(budget // rounds_left // alive):
            if state.fault:  # set from outside, to stop the game
                return 0
            baseline = 0
            for rank in range(alive):
                calls.reset_state(world, root)
                sampler(world, scratch.hidden, scratch.moves, mix(random_bits, worlds))
                move = moves.items[candidates[rank].index]
                reward = simulate(world, move, scratch, nodes, prior, value)
                baseline = baseline if rank else reward
                candidates[rank].gain += reward - baseline
                candidates[rank].squares += (reward - baseline) ** 2
            worlds, budget = worlds + 1, budget - alive
        _sort_challengers(candidates, alive)
        alive = (alive + 1) // 2
    is_better = candidates[1].gain > _MARGIN * math.sqrt(candidates[1].squares)
    return candidates[int(is_better)].index


@allocating_rule
def search(
    state: BaseState, moves: Moves, random_bits: int, sampler: Sampler, prior: Prior, value: Value
) -> int:
    """The index of the best of two or more `moves`, by the mover's `SearchParameters`."""
    budget = calls.parameters_of(state, state.to_move, SearchParameters).budget
    count = min(moves.count, max(2, budget // _SIMULATIONS_PER_CANDIDATE))
    states, scratches = new_states(state, 2), new_records(SearchScratch, 1)
    candidates, nodes = new_records(Candidate, count), new_records(SearchNode, 2 * budget + 1)
    for slot in range(len(nodes)):
        wipe(nodes[slot])
    # The lists are passed whole: Numba would free one that is reached only through a record.
    return _sequential_halving(
        state, moves, random_bits, states, scratches, candidates, nodes, sampler, prior, value
    )
