"""What the record can see of a working state, in a form that compares quickly."""

from typing import NamedTuple

from workbench.engine.model.counters import read_counter
from workbench.engine.model.state import NONE
from workbench.engine.model.zones import Place
from workbench.engine.ops.results import seats_in, winners_of
from workbench.engine.query.facts import UNSEEN, counter_name
from workbench.formats.scenario.pending import PENDING, pending_of
from workbench.paper.world import World
from workbench.text import listing

Values = tuple[tuple[str, object], ...]  # each with its name


class PublicView(NamedTuple):
    """Where the game stands, what lies on the table, and what the rules keep count of besides."""

    progress: Values
    holdings: Values
    bookkeeping: Values

    @property
    def values(self) -> dict[str, object]:
        return dict(self.progress + self.holdings + self.bookkeeping)


def view_of(world: World, *, mid_move: bool = False) -> PublicView:
    setup, state = world.setup, world.real
    progress = {
        "to_move": None if state.to_move == NONE else setup.names[state.to_move],
        "turn": setup.names[state.turn],
        "phase": setup.game.phases[state.phase].name,
        "round": state.round,
        "ending": None if state.ending == NONE else setup.game.endings[state.ending].name,
        "winner": listing(setup.names[seat] for seat in seats_in(winners_of(state))) or None,
    }
    holdings: dict[str, object] = {place.name: _cards(world, place) for place in setup.places}
    bookkeeping: dict[str, object] = {"marks": _marks(world)}
    for counter, seat in setup.counters:
        if counter.seen_by == "everyone":
            values = bookkeeping if counter.role == "internal" else holdings
            values[counter_name(setup, counter, seat)] = read_counter(state, counter, seat)
    if not mid_move:
        bookkeeping[PENDING] = _pending(world)
    return PublicView(tuple(progress.items()), tuple(holdings.items()), tuple(bookkeeping.items()))


def _pending(world: World) -> str:
    """Writing it is slow, and most trials leave the game's own fields alike."""
    state = world.real
    key = state.to_move, state.turn, state.phase, world.own_fields()
    if key not in world.pending_texts:
        world.pending_texts[key] = repr(pending_of(world.setup, world.state)[0])
    return world.pending_texts[key]


def _cards(world: World, place: Place) -> tuple[str, ...]:
    pile, printed, unknown = world.piles[place], world.setup.cards, world.unknown
    cards = pile.cards[: pile.size]
    names = [UNSEEN if c in unknown else printed[world.cards[c].face].name for c in cards]
    return tuple(names if place.zone.stack else sorted(names))


def _marks(world: World) -> tuple[tuple[int, ...], ...]:
    """The marks and counters on the cards that lie spread out, face up."""
    counters = world.setup.card_counters
    return tuple(
        (world.cards[card].marks, *(counter.get(world.real, card) for counter in counters))
        for place, pile in world.piles.items()
        if place.zone.seen_by == "everyone" and not place.zone.stack
        for card in pile.cards[: pile.size]
    )
