"""What the cards of a deck have in them, so that its book explains no more than that."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from workbench.games.hoarders import script
from workbench.games.hoarders.deck import script_of
from workbench.games.hoarders.model.enums import Modifier, Timing
from workbench.kit import Card

T = TypeVar("T")


def _parts(part: object) -> Iterator[object]:
    """`part` and everything within it."""
    yield part
    if isinstance(part, tuple):
        yield from (inner for item in part for inner in _parts(item))
    elif dataclasses.is_dataclass(part):
        yield from _parts(tuple(getattr(part, field.name) for field in dataclasses.fields(part)))


class Features:
    """The cards of which a deck has a copy, the number of each kind, and their scripts' parts."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = [card for card in cards if card.count]
        self.kinds = Counter[str]()
        for card in self.cards:
            self.kinds[card.kind] += card.count
        self._parts = list(_parts(tuple(map(script_of, self.cards))))

    def all(self, kind: type[T]) -> list[T]:
        return [part for part in self._parts if isinstance(part, kind)]

    def has(self, *kinds: type) -> bool:
        return any(map(self.all, kinds))

    def does(self, *effects: str) -> bool:
        """Whether a card has any of the `EffectKind`s with these names."""
        return any(step.effect in effects for step in self.all(script.Do))

    def is_timed(self, *timings: Timing) -> bool:
        return any(ability.timing in timings for ability in self.all(script.Ability))

    def modifies(self, *modifiers: Modifier) -> bool:
        return any(each.modifier in modifiers for each in self.all(script.Standing))

    @property
    def has_reacting(self) -> bool:
        """Whether anything can be played or used when the turn player has finished playing."""
        reactions = (script_of(card) for card in self.cards if card.kind == "reaction")
        elsewhere = (Timing.RESPONSE, Timing.OWN_TURN)
        return self.is_timed(Timing.ANYTIME, Timing.OTHERS_TURN) or any(
            each.manual or each.abilities[0].timing not in elsewhere for each in reactions
        )
