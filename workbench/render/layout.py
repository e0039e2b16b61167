"""Where seats and cards go. Seats keep their places through a game; cards shrink, then overlap."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place, Zone
from workbench.render.wording import has_partners

GAP = 6
CAPTION = 13  # the height of a zone's name
ZONE_GAP = 10
PLATE_HEIGHT, PLATE_WIDTH = 23, 104  # a seat's name plate, on top of its cards or beside them
DETAILS_HEIGHT = 12  # of a plate's second row
ASPECT = 1.4
_LOWEST_SEAT, _WIDEST_CARD, _NARROWEST_CARD = 56, 78, 26
_NARROWEST_FOR_DETAILS = 260  # of a seat
_SIZE_STEP = 4


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def between(self, top: float, bottom: float) -> "Box":
        return self._replace(y=top, height=bottom - top)


class Size(NamedTuple):
    width: int
    height: int


def fill_lines(parts: Iterable[str], fits: Callable[[str], bool], between: str = " ") -> list[str]:
    """`parts` joined into lines that `fits` accepts. A single part may still be too wide."""
    lines: list[str] = []
    for part in parts:
        if lines and fits(longer := f"{lines[-1]}{between}{part}"):
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


@dataclass(frozen=True)
class Fan:
    """A zone's cards in a row. `needs` is how much of each card's width must show.

    Its cards are `extra` wider than those of other zones.
    """

    place: Place
    needs: tuple[float, ...]
    caption_width: float
    extra: int = 0

    def steps(self, card: float, spread: float) -> list[float]:
        """How far each card lies from the next. With `spread` 0 each shows what it needs, with 1
        they lie apart, and with -1 they are in one heap.
        """
        group, card = self.place.zone.group, card + self.extra
        steps = []
        for index, need in enumerate(self.needs[:-1]):
            apart = card + 4 if (index + 1) % group == 0 and need > 0.3 else card * need
            steps.append(
                card * need + spread * (apart - card * need if spread > 0 else card * need)
            )
        return steps

    def width(self, card: float, spread: float) -> float:
        return max(self.caption_width, card + self.extra + sum(self.steps(card, spread)))


def span(fans: Sequence[Fan], card: float, spread: float) -> float:
    return sum(fan.width(card, spread) for fan in fans) + ZONE_GAP * (len(fans) - 1)


def widest_spread(fans: Sequence[Fan], card: float, room: float) -> float:
    """The most that a line of fans can be spread within `room`."""
    if span(fans, card, 1) <= room:
        return 1
    low, high = -1.0, 1.0
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if span(fans, card, middle) <= room else (low, middle)
    return low


def split(fans: Sequence[Fan], lines: int) -> list[Sequence[Fan]]:
    """The fans in order, on one line or on two that are as even as can be."""
    if lines == 1 or len(fans) < 2:
        return [fans]
    cuts = [[fans[:cut], fans[cut:]] for cut in range(1, len(fans))]
    return min(cuts, key=lambda parts: max(span(part, 50, 0) for part in parts))


@dataclass(frozen=True)
class Seating:
    """Equal boxes for the seats, each with a name plate on top or `beside` its lines of cards."""

    boxes: tuple[Box, ...]
    beside: bool
    lines: int
    details_row: bool

    def cards_box(self, seat: int) -> Box:
        x, y, width, height = self.boxes[seat]
        left, top = (PLATE_WIDTH, 2) if self.beside else (8, _plate_height(self.details_row))
        return Box(x + left, y + top, width - left - 8, height - top - 2)

    @property
    def line_height(self) -> float:
        return self.cards_box(0).height / self.lines

    def card_size(self, seats: Sequence[Sequence[Fan]], worded: bool) -> Size:
        """The largest size at which every seat's cards show what they need, within limits.

        Cards with words may be squarer than real ones, since their names need the width.
        """
        tallest = self.line_height - CAPTION - 4
        shaped = max(tallest / 1.2, min(56, tallest / 0.7)) if worded else tallest / ASPECT
        widest = int(min(_WIDEST_CARD, shaped))
        narrowest = max(_NARROWEST_CARD, min(widest * 0.8, 44) if worded else widest * 0.7)
        room, width = self.cards_box(0).width, widest
        lines = [line for fans in seats for line in split(fans, self.lines)]
        while width - _SIZE_STEP >= narrowest and any(span(f, width, 0) > room for f in lines):
            width -= _SIZE_STEP
        return Size(width, int(min(tallest, width * (1.6 if worded else ASPECT))))


def _plate_height(details_row: bool) -> int:
    return PLATE_HEIGHT + DETAILS_HEIGHT * details_row


def _needs_details_row(setup: Setup) -> bool:
    """Whether a plate may have more to say than a name, one detail and one badge."""
    game = setup.game
    details = [c for c in game.all_counters if c.per_player and c.role == "detail"]
    return len(details) > 1 or has_partners(setup) or any(phase.sealed for phase in game.phases)


def is_worded(setup: Setup) -> bool:
    """Whether most cards are known by their words, and not by rank and suit."""
    return sum(card.count * (-1 if card.rank else 1) for card in setup.cards) > 0


@lru_cache(maxsize=256)
def dealt_size(setup: Setup, zone: Zone) -> int:
    """How many cards `zone` usually starts with."""
    return setup.game.dealt(setup, zone, setup.game.phases[0].name)


def _usual_fans(setup: Setup) -> list[Fan]:
    """What a seat might hold in mid-game."""
    worded = is_worded(setup)

    def needs(zone: Zone) -> tuple[float, ...]:
        gathered = 1 if worded or zone.single else 2 * zone.group  # in a zone that starts empty
        return (1.0 if worded else 0.7,) * (dealt_size(setup, zone) or gathered)

    return [Fan(place, needs(place.zone), 0) for place in setup.places if place.seat == 0]


def arrange(setup: Setup, area: Box) -> Seating:
    """The seating in which cards are largest. It outgrows `area` only if that is very low."""
    seats, usual, worded = len(setup.names), _usual_fans(setup), is_worded(setup)
    details_row = _needs_details_row(setup)

    def seating(columns: int, beside: bool, lines: int) -> Seating:
        rows = math.ceil(seats / columns)
        width = (area.width + GAP) / columns - GAP
        lowest = _LOWEST_SEAT * lines + (0 if beside else _plate_height(details_row))
        height = max(lowest, (area.height + GAP) / rows - GAP)
        corners = (divmod(seat, columns) for seat in range(seats))
        boxes = (
            Box(area.x + column * (width + GAP), area.y + row * (height + GAP), width, height)
            for row, column in corners
        )
        return Seating(tuple(boxes), beside, lines, details_row)

    def merit(option: Seating) -> tuple[float, float]:
        overflow = option.boxes[-1].bottom - area.bottom
        size, room = option.card_size([usual], worded), option.cards_box(0).width
        crowding = max(span(line, size.width, 0) for line in split(usual, option.lines)) / room
        area_of_card = size.width * size.height / max(1, crowding) ** 2
        return -max(0, round(overflow)), area_of_card * (1 if option.lines == 1 else 0.85)

    sides = (False,) if details_row else (False, True)
    columns = (1,) if details_row and area.width < 2 * _NARROWEST_FOR_DETAILS else (1, 2)
    options = (seating(c, b, n) for c in columns for b in sides for n in (1, 2))
    return max(options, key=merit)
