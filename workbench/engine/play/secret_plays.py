"""Cards that a player lays face down, whose names the text of that move must not give away."""

import re
from collections.abc import Iterable

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import EVERYONE
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position, Transition


def secret_cards(before: Position, outcome: Transition, seat: int) -> list[int]:
    """The cards that `seat` knew and moved from one hidden zone to another, with none shown.

    A card counts as shown if it, or a copy, ends up face up or is named to all by an event.
    """
    seen = [card.seen for card in before.state.cards[: before.state.card_count]]
    # On paper a card may get its real face only in this move.
    cards, (was, now) = outcome.position.state.cards, map(_places, (before, outcome.position))
    moved = [card for card, place in now.items() if was.get(card, place) != place]
    named = {card for event in outcome.events if not event.redacted for card in event.cards}
    shown = named | {c for c in moved if _is_open(before, was[c]) or _is_open(before, now[c])}
    faces = {cards[card].face for card in shown} | {event.face for event in outcome.events}
    return [c for c in moved if seen[c] >> seat & 1 and cards[c].face not in faces]


def without_cards(text: str, position: Position, cards: Iterable[int]) -> str:
    """`text` with "a card" for the name of each of `cards`."""
    setup = position.setup
    secret = {setup.cards[position.state.cards[card].face].name for card in cards}
    if not any(name in text for name in secret):
        return text
    return _card_names(setup).sub(lambda name: "a card" if name[0] in secret else name[0], text)


def _places(position: Position) -> dict[int, Place]:
    piles = ((place, place.pile(position.state)) for place in position.setup.places)
    return {card: place for place, pile in piles for card in pile.cards[: pile.size]}


def _is_open(position: Position, place: Place) -> bool:
    return place.pile(position.state).audience == EVERYONE


def _card_names(setup: Setup) -> re.Pattern[str]:
    """The longest name comes first, so that "Ace" is not found in "Ace of Spades"."""
    names = sorted((card.name for card in setup.cards), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
