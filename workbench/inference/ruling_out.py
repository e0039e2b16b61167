"""What a history proves: a player who did not follow suit holds no card of that suit.

In a game with duties (`if_able` refusals), the position before each rival's move is dealt again
many times, from what the seat knew then. A card that the rival has in none of the deals that allow
the move is ruled out, for as long as no unseen card joins their others.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from workbench.bots import Lineup
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, from_bytes
from workbench.engine.model.state import BaseState
from workbench.engine.model.zones import Place
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden
from workbench.engine.ops.piles import has_seen, pile_number
from workbench.engine.play.position import Position
from workbench.errors import MoveError, RuleFault
from workbench.history.tree import Node
from workbench.sim.simulation import WorkerBuffers

_ENOUGH_DEALS, _MOST_DEALS = 1_000, 100_000  # that allow the move, and in all
_FEWEST_EXPECTED = 30  # copies in those deals, so that finding none is not down to chance
_DEALT, _ALLOWED = range(2)


def ruled_out(node: Node, seat: int) -> set[tuple[str, str]]:
    """Each zone and card for which the moves up to `node` leave `seat` no unseen copy there."""
    setup, found = node.position.setup, set[tuple[str, str]]()
    places = [place for place in setup.places if place.seat not in (None, seat)]
    for step in node.ancestry() if setup.game.refusals.if_able else ():
        # An edit or a shuffle may have changed the cards, and on paper the moves cannot be read.
        is_plain_move = step.change.kind == "move" and not (step.chance or step.position.unknown)
        if not (step.parent and is_plain_move and places):
            break
        before = step.parent.position
        places = [p for p in places if _only_lost_cards(p, before, step.position, seat)]
        own = [place for place in places if place.seat == step.change.player]
        if own and (code := _public_move(step, before, seat)):
            impossible = _impossible(before, code, seat)
            found.update(name for place in own for name in _names(place, before, impossible))
    return found


def _only_lost_cards(place: Place, before: Position, after: Position, seat: int) -> bool:
    """Whether `place` has cards that `seat` has not seen, all of which it had before."""

    def unseen(state: BaseState) -> set[int]:
        pile = place.pile(state)
        return {card for card in pile.cards[: pile.size] if not has_seen(state, seat, card)}

    return set() < unseen(after.state) <= unseen(before.state)


def _public_move(step: Node, before: Position, seat: int) -> bytes | None:
    """The code of the move that led to `step`, if `seat` saw all of it."""
    if before.phase.sealed or step.change.told_to(seat) != step.change.text:
        return None
    try:
        return before.read(step.change.text).code
    except MoveError:  # a designer's rule has changed since
        return None


def _names(place: Place, position: Position, impossible: Any) -> Iterator[tuple[str, str]]:
    cards = position.setup.cards
    return ((place.name, cards[face].name) for face in np.flatnonzero(impossible[place.number]))


@lru_cache(maxsize=1024)
def _impossible(position: Position, code: bytes, seat: int) -> Any:
    """For each pile and face, whether an unseen copy there would have made the move illegal."""
    setup, start = position.setup, position.copy_state()
    lineup, buffers = Lineup(setup, "random"), WorkerBuffers.of(setup)
    lineup.install(start, cross_check=False)
    counts = np.zeros((2, start.pile_count, len(setup.cards)), np.int64)
    deals, move = np.zeros(2, np.int64), from_bytes(Move, code)
    scratch = buffers.state, buffers.moves, blank(HiddenCards)
    try:
        _deal_again(start, *scratch, seat, move, counts, deals)
    except RuleFault:  # the question that follows plays such deals, and reports the error
        return np.zeros(counts.shape[1:], bool)
    expected = deals[_ALLOWED] * counts[_DEALT] / deals[_DEALT]
    return (counts[_ALLOWED] == 0) & (expected >= _FEWEST_EXPECTED)


@rule
def _are_same(one: Move, other: Move) -> bool:
    same = (one.verb, one.card, one.option) == (other.verb, other.card, other.option)
    same &= (one.seat, one.first, one.second) == (other.seat, other.first, other.second)
    for index in range(len(one.numbers)):
        same &= one.numbers[index] == other.numbers[index]
    for index in range(len(one.cards)):
        same &= one.cards[index] == other.cards[index]
    return same and one.amount == other.amount


@rule
def _is_listed(move: Move, moves: Moves) -> bool:
    for index in range(moves.count):
        if _are_same(moves.items[index], move):
            return True
    return False


@rule
def _count_unseen(state: BaseState, seat: int, counts: Any) -> None:
    for number in range(state.pile_count):
        pile = pile_number(state, number)
        for index in range(pile.size):
            if not has_seen(state, seat, pile.cards[index]):
                counts[number, state.cards[pile.cards[index]].face] += 1


@Kernel
def _deal_again(
    start: BaseState,
    state: BaseState,
    moves: Moves,
    hidden: HiddenCards,
    seat: int,
    move: Move,
    counts: Any,
    deals: Any,
) -> None:
    """Count all deals and their unseen cards, and apart from that those which allow `move`."""
    list_hidden(start, seat, hidden)
    calls.copy_state(state, start)
    while deals[_DEALT] < _MOST_DEALS and deals[_ALLOWED] < _ENOUGH_DEALS:
        calls.reset_state(state, start)
        calls.sample_world(state, hidden, moves, int(deals[_DEALT]))
        calls.list_moves(state, moves)
        for kind in range(1 + int(_is_listed(move, moves))):
            deals[kind] += 1
            _count_unseen(state, seat, counts[kind])
