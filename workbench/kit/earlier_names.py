"""Public names that now have plainer ones. They keep working."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from workbench.engine.backend.compiling import rule
from workbench.engine.model.counters import Counter
from workbench.engine.model.declarations import S
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.refusals import Refusals, refuse_unless
from workbench.engine.model.state import BaseState

Bars = Refusals
Common = BaseState


@rule
def unless(allowed: bool, bar: int) -> int:
    """See `refuse_unless`."""
    return refuse_unless(allowed, bar)


def with_secret_lot(counters: Sequence[Counter], field: str) -> tuple[Counter, ...]:
    """A game's `lot` named a player's field that no seat knows. That is now a shuffled counter."""
    declared = (counter for counter in counters if counter.per_player and counter.field == field)
    lot = next(declared, Counter(field, field, per_player=True))
    return (*(c for c in counters if c is not lot), replace(lot, seen_by="nobody", shuffled=True))


@dataclass(frozen=True)
class Program(Generic[S]):
    """See `RuleFunctions`."""

    deal: Callable[[S], None]
    legal: Callable[[S, Moves], None]
    bars: Callable[[S, Move], int]
    apply: Callable[[S, Move], None]
    prefer: Callable[[S, Move], int]
    standing: Callable[[S, int], int]

    resample = None
    refusals = property(lambda self: self.bars)
    score_move = property(lambda self: self.prefer)
    score_position = property(lambda self: self.standing)
