"""What the record of a game on paper does not know.

Such a state holds stand-ins: its unknown cards and counters have arbitrary values, which nothing
may show or rely on. The record counts as one more seat, which has seen exactly the named cards.
"""

from collections.abc import Collection
from dataclasses import dataclass

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS, BaseState
from workbench.engine.ops.piles import pile_number
from workbench.errors import WorkbenchError
from workbench.text import listing, quote

RECORD = MAX_SEATS - 1  # the seat that stands for the record, and that no player may have
NAMED = 1 << RECORD  # its bit in `CardState.seen`

_LISTED = 8


@dataclass(frozen=True, eq=False, repr=False)
class OpenQuestion:
    """Something that only the real table knows. `options` are cards' names, or sentences."""

    text: str
    options: tuple[str, ...]
    is_for_card: bool

    def __repr__(self) -> str:
        if self.is_for_card:
            return f'{self.text} Give its name with table.answer("NAME").'
        shown = [*map(quote, self.options[:_LISTED]), *["so on"] * (len(self.options) > _LISTED)]
        how = 'Say which with table.answer("…"). One word or number from it is enough'
        return f"{self.text} It is {listing(shown, 'or')}. {how}."


@dataclass(frozen=True)
class Unknowns:
    """The secret counters that are not known, by offset, and the seats whose sealed move is not.

    While a `question` is open, the position is a moment within a move. A decision `is_assumed` if
    the mover has it only with certain unknown cards.
    """

    counters: frozenset[int] = frozenset()
    sealed: frozenset[int] = frozenset()
    question: OpenQuestion | None = None
    is_assumed: bool = False
    has_certain_moves: bool = False  # the legal moves have been found to depend on nothing unknown


def require_seat_for_record(setup: Setup) -> None:
    if len(setup.names) > RECORD:
        raise WorkbenchError(f"A game on paper can be recorded for at most {RECORD} players.")


def hide_for_sampling(state: BaseState, seat: int | None, counters: Collection[int]) -> None:
    """Make `RECORD` the viewer for whom a sample draws anew the `counters` at these offsets, and
    each card that is not named or that `seat` has not seen.
    """
    for card in state.cards[: state.card_count]:
        if seat is not None and card.seen & NAMED and not card.seen >> seat & 1:
            card.seen, card.lost[RECORD] = card.seen & ~NAMED, 0
    tables = state.engine_tables
    for secret in tables.secrets[: tables.secret_count]:
        offsets = [offset for offset in secret.offsets[: secret.count] if offset in counters]
        secret.offsets[: len(offsets)], secret.count = offsets, len(offsets)
    _relax_memory(state)


def _relax_memory(state: BaseState) -> None:
    """Forget as much of the shuffles as leaves a card for every place.

    A record does not say which of a hand's unknown cards was played, so it can remember too much.
    """
    piles = (pile_number(state, number) for number in range(state.pile_count))
    held = [(pile, state.cards[card]) for pile in piles for card in pile.cards[: pile.size]]
    unknown = [(pile, card) for pile, card in held if not card.seen & NAMED]
    arrivals = sorted(card.arrived for pile, card in unknown if pile.private)
    cards = sorted((card for _, card in unknown), key=lambda card: card.lost[RECORD])
    for card, arrived in zip(cards, arrivals, strict=False):
        card.lost[RECORD] = min(card.lost[RECORD], arrived)
