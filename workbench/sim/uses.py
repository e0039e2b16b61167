"""The cards that can be played and the abilities that can be used."""

from dataclasses import dataclass
from functools import lru_cache

from workbench.engine.model.setup import Setup


@dataclass(frozen=True)
class Use:
    """Playing a card from `zone`, or using one of its abilities there."""

    name: str
    move: tuple[int, int, int]  # its verb, card and option
    zone: str
    is_ability: bool = False

    @property
    def face(self) -> int:
        return self.move[1]


@lru_cache(maxsize=256)
def uses_of(setup: Setup) -> tuple[Use, ...]:
    """In the order of the deck, each card before its abilities.

    A trigger that bears its card's name plays that card, and any other is an ability. A card with
    text but no trigger of its own, such as one that stays in play, is played like the others.
    """
    cards = setup.cards
    uses = [
        Use(t.name, (t.verb, t.face, t.option), t.zone, t.name != cards[t.face].name)
        for t in setup.game.plays(setup)
    ]
    if plays := [use for use in uses if not use.is_ability]:
        verb, zone, covered = plays[0].move[0], plays[0].zone, {use.face for use in plays}
        uses += [
            Use(card.name, (verb, face, 0), zone)
            for face, card in enumerate(cards)
            if card.text and face not in covered and card.kind in setup.place(zone, 0).zone.holds
        ]
    present = (use for use in uses if cards[use.face].count)
    return tuple(sorted(present, key=lambda use: (use.face, use.is_ability)))
