"""A position as plain, editable data, which may leave cards to chance."""

from dataclasses import dataclass, field
from typing import Any

from workbench.engine.model.counters import ELIMINATED, CardCounter, Counter, read_counter
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.formats.scenario.pending import pending_of
from workbench.formats.scenario.sealed_moves import SealedMove, sealed_moves_of

TALLIES = ("rolls", "shuffles", "turns", "decisions")
FROM_PAPER = "from_paper"


@dataclass
class CardSpec:
    """One card of a zone. With no `face` it is chosen at random.

    `seen_by` holds the seats that know it although its zone is hidden from them. `arrived` and
    `lost` are their memory of shuffles, as in `CardState`. A `label` lets `pending` name it.
    """

    face: int | None = None
    pinned: bool = False
    marks: int = 0
    seen_by: tuple[int, ...] = ()
    arrived: int = 0
    lost: dict[int, int] = field(default_factory=dict)
    counters: dict[CardCounter, int] = field(default_factory=dict)
    label: int = 0


@dataclass
class PositionSpec:
    """A position to build.

    `zones` lists a stack top first. A zone that is missing is dealt as at the start, and so is
    a secret counter. Any other counter that is missing has its default. `on_paper`, all that is
    left to chance is unknown.
    """

    setup: Setup
    seed: int = 0
    turn: int = 0
    to_move: int | None = None
    phase: int | None = None
    round: int = 1
    resume: int = NONE
    ending: int = NONE
    winners: tuple[int, ...] = ()
    rest: Place | None = None
    zones: dict[Place, list[CardSpec]] = field(default_factory=dict)
    counters: dict[tuple[Counter, int | None], int | None] = field(default_factory=dict)
    tallies: dict[str, int] = field(default_factory=dict)
    decided: list[int] = field(default_factory=list)
    sealed: dict[int, SealedMove] = field(default_factory=dict)
    resume_seat: int = NONE
    pending: Any = None
    on_paper: bool = False


def spec_of(position: Position) -> PositionSpec:
    """All of `position`, with nothing left to chance but what a record on paper does not know."""
    setup, state = position.setup, position.state
    spec = PositionSpec(setup, state.seed, state.turn, position.to_move, state.phase, state.round)
    spec.resume, spec.ending, spec.winners = state.resume, state.ending, position.winners
    spec.on_paper = position.unknown is not None
    spec.tallies = {name: getattr(state, name) for name in TALLIES}
    spec.decided = state.decided[: state.seats]
    spec.sealed = sealed_moves_of(position)
    spec.resume_seat = NONE if state.resume == NONE else state.resume_seat
    spec.pending, labels = pending_of(setup, state)
    for place in setup.places:
        pile = place.pile(state)
        slots = [_card_spec(position, place, card, labels) for card in pile.cards[: pile.size]]
        spec.zones[place] = slots[::-1] if place.zone.stack else slots
    for counter, seat in setup.counters:
        if not counter.derived and position.shows(counter, seat, None):
            value = read_counter(state, counter, seat)
            absent = value == NONE and counter.default is None
            spec.counters[counter, seat] = None if absent else value
    return spec


def seats_in_play(spec: PositionSpec) -> list[int]:
    """The seats that are not eliminated, in playing order from the turn player."""
    count = len(spec.setup.names)
    seats = ((spec.turn + offset) % count for offset in range(count))
    return [seat for seat in seats if not spec.counters.get((ELIMINATED, seat))]


def _card_spec(position: Position, place: Place, number: int, labels: dict[int, int]) -> CardSpec:
    state = position.state
    card, pile = state.cards[number], place.pile(state)
    outsiders = [seat for seat in range(state.seats) if not pile.audience >> seat & 1]
    seen_by = tuple(seat for seat in outsiders if card.seen >> seat & 1)
    arrived, label = card.arrived * pile.private, labels.get(number, 0)
    if not position.is_known(number):
        return CardSpec(None, False, card.marks, seen_by, arrived, label=label)
    lost = {seat: card.lost[seat] for seat in outsiders if seat not in seen_by and card.lost[seat]}
    counters = dict(position.counters_on(number))
    return CardSpec(card.face, card.pinned, card.marks, seen_by, arrived, lost, counters, label)
