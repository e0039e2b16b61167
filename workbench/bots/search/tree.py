"""The search tree: a hash table of nodes, each keyed by the moves that lead to it."""

import math
from typing import Annotated

from workbench.bots.search.secrecy import has_verb
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Record

FULL_REWARD = 1000  # rewards are whole numbers, so that their sums are exact
ROOT_KEY = 0

_MAX_DEPTH = 32
_EXPANSION_VISITS = 32  # a node is a leaf until it has had so many
_PRIOR_VISITS = 8.0  # a move starts as if it had done as well as the likeliest this many times


class SearchNode(Record):
    key: int  # 0 while the slot is free
    visits: int
    reward: int  # the sum for the seat that made the move
    availability: int  # the visits to its parent in whose world the move was legal


class SearchPath(Record):
    """The nodes that one simulation passed, and the seat that moved into each."""

    depth: int
    slots: Annotated[list[int], _MAX_DEPTH]
    seats: Annotated[list[int], _MAX_DEPTH]


@rule
def _hashed(key: int, field: int) -> int:
    """It stays within 63 bits, so Python and compiled code agree."""
    return (key * 65_599 + field + 1) & (2**46 - 1)


@rule
def key_of(parent: int, move: Move) -> int:
    key = _hashed(0, move.amount)
    for field in (move.verb, move.card, move.option, move.seat, move.first, move.second):
        key = _hashed(key, field)
    for index in range(len(move.numbers)):
        key = _hashed(key, move.numbers[index])
    for index in range(len(move.cards)):
        key = _hashed(key, move.cards[index])
    return mix(parent, key) | 1


@rule
def _slot(nodes: list[SearchNode], key: int) -> int:
    """Where the node is, or would go. A simulation adds one at most, so there is always room."""
    slot = key % len(nodes)
    while nodes[slot].key != key and nodes[slot].key != 0:
        slot = (slot + 1) % len(nodes)
    return slot


@rule
def descend(nodes: list[SearchNode], path: SearchPath, key: int, seat: int) -> SearchNode:
    """Add the node of `key` to the path, and to the tree if it is new."""
    slot = _slot(nodes, key)
    path.slots[path.depth], path.seats[path.depth] = slot, seat
    path.depth += 1
    nodes[slot].key = key
    return nodes[slot]


@rule
def is_leaf(node: SearchNode, path: SearchPath) -> bool:
    return node.visits < _EXPANSION_VISITS or path.depth == _MAX_DEPTH


@rule
def likeliest(priors: list[float], count: int) -> int:
    """The index of the first of the highest among `count` priors."""
    best = 0
    for index in range(1, count):
        if priors[index] > priors[best]:
            best = index
    return best


@rule
def select(
    nodes: list[SearchNode], parent: int, moves: Moves, priors: list[float], unknown_verbs: int
) -> int:
    """The move to try in this world, by PUCT over availability counts.

    Moves with one of `unknown_verbs` have no node, and are made only where they are the likeliest.
    """
    chosen = likeliest(priors, moves.count)
    if has_verb(unknown_verbs, moves.items[chosen]):
        return chosen
    usual = nodes[_slot(nodes, key_of(parent, moves.items[chosen]))]
    if usual.visits == 0:
        return chosen
    baseline, best = usual.reward / usual.visits, -1.0
    for index in range(moves.count):
        if has_verb(unknown_verbs, moves.items[index]):
            continue
        node = nodes[_slot(nodes, key_of(parent, moves.items[index]))]
        node.availability += node.key != 0
        chances = max(node.availability, node.visits) if node.key else usual.visits
        score = (node.reward + baseline * _PRIOR_VISITS) / (node.visits + _PRIOR_VISITS)
        score += FULL_REWARD * priors[index] * math.sqrt(chances) / (1 + node.visits)
        if score > best:
            chosen, best = index, score
    return chosen


@rule
def reward_of(value: float) -> int:
    if not 0 <= value <= 1:
        raise ValueError("a value must be from 0 to 1")
    return int(FULL_REWARD * value)


@rule
def backpropagate(nodes: list[SearchNode], path: SearchPath, values: list[float]) -> None:
    for depth in range(path.depth):
        node = nodes[path.slots[depth]]
        node.visits += 1
        node.reward += reward_of(values[path.seats[depth]])
