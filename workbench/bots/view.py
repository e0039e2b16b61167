"""What a designer's bot is shown: a copy of the position with all that it has not seen erased."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workbench.engine.backend.compiling import Kernel
from workbench.engine.backend.primitives import set_number_at, wipe
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.hidden_cards import is_hidden
from workbench.engine.ops.piles import pile_number
from workbench.engine.ops.sealing import blank_sealed
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Facts
from workbench.text import fold


@Kernel
def redact(state: BaseState, seat: int) -> None:
    """Erase all that `seat` has not seen. What is left can be read, but not played on."""
    state.seed = state.rolls = state.picked = state.decisions = 0
    for other in range(state.seats):
        state.decided[other] = 0
    blank_sealed(state, seat)
    for number in range(state.engine_tables.secret_count):
        secret = state.engine_tables.secrets[number]
        for holder in range(secret.count):
            if is_hidden(secret, holder, seat):
                set_number_at(state, secret.offsets[holder], secret.low)
    blank = NONE
    for number in range(state.card_count):
        card = state.cards[number]
        card.pinned, card.touched = False, 0
        if not card.seen >> seat & 1:
            wipe(card)
            blank = number
    for number in range(state.pile_count):
        pile = pile_number(state, number)
        # A card's id tells its face, and so do the ids that were left behind above the top.
        for index in range(state.card_count):
            if index >= pile.size:
                pile.cards[index] = 0
            elif not state.cards[pile.cards[index]].seen:
                pile.cards[index] = blank


class SeatFacts(Facts):
    """The facts of a redacted position, whose legal moves cannot be worked out again."""

    def __init__(self, redacted: Position, seat: int, move_count: int) -> None:
        super().__init__(redacted, seat)
        self._move_count = move_count

    def __getitem__(self, name: str) -> Any:
        return self._move_count if fold(str(name)) == "moves" else super().__getitem__(name)


@dataclass(frozen=True, repr=False)
class View:
    """One seat's knowledge. In `facts`, a card or counter that it has not seen reads as "?"."""

    name: str
    seat: int
    players: tuple[str, ...]
    facts: Mapping[str, Any]
    _random_bits: int

    @cached_property
    def rng(self) -> random.Random:
        """A generator for this decision. A bot that uses no other plays the same game again."""
        return random.Random(self._random_bits)

    def mine(self, fact: str) -> Any:
        """One of this seat's own facts: `view.mine("hand")` is `view.facts["Ann.hand"]`."""
        return self.facts[f"{self.name}.{fact}"]

    def __repr__(self) -> str:
        return f"<{self.name}'s view>"
