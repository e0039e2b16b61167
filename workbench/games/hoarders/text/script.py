"""What a card's text means. The fields follow the records of `book`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from workbench.games.hoarders import card_tables as b
from workbench.kit import NONE

_ASKS = {
    b.REMOVE_HOARDER: b.ASKS_HOARDER,
    b.TAKE_OVER: b.ASKS_HOARDER | b.ASKS_OTHER,
    b.REMOVE_RESTRICTION: b.ASKS_RESTRICTED,
    b.TAKE_DISCARDED: b.ASKS_DISCARDED,
}


@dataclass(frozen=True)
class EffectText:
    op: int
    whom: int = b.YOU
    colour: int = NONE
    amount: int = 1
    per: int = NONE
    if_count: int = NONE
    if_least: int = 0
    continues: bool = False
    custom: str = ""  # the name of a designer's effect

    @property
    def asks(self) -> int:
        return _ASKS.get(self.op, b.ASKS_OTHER if self.whom == b.TARGET else 0)

    @property
    def trades(self) -> bool:
        """Whether the player names tokens for it, with `giving` or `taking`."""
        return self.colour == b.CHOSEN

    @property
    def yields(self) -> int:
        """The colours that it can bring its player, as a bit mask."""
        if self.custom:
            return 0 if self.colour == NONE else 1 << self.colour
        gains = self.op == b.GAIN and self.whom in (b.YOU, b.EVERYBODY)
        if not gains and self.op not in (b.STEAL, b.CONVERT, b.EXCHANGE):
            return 0
        return b.ALL_COLOURS if self.trades else 1 << self.colour


@dataclass(frozen=True)
class AbilityText:
    """`text` is as the designer wrote it. Two abilities that mean the same are equal."""

    text: str = field(compare=False)
    effects: tuple[EffectText, ...] = ()
    timing: int = b.HOARDING
    cues: int = 0
    if_count: int = NONE
    if_least: int = 0
    pay: tuple[int, ...] = (0, 0, 0)
    discards: int = 0
    from_holding: bool = False
    removes_itself: bool = False

    @property
    def has_cost(self) -> bool:
        return any(self.pay) or self.discards > 0 or self.removes_itself

    @property
    def free(self) -> bool:
        return not (any(self.pay) or self.discards or self.steals or self.if_count != NONE)

    @property
    def plain(self) -> bool:
        return self.free and not self.asks and self.trade == NONE

    @property
    def asks(self) -> int:
        return union(effect.asks for effect in self.effects)

    @property
    def trade(self) -> int:
        return next((n for n, effect in enumerate(self.effects) if effect.trades), NONE)

    @property
    def must_hold(self) -> int:
        return self._printed_colours((b.STEAL, b.LOSE), (b.TARGET,))

    @property
    def steals(self) -> int:
        return self._printed_colours((b.STEAL,), (b.TARGET, b.OTHERS))

    def _printed_colours(self, ops: tuple[int, ...], whom: tuple[int, ...]) -> int:
        return union(
            1 << e.colour
            for e in self.effects
            if e.op in ops and e.whom in whom and not e.trades and e.if_count == NONE
        )


@dataclass(frozen=True)
class Script:
    """A Goal has `needs`, a Restriction has `bans`, and any other card has `abilities`."""

    abilities: tuple[AbilityText, ...] = ()
    needs: tuple[int, ...] = (0,) * b.GOAL_MEASURES
    bans: int = 0

    @property
    def yields(self) -> int:
        return union(effect.yields for ability in self.abilities for effect in ability.effects)


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
