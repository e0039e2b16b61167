"""A translated ability: the rows of the card tables, before they have places there."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    ALL_KINDS,
    COLOURS,
    Flow,
    Subject,
    Target,
    Timing,
)
from workbench.games.hoarders.model.instructions import Among, Op, Payment
from workbench.kit import NONE, WorkbenchError

Groups = tuple[tuple[script.Condition, ...], ...]  # all the conditions of any one group must hold


@dataclass(frozen=True)
class Row:
    """The fields follow `card_tables.Instruction`."""

    op: Op
    effect: type[EffectKind] | None = None
    custom: str = ""
    payment: Payment = Payment.NO
    subject: int = Subject.YOU
    chooser: int = Subject.YOU
    to: int = Subject.YOU
    colour: int = NONE
    quantity: script.Amount = field(default_factory=script.Amount)
    kinds: int = ALL_KINDS
    among: Among = Among.ALL
    joined: bool = False
    by_chance: bool = False
    odds: int = 100
    slot: int = 0
    asks: int = 0
    named: int = 0
    conditions: tuple[script.Condition, ...] = ()
    jump: int = 0
    lasts: script.Standing | None = None
    text: str = field(default="", compare=False)  # of an option

    @property
    def flow(self) -> Flow:
        return self.effect.flow if self.effect else Flow.NOTHING

    @property
    def is_constant(self) -> bool:
        """Whether the amount is the printed number."""
        quantity = self.quantity
        return quantity.per == quantity.most == NONE and not quantity.plus


@dataclass(frozen=True)
class Program:
    """The fields follow `card_tables.Ability`."""

    rows: tuple[Row, ...]
    option: int = 0
    costs: int = 0
    prepaid: int = 0
    timing: int = Timing.HOARDING
    when: script.When | None = None
    once_a_turn: bool = False
    conditions: tuple[script.Condition, ...] = ()
    pay: tuple[int, ...] = (0,) * COLOURS
    discards: int = 0
    discard_kinds: int = ALL_KINDS
    from_holding: bool = False
    removes_itself: bool = False
    is_play: bool = False
    opening: int = NONE
    targets: int = 0
    trade: int = NONE
    must_hold: int = 0
    steals: int = 0

    @property
    def involved(self) -> bool:
        is_timed = self.timing >= Timing.RESPONSE
        is_tested = bool(self.conditions) or any(row.among == Among.TRADED for row in self.rows)
        return is_timed or is_tested or self.costs > self.prepaid or self.opening != NONE

    @property
    def free(self) -> bool:
        return not (any(self.pay) or self.discards or self.steals or self.involved)

    @property
    def plain(self) -> bool:
        return self.free and not self.targets and self.trade == NONE

    @property
    def reads_card(self) -> bool:
        is_simple = not self.involved and all(map(_ignores_card, self.rows[self.prepaid :]))
        return not (self.is_play or is_simple)

    @property
    def direct(self) -> bool:
        if self.when or self.involved or self.reads_card or self.borrows:
            return False
        targets = (Subject.TARGET, Subject.ANY_TARGET) if self.targets & Target.SEAT else ()
        return all(_is_direct(row, (Subject.YOU, *targets)) for row in self.rows[self.prepaid :])

    @property
    def borrows(self) -> bool:
        return any(row.effect and row.effect.borrows for row in self.rows)

    @property
    def yields(self) -> int:
        """The colours that it can bring its player, as a bit mask."""
        return union(_yields(row) for row in self.rows)


def _ignores_card(row: Row) -> bool:
    is_direct = row.effect is None or not (row.effect.needs_place or row.effect.borrows)
    is_plain = is_direct and row.is_constant and not row.conditions and row.asks == row.named
    return is_plain and Subject.PLAYED_BY not in (row.subject, row.to, row.chooser)


def _is_direct(row: Row, subjects: tuple[int, ...]) -> bool:
    """Whether it acts on one of `subjects`, by a printed amount, with no choice left to make."""
    if row.asks != row.named or row.conditions:
        return False
    if row.op != Op.EFFECT:
        return row.op in (Op.TARGET, Op.ANNOUNCE)
    has_colour = row.colour < COLOURS or bool(row.named)
    has_player = row.subject in subjects and row.to == row.chooser == Subject.YOU
    return has_colour and has_player and row.is_constant and row.quantity.number > 0


def _yields(row: Row) -> int:
    if row.effect and row.effect.borrows:
        return ALL_COLOURS
    on_you = row.subject in (Subject.YOU, Subject.EVERYBODY, Subject.EACH)
    brings = {
        Flow.NOTHING: False,
        Flow.LOSS: False,
        Flow.GAIN: on_you,
        Flow.GIFT: row.to == Subject.YOU,
    }
    if row.colour == NONE or not brings.get(row.flow, True):
        return 0
    return ALL_COLOURS if row.colour >= COLOURS or row.flow == Flow.CONVERSION else 1 << row.colour


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def require(holds: object, message: str) -> None:
    if not holds:
        raise WorkbenchError(message)
