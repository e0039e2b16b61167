"""The cards that can be played and the abilities that can be used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.backend.compiling import rule
from workbench.engine.model.moves import Move
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE


@dataclass(frozen=True)
class CardUse:
    """Playing a card from `zone`, or using one of its abilities there."""

    name: str
    move: tuple[int, int, int]  # its verb, card and option
    zone: str
    is_ability: bool = False

    @property
    def face(self) -> int:
        return self.move[1]


@lru_cache(maxsize=256)
def card_uses(setup: Setup) -> tuple[CardUse, ...]:
    """In the order of the deck, each card before its abilities.

    An entry of `Game.plays` that bears its card's name plays that card, and any other is an
    ability. A card with text but no such entry, such as one that stays in play, is played like
    the others.
    """
    cards = setup.cards
    uses = [
        CardUse(t.name, (t.verb, t.face, t.option), t.zone, t.name != cards[t.face].name)
        for t in setup.game.plays(setup)
    ]
    if plays := [use for use in uses if not use.is_ability]:
        verb, zone, covered = plays[0].move[0], plays[0].zone, {use.face for use in plays}
        uses += [
            CardUse(card.name, (verb, face, 0), zone)
            for face, card in enumerate(cards)
            if card.text and face not in covered and card.kind in setup.place(zone, 0).zone.holds
        ]
    present = (use for use in uses if cards[use.face].count)
    return tuple(sorted(present, key=lambda use: (use.face, use.is_ability)))


def number_uses(uses: Sequence[CardUse]) -> NDArray[np.int64]:
    """For each verb, card and option, its index in `uses` or NONE."""
    numbers = np.full(np.max([(0, 0, 0), *(use.move for use in uses)], axis=0) + 1, NONE, np.int64)
    for number, use in enumerate(uses):
        numbers[use.move] = number
    return numbers


@rule
def count_use(move: Move, numbers: Any, counts: Any) -> None:
    """`numbers` comes from `number_uses`."""
    verbs, cards, options = numbers.shape
    if move.verb < verbs and 0 <= move.card < cards and 0 <= move.option < options:
        number = numbers[move.verb, move.card, move.option]
        if number != NONE:
            counts[number] += 1
