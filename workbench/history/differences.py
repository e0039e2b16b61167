"""What differs between two positions."""

import copy
from collections import Counter, defaultdict
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.engine.query.facts import UNSEEN, Facts
from workbench.formats.scenario.sealed_moves import sealed_moves_of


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
    return {
        card: cards[state.cards[card].face].name if position.is_known(card) else UNSEEN
        for card in pile.cards[: pile.size]
    }


def differences(
    one: Position, other: Position, seat: int | None = None
) -> dict[str, tuple[Any, Any]]:
    """Each switch (`rules.NAME`), card of the deck (`deck.NAME`) and fact that differs."""
    settings = _unequal(_settings(one.setup), _settings(other.setup))
    return settings | fact_differences(one, other, seat)


def fact_differences(
    one: Position, other: Position, seat: int | None = None
) -> dict[str, tuple[Any, Any]]:
    """Each fact, sealed move, note and counter on a card that differs, as `seat` sees them."""
    return _unequal(_facts(one, seat), _facts(other, seat))


def _facts(position: Position, viewer: int | None) -> dict[str, Any]:
    names = position.setup.names
    sealed = {
        f"{names[seat]}.sealed": move.text if move.text and viewer in (None, seat) else UNSEEN
        for seat, move in sealed_moves_of(position).items()
    }
    pending = {"pending": " ".join(position.notes()) or None}
    return dict(Facts(position, viewer)) | sealed | pending | _counters_on_cards(position)


def _counters_on_cards(position: Position) -> dict[str, str]:
    """`Ann.table.Jar` for each face with counters, which lie only on cards in full view."""
    setup, found = position.setup, defaultdict[str, list[str]](list)
    for place in setup.places if setup.card_counters else ():
        for held in position.cards(place):
            if held.card and held.counters:
                text = ", ".join(c.describe(value, setup.names) for c, value in held.counters)
                found[f"{place.name}.{held.card.name}"].append(text)
    return {name: "; ".join(sorted(copies)) for name, copies in found.items()}


def _settings(setup: Setup) -> dict[str, Any]:
    switches = {f"rules.{name}": copy.deepcopy(value) for name, value in setup.switches.items()}
    cards = {f"deck.{c.name}": _summary(c) for c in setup.deck or ()}
    return switches | cards


def _summary(card: Card) -> str:
    values = "".join(f", {column} {value}" for column, value in card.values.items())
    further = {"ability": "; ".join(card.abilities), "cost": card.cost, "logic": card.logic}
    cells = "".join(f" ({column}: {cell})" for column, cell in further.items() if cell)
    return f"{card.count} × {card.kind}{values}: {card.text}".removesuffix(": ") + cells


def _unequal(first: dict[str, Any], second: dict[str, Any]) -> dict[str, tuple[Any, Any]]:
    pairs = {name: (first.get(name), second.get(name)) for name in {**first, **second}}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
