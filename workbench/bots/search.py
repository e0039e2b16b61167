"""The `search` bot: information-set Monte Carlo tree search, for any game.

Each playout starts from a world dealt anew from what the seat has seen, walks down one tree that
all worlds share, and is finished by `greedy`. At the root the candidates play the same worlds and
the worse half is dropped in each heat (sequential halving), which wastes far less of a small
budget on luck than a bandit would.
"""

import math
from functools import cache
from typing import Annotated, Any

import numpy as np

from workbench.bots import tree
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import allocating_rule, compile_hook, rule
from workbench.engine.backend.primitives import call, mix
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Record, dtype_of
from workbench.engine.model.state import MAX_SEATS, UNLIMITED, BaseState
from workbench.engine.ops.hidden_cards import HiddenCards, determinize, list_hidden
from workbench.engine.ops.outcomes import outcome_of

DEFAULT_BUDGET = 500
MAX_BUDGET = 1_000_000

_PLAYOUTS_PER_CANDIDATE = 40  # with fewer, luck and not merit would pick the survivors
_DOUBT = 1.0  # standard errors by which a move must beat greedy's


class Candidate(Record):
    index: int  # among the legal moves
    gain: int  # its score less that of greedy's choice, summed over the worlds so far
    squares: int


class Scratch(Record):
    stalled: int
    random_bits: int
    standings: Annotated[list[int], MAX_SEATS]
    scores: Annotated[list[int], MAX_SEATS]
    unseen: HiddenCards
    path: tree.Path
    moves: Moves


_STATE, _SCRATCH, _CANDIDATE, _NODE = map(dtype_of, (BaseState, Scratch, Candidate, tree.Node))
_STATE_BYTES = _STATE.itemsize


@rule
def _shortlist(
    state: BaseState, moves: Moves, scratch: Scratch, candidates: list[Candidate]
) -> None:
    """Fill `candidates` with the moves that greedy likes most, its own choice first."""
    left = scratch.moves
    left.count = moves.count
    for index in range(moves.count):
        left.items[index], moves.best[index] = moves.items[index], index
    for rank in range(len(candidates)):
        index = call(state.code.greedy, state, left, mix(scratch.random_bits, -1 - rank))
        candidates[rank].index = moves.best[index]
        left.count -= 1
        left.items[index], moves.best[index] = left.items[left.count], moves.best[left.count]


@rule
def _score(world: BaseState, scratch: Scratch) -> None:
    """Score each seat: half for winning, and half for its final lead, which is less noisy."""
    outcome = outcome_of(world, scratch.stalled)
    for seat in range(world.seats):
        scratch.standings[seat] = calls.score_position(world, seat)
    for seat in range(world.seats):
        own, rival = scratch.standings[seat], -UNLIMITED
        for other in range(world.seats):
            if other != seat:
                rival = max(rival, scratch.standings[other])
        lead = (own - rival) / (abs(own) + abs(rival) + 1)
        scratch.scores[seat] = int(tree.FULL_SCORE * ((outcome == seat) + (1 + lead) / 2) / 2)


@rule
def _playout(world: BaseState, move: Move, scratch: Scratch, nodes: list[tree.Node]) -> int:
    """Make `move`, follow the tree and then greedy, and return the score of the seat to move."""
    seat = world.to_move
    scratch.path.depth = 0
    node = tree.enter(nodes, scratch.path, tree.key_of(0, move), world.to_move)
    calls.make_move(world, move)
    while world.ending < 0 and tree.goes_on(node, scratch.path):
        index = 0
        if calls.list_moves(world, scratch.moves) > 1:
            favourite = calls.choose(world, scratch.moves)
            index = tree.select(nodes, node.key, scratch.moves, favourite)
            key = tree.key_of(node.key, scratch.moves.items[index])
            node = tree.enter(nodes, scratch.path, key, world.to_move)
        calls.make_move(world, scratch.moves.items[index])
    calls.play_out(world, scratch.moves)
    _score(world, scratch)
    tree.back_up(nodes, scratch.path, scratch.scores)
    return scratch.scores[seat]


@rule
def _rank_challengers(candidates: list[Candidate], alive: int) -> None:
    """Sort all but greedy's choice by gain. Equals keep their order."""
    for rank in range(2, alive):
        while rank > 1 and candidates[rank].gain > candidates[rank - 1].gain:
            better, worse = candidates[rank], candidates[rank - 1]
            better.index, worse.index = worse.index, better.index
            better.gain, worse.gain = worse.gain, better.gain
            better.squares, worse.squares = worse.squares, better.squares
            rank -= 1


@rule
def _heats(candidates: int) -> int:
    """How many heats it takes to get down to a final between two, and to hold it."""
    heats = 1
    while candidates > 2:
        heats, candidates = heats + 1, (candidates + 1) // 2
    return heats


@rule
def _race(
    state: BaseState,
    moves: Moves,
    worlds: list[BaseState],
    scratches: list[Scratch],
    candidates: list[Candidate],
    nodes: list[tree.Node],
) -> int:
    root, world, scratch = worlds[0], worlds[len(worlds) // 2], scratches[0]
    calls.copy_state(root, state)
    for seat in range(root.seats):
        root.code.bots[seat] = root.code.greedy
    list_hidden(root, state.to_move, scratch.unseen)
    _shortlist(state, moves, scratch, candidates)
    alive, played, left = len(candidates), 0, state.code.budgets[state.to_move]
    for heats in range(_heats(alive), 0, -1):
        for _ in range(left // heats // alive):
            if state.fault:  # set from outside, to stop the game
                return 0
            usual = 0
            for rank in range(alive):
                calls.copy_state(world, root)
                determinize(world, scratch.unseen, mix(scratch.random_bits, played))
                score = _playout(world, moves.items[candidates[rank].index], scratch, nodes)
                usual = usual if rank else score
                candidates[rank].gain += score - usual
                candidates[rank].squares += (score - usual) ** 2
            played, left = played + 1, left - alive
        _rank_challengers(candidates, alive)
        alive = (alive + 1) // 2
    convincing = candidates[1].gain > _DOUBT * math.sqrt(candidates[1].squares)
    return candidates[int(convincing)].index


@allocating_rule
def _search(state: BaseState, moves: Moves, random_bits: int, stalled: int) -> int:
    budget = state.code.budgets[state.to_move]
    # A game's record is longer than `BaseState`, so each of the two worlds takes several entries.
    worlds: Any = np.empty(2 * (state.bytes // _STATE_BYTES + 1), _STATE)
    scratches: Any = np.empty(1, _SCRATCH)
    count = min(moves.count, max(2, budget // _PLAYOUTS_PER_CANDIDATE))
    candidates: Any = np.zeros(count, _CANDIDATE)
    nodes: Any = np.zeros(2 * budget + 1, _NODE)
    scratches[0].stalled, scratches[0].random_bits = stalled, random_bits
    # The arrays are passed whole: Numba would free one that is reached only through a record.
    return _race(state, moves, worlds, scratches, candidates, nodes)


@cache
def hook(stalled: int) -> Any:
    """The compiled bot, for games whose stalled endings are the bit mask `stalled`."""

    def body(state: BaseState, moves: Moves, random_bits: int) -> int:
        return _search(state, moves, random_bits, stalled)

    return compile_hook(allocating_rule(body), BaseState, Moves, allocates=True)
