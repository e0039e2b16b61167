"""Looking inside a step: the table after each of its events, and what changed."""

import copy
import itertools
from collections import Counter
from functools import lru_cache
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.model.zones import Place
from workbench.engine.ops.piles import insert_at
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.query.facts import Facts
from workbench.history.tree import Change, Node
from workbench.history.triggers import fire


def perform(position: Position, change: Change, recorder: MoveRecorder) -> Transition:
    """Make a recorded move or trigger again."""
    if change.kind == "trigger":
        return fire(position, change.text, change.player or 0, change.pay, recorder)[1]
    return position.recorded(position.read(change.text), recorder)


def reproduces(node: Node) -> bool:
    """Whether the rules still make this step as it was made. A designer's may have changed."""
    setup = node.position.setup
    if node.parent is None or node.change.kind == "edit" or not setup.has_designers_code:
        return True
    try:
        return node.shows(
            perform(node.parent.position, node.change, MoveRecorder(setup, node.chance))
        )
    except Exception:  # a designer's rule may now raise anything
        return False


@lru_cache(maxsize=4)
def frames(node: Node) -> tuple[Position, ...]:
    """The table after each event of `node`. They are filmed on demand, by making the move again."""
    if node.parent is None or node.change.kind == "edit" or not reproduces(node):
        return (node.position,) * len(node.events)
    setup = node.position.setup
    recorder = MoveRecorder(setup, node.chance, filming=True)
    perform(node.parent.position, node.change, recorder)
    for before, state in itertools.pairwise([node.parent.position.state, *recorder.frames]):
        state.triggered = False
        _leave_lifted_cards(setup, before, state)
    return tuple(Position.of(setup, state) for state in recorder.frames)


def _leave_lifted_cards(setup: Setup, before: BaseState, state: BaseState) -> None:
    """A card that is between two zones is shown where it lay, so that none goes missing."""
    piles = [(place.pile(before), place.pile(state)) for place in setup.places]
    lying = {card for _, pile in piles for card in pile.cards[: pile.size]}
    for old, pile in piles:
        for index, card in enumerate(old.cards[: old.size]):
            if card not in lying:
                insert_at(pile, index, card)


def moved_cards(before: Position, after: Position) -> frozenset[int]:
    """The ids, in `after`, of the cards that are new to their zones."""
    moved = set[int]()
    earlier = {(place.zone.name, place.seat): place for place in before.setup.places}
    for place in after.setup.places:
        old = earlier.get((place.zone.name, place.seat))
        was = _contents(before, old) if old else {}
        now = _contents(after, place)
        gained = Counter(now.values()) - Counter(was.values())
        for card in sorted(now, key=lambda card: card in was):
            if gained[now[card]] > 0:
                gained[now[card]] -= 1
                moved.add(card)
    return frozenset(moved)


def _contents(position: Position, place: Place) -> dict[int, str]:
    state, cards = position.state, position.setup.cards
    pile = place.pile(state)
    return {card: cards[state.cards[card].face].name for card in pile.cards[: pile.size]}


def differences(
    one: Position, other: Position, seat: int | None = None
) -> dict[str, tuple[Any, Any]]:
    """Each switch (`rules.NAME`), card of the deck (`deck.NAME`) and fact that differs."""
    settings = _unequal(_settings(one.setup), _settings(other.setup))
    return settings | fact_differences(one, other, seat)


def fact_differences(
    one: Position, other: Position, seat: int | None = None
) -> dict[str, tuple[Any, Any]]:
    """Each fact that differs, with both values, as the designer or `seat` sees them."""
    return _unequal(dict(Facts(one, seat)), dict(Facts(other, seat)))


def _settings(setup: Setup) -> dict[str, Any]:
    switches = {f"rules.{name}": copy.deepcopy(value) for name, value in setup.switches.items()}
    cards = {f"deck.{c.name}": f"{c.count} × {c.kind}: {c.text}" for c in setup.deck or ()}
    return switches | cards


def _unequal(first: dict[str, Any], second: dict[str, Any]) -> dict[str, tuple[Any, Any]]:
    pairs = {name: (first.get(name), second.get(name)) for name in {**first, **second}}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
