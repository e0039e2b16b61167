"""What a card's text means. The fields follow the records of `card_tables`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    CHOSEN_COLOUR,
    COLOURS,
    GOAL_COUNTS,
    Flow,
    Subject,
    Target,
    Timing,
)
from workbench.kit import NONE


@dataclass(frozen=True)
class EffectText:
    kind: type[EffectKind]
    subject: Subject = Subject.YOU
    colour: int = NONE
    amount: int = 1
    per: int = NONE
    if_count: int = NONE
    if_least: int = 0
    continues: bool = False
    custom: str = ""  # the name of a designer's effect

    @property
    def targets(self) -> int:
        """The `Target` bits that a move must name for it."""
        targets = self.kind.targets
        names_opponent = self.subject == Subject.TARGET and not targets & Target.SEAT
        return targets | Target.OPPONENT if names_opponent else targets

    @property
    def trades(self) -> bool:
        """Whether the player names tokens for it, with `giving` or `taking`."""
        return self.colour == CHOSEN_COLOUR

    @property
    def yields(self) -> int:
        """The colours that it can bring its player, as a bit mask."""
        flow, on_you = self.kind.flow, self.subject in (Subject.YOU, Subject.EVERYBODY)
        if self.colour == NONE or flow == Flow.LOSS or (flow == Flow.GAIN and not on_you):
            return 0
        return ALL_COLOURS if self.trades else 1 << self.colour


@dataclass(frozen=True)
class AbilityText:
    """`text` is as the designer wrote it. Two abilities that mean the same are equal."""

    text: str = field(compare=False)
    effects: tuple[EffectText, ...] = ()
    timing: int = Timing.HOARDING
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
        return self.free and not self.targets and self.trade == NONE

    @property
    def targets(self) -> int:
        return union(effect.targets for effect in self.effects)

    @property
    def trade(self) -> int:
        return next((n for n, effect in enumerate(self.effects) if effect.trades), NONE)

    @property
    def must_hold(self) -> int:
        return self._printed_colours((Flow.THEFT, Flow.LOSS), (Subject.TARGET,))

    @property
    def steals(self) -> int:
        return self._printed_colours((Flow.THEFT,), (Subject.TARGET, Subject.OTHERS))

    def _printed_colours(self, flows: tuple[int, ...], subjects: tuple[int, ...]) -> int:
        return union(
            1 << e.colour
            for e in self.effects
            if e.kind.flow in flows
            and e.subject in subjects
            and 0 <= e.colour < COLOURS
            and e.if_count == NONE
        )


@dataclass(frozen=True)
class Script:
    """A Goal has `needs`, a Restriction has `bans`, and any other card has `abilities`."""

    abilities: tuple[AbilityText, ...] = ()
    needs: tuple[int, ...] = (0,) * GOAL_COUNTS
    bans: int = 0

    @property
    def anytime(self) -> bool:
        return any(ability.timing == Timing.ANYTIME for ability in self.abilities)

    @property
    def yields(self) -> int:
        return union(effect.yields for ability in self.abilities for effect in ability.effects)


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
