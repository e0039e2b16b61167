"""The tree of `search`: a hash table of nodes, each keyed by the moves that lead to it."""

import math
from typing import Annotated

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Record

FULL_SCORE = 1000

_DEEPEST = 32
_RIPE = 32  # visits before a node gets children; until then greedy plays on from it
_FAVOUR = 0.8  # the share of exploration that goes to greedy's move
_PRIOR_VISITS = 8.0  # a move starts as if it had done as well as greedy's this many times


class Node(Record):
    key: int  # 0 while the slot is free
    visits: int
    score: int  # the sum for the seat that made the move
    available: int  # the visits to its parent in whose world the move was legal


class Path(Record):
    """The nodes that one playout passed, and the seat that moved into each."""

    depth: int
    slots: Annotated[list[int], _DEEPEST]
    seats: Annotated[list[int], _DEEPEST]


@rule
def _folded(key: int, field: int) -> int:
    return (key * 1021 + field + 1) & (2**52 - 1)


@rule
def key_of(parent: int, move: Move) -> int:
    key = 0
    for field in (move.verb, move.card, move.option, move.seat, move.first, move.second):
        key = _folded(key, field)
    for index in range(len(move.numbers)):
        key = _folded(key, move.numbers[index])
    for index in range(len(move.cards)):
        key = _folded(key, move.cards[index])
    return mix(parent, key) | 1


@rule
def _slot(nodes: list[Node], key: int) -> int:
    """Where the node is, or would go. A playout adds one node at most, so there is always room."""
    slot = key % len(nodes)
    while nodes[slot].key != key and nodes[slot].key != 0:
        slot = (slot + 1) % len(nodes)
    return slot


@rule
def enter(nodes: list[Node], path: Path, key: int, seat: int) -> Node:
    slot = _slot(nodes, key)
    path.slots[path.depth], path.seats[path.depth] = slot, seat
    path.depth += 1
    nodes[slot].key = key
    return nodes[slot]


@rule
def goes_on(node: Node, path: Path) -> bool:
    return node.visits >= _RIPE and path.depth < _DEEPEST


@rule
def select(nodes: list[Node], parent: int, moves: Moves, favourite: int) -> int:
    """The move to try in this world: PUCT over availability counts, with greedy as the prior."""
    usual = nodes[_slot(nodes, key_of(parent, moves.items[favourite]))]
    if usual.visits == 0:
        return favourite
    baseline = usual.score / usual.visits
    chosen, best = favourite, -1.0
    for index in range(moves.count):
        node = nodes[_slot(nodes, key_of(parent, moves.items[index]))]
        node.available += node.key != 0
        prior = _FAVOUR if index == favourite else (1 - _FAVOUR) / (moves.count - 1)
        chances = max(node.available, node.visits) if node.key else usual.visits
        score = (node.score + baseline * _PRIOR_VISITS) / (node.visits + _PRIOR_VISITS)
        score += FULL_SCORE * prior * math.sqrt(chances) / (1 + node.visits)
        if score > best:
            chosen, best = index, score
    return chosen


@rule
def back_up(nodes: list[Node], path: Path, scores: list[int]) -> None:
    for depth in range(path.depth):
        node = nodes[path.slots[depth]]
        node.visits += 1
        node.score += scores[path.seats[depth]]
