"""The table as one seat sees it."""

from collections import Counter
from collections.abc import Iterator

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.markup import Html
from workbench.render.layout import is_worded
from workbench.render.table import table_svg
from workbench.render.wording import cards_seen
from workbench.seat.state import SeatState
from workbench.ui.actions import action
from workbench.ui.drawing import clickable_table

_FEW_ZONES = 2
_SHARED_HEIGHT, _SEAT_HEIGHT = 176, 108


class SeatBoard:
    name = "board"

    def __init__(self, state: SeatState) -> None:
        self.state = state
        self._drawn: tuple[object, Html] | None = None

    def draw(self) -> Html:
        state = self.state
        key = position, seat, (width, height) = state.position, state.seat, state.board_size
        if self._drawn is None or self._drawn[0] != key:
            last = next(state.steps.latest_first(), None) if state.steps.number else None
            lit = set(_arrivals(last.start.position, position, seat)) if last else set()
            height = height or _scrolling_height(position.setup)
            svg = table_svg(
                position, seat=seat, highlight=lit, width=width, height=height, zoom="scripted"
            )
            self._drawn = key, clickable_table(svg)
        return self._drawn[1]

    @action
    def click(self, place: int, index: int | None) -> None:
        if not self.state.is_covered and place in range(len(self.state.position.setup.places)):
            self.state.click_card(self.state.card_at(place, index))

    @action
    def click_seat(self, seat: int) -> None:
        self.state.click_seat(seat)


def _scrolling_height(setup: Setup) -> int | None:
    """On a phone, lower seats keep more of them in sight, where their cards allow that."""
    zones = sum(zone.per_player for zone in setup.game.zones)
    needs_room = is_worded(setup) and zones > _FEW_ZONES
    return None if needs_room else _SHARED_HEIGHT + _SEAT_HEIGHT * len(setup.names)


def _arrivals(earlier: Position, position: Position, seat: int) -> Iterator[int]:
    """The ids of the cards that `seat` sees in a zone where it did not see them a step ago."""
    if earlier.setup.places != position.setup.places:
        return
    for place in position.setup.places:
        before = Counter(held.face for held in cards_seen(earlier, place, seat))
        cards = cards_seen(position, place, seat)
        for held in reversed(cards) if place.zone.stack else cards:  # the oldest first
            before[held.face] -= 1
            if held.id is not None and before[held.face] < 0:
                yield held.id
