"""The cards that can be played and the abilities that can be used."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.backend.compiling import rule
from workbench.engine.model.declarations import Trigger
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE

MoveKey = tuple[int, int, int]  # a verb, a card and an option
COULD, DID = range(2)  # the two sets of seats that `note_chances` keeps for each use


@dataclass(frozen=True)
class CardUse:
    """Playing a card from `zone`, or using one of its abilities there, by any of `moves`."""

    name: str
    face: int
    zone: str
    moves: tuple[MoveKey, ...]
    is_ability: bool = False


@lru_cache(maxsize=256)
def card_uses(setup: Setup) -> tuple[CardUse, ...]:
    """In the order of the deck, each card before its abilities.

    The entries of `Game.plays` for one card that share a name are one use. If that is the card's
    name they play the card, and otherwise they are an ability. A card with text that no entry
    plays, such as one that stays in play, is played like the others.
    """
    cards, entries = setup.cards, defaultdict[tuple[str, int], list[Trigger]](list)
    for play in setup.game.plays(setup):
        entries[play.name, play.face].append(play)
    uses = []
    for (name, face), group in entries.items():
        moves = tuple((play.verb, face, play.option) for play in group)
        uses.append(CardUse(name, face, group[0].zone, moves, name != cards[face].name))
    if plays := [use for use in uses if not use.is_ability]:
        verb, zone, covered = plays[0].moves[0][0], plays[0].zone, {use.face for use in plays}
        uses += [
            CardUse(card.name, face, zone, ((verb, face, 0),))
            for face, card in enumerate(cards)
            if card.text and face not in covered and card.kind in setup.place(zone, 0).zone.holds
        ]
    present = (use for use in uses if cards[use.face].count)
    return tuple(sorted(present, key=lambda use: (use.face, use.is_ability)))


def number_uses(uses: Sequence[CardUse]) -> NDArray[np.int64]:
    """For each verb, card and option, the index of its use in `uses`, or NONE."""
    indices = {move: index for index, use in enumerate(uses) for move in use.moves}
    numbers = np.full(np.max([(0, 0, 0), *indices], axis=0) + 1, NONE, np.int64)
    for move, index in indices.items():
        numbers[move] = index
    return numbers


@rule
def use_of(move: Move, numbers: Any) -> int:
    """Look `move` up in the result of `number_uses`."""
    verbs, cards, options = numbers.shape
    if move.verb < verbs and 0 <= move.card < cards and 0 <= move.option < options:
        return int(numbers[move.verb, move.card, move.option])
    return NONE


@rule
def note_chances(moves: Moves, chosen: int, seat: int, numbers: Any, chances: Any) -> None:
    """Add `seat` to those that could make each use among `moves`, and that did make its choice."""
    for index in range(moves.count):
        use = use_of(moves.items[index], numbers)
        if use != NONE:
            chances[use, COULD] |= 1 << seat
            chances[use, DID] |= int(index == chosen) << seat
