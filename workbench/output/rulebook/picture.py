"""A simple picture of a table, as shapes in millimetres that both SVG and PDF can draw.

The bench's own picture is made for a screen, and has the phases and marks that a designer needs.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.engine.model.cards import Card
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.render import suits, wording
from workbench.render.layout import Box
from workbench.render.svg import shorten, text_width, wrap

WIDTH = 156.0
_FELT, _MAT, _EDGE, _BACK, _MUTED = "#e3eee6", "#f7faf8", "#8d8a80", "#35507a", "#555a62"
_GAP, _CAPTION, _NAME, _TYPE = 2.5, 4.2, 5.5, 3.0
_CARD_WIDTH, _WORDED_WIDTH, _CARD_HEIGHT = 9.6, 16.0, 13.5
_BACK_STEP, _RANKED_STEP = 2.0, 4.8  # how much of a card shows where cards overlap
_LONGEST_SPREAD = 6  # of playing cards that lie side by side
_MOST_FACES = 28


class Rectangle(NamedTuple):
    box: Box
    fill: str = ""
    edge: str = ""


class Lettering(NamedTuple):
    """A line of text with the middle of its capitals at `y`. `size` is in millimetres."""

    text: str
    x: float
    y: float
    size: float
    ink: str = suits.INK
    bold: bool = False
    centred: bool = False


class Emblem(NamedTuple):
    """A path from `suits`, centred on `x`, `y`."""

    path: str
    x: float
    y: float
    size: float
    ink: str


Shape = Rectangle | Lettering | Emblem


@dataclass(frozen=True)
class Picture:
    """It is `WIDTH` wide. `description` says the same in words."""

    height: float
    shapes: tuple[Shape, ...]
    description: str


@dataclass(frozen=True)
class _CardRow:
    """Cards side by side under a caption. None is a card that lies face down."""

    caption: str
    cards: tuple[Card | None, ...]
    overlaps: bool = False

    def step(self, card: Card | None) -> float:
        if card is None:
            return _BACK_STEP
        return _RANKED_STEP if card.rank and self.overlaps else _card_width(card) + 0.6

    @property
    def width(self) -> float:
        last = _card_width(self.cards[-1] if self.cards else None)
        return max(sum(map(self.step, self.cards[:-1])) + last, text_width(self.caption, _TYPE))


class _Area(NamedTuple):
    """The middle of the table, or a player's place."""

    name: str
    notes: list[str]
    tokens: dict[str, str]
    rows: list[_CardRow]

    @property
    def description(self) -> str:
        tokens = (f"{count} {colour}" for colour, count in self.tokens.items())
        parts = filter(None, (*self.notes, *tokens, *(row.caption for row in self.rows)))
        return f"{self.name}: {', '.join(parts) or 'nothing'}."

    @property
    def fits_half(self) -> bool:
        cards = sum(row.width + _GAP for row in self.rows)
        heading = text_width(" ".join((self.name, *self.notes)), _TYPE + 0.4) + 10 * len(
            self.tokens
        )
        return max(cards, heading) <= WIDTH / 2 - 2.5 * _GAP


def table_picture(position: Position, shown: Collection[int] = ()) -> Picture:
    """What everyone sees of `position`, and the private cards of the `shown` seats too."""
    middle, *seats = areas = [
        _area(position, seat, shown) for seat in (None, *range(position.state.seats))
    ]
    lines = [[middle]]
    for area in seats:
        last = lines[-1]
        if last[0] is not middle and len(last) == 1 and last[0].fits_half and area.fits_half:
            last.append(area)
        else:
            lines.append([area])
    shapes, y = list[Shape](), _GAP
    for line in lines:
        is_halved = line[0] is not middle and line[0].fits_half
        width = (WIDTH - _GAP) / (2 if is_halved else 1) - _GAP
        boxes = [Box(_GAP + at * (width + _GAP), y, width, 0) for at in range(len(line))]
        drawn = [_draw_area(area, box) for area, box in zip(line, boxes, strict=True)]
        bottom = max(end for _, end in drawn)
        if line[0] is not middle:
            shapes += (Rectangle(box.between(y, bottom), _MAT) for box in boxes)
        shapes += (shape for parts, _ in drawn for shape in parts)
        y = bottom + _GAP
    described = (area.description for area in areas)
    return Picture(y, (Rectangle(Box(0, 0, WIDTH, y), _FELT), *shapes), " ".join(described))


def _area(position: Position, seat: int | None, shown: Collection[int]) -> _Area:
    setup, viewer = position.setup, seat if seat in shown else wording.SPECTATOR
    rows = [row for p in setup.places if p.seat == seat for row in _rows(position, p, viewer)]
    tokens = wording.counter_values(position, seat, "tokens", viewer)
    notes = wording.details(position, seat, viewer)
    if seat is None:
        return _Area("In the middle", notes, tokens, rows)
    partners = filter(None, [wording.partnership(setup, seat)])
    held = {colour: count for colour, count in tokens.items() if count != "0"}
    return _Area(setup.names[seat], [*partners, *notes], held, rows)


def _rows(position: Position, place: Place, viewer: int | None) -> Iterator[_CardRow]:
    """A zone's cards, in as many rows as they need. A stack shows only its top card."""
    zone, cards = place.zone, [held.card for held in wording.cards_seen(position, place, viewer)]
    is_middle_pile = zone.stack and place.seat is None
    if zone.name == "out" or not (cards or is_middle_pile):
        return
    caption = wording.spaced(zone.name) + " pile" * is_middle_pile
    if len(cards) > 1 or zone.stack:
        caption += f" ({wording.size_of(place, len(cards))})"
    if zone.stack:
        cards = cards[:1]
    elif place.seat is None and len(cards) > _LONGEST_SPREAD:
        cards = list(dict.fromkeys(cards))[:_MOST_FACES]  # a sample, as the caption has the number
    if zone.seen_by == "owner" and all(cards):
        cards.sort(key=position.setup.cards.index)
    overlaps = zone.group > 1 or len(cards) > _LONGEST_SPREAD
    row = _CardRow(caption, (), overlaps)
    for card in cards:
        longer = _CardRow(row.caption, (*row.cards, card), overlaps)
        if longer.width > WIDTH - 4 * _GAP:
            yield row
            longer = _CardRow("", (card,), overlaps)
        row = longer
    yield row


def _card_width(card: Card | None) -> float:
    return _WORDED_WIDTH if card and not card.rank else _CARD_WIDTH


def _draw_area(area: _Area, box: Box) -> tuple[list[Shape], float]:
    """Its shapes below the top of `box`, and where they end."""
    shapes = list(_heading(area, box))
    x, y = box.x + _GAP, box.y + _NAME
    for row in area.rows:
        if x + row.width > box.right - _GAP + 0.01 and x > box.x + _GAP:
            x, y = box.x + _GAP, y + _CAPTION + _CARD_HEIGHT + 1
        shapes += _draw_row(row, x, y)
        x += row.width + _GAP
    return shapes, y + (_CAPTION + _CARD_HEIGHT + _GAP if area.rows else 1)


def _heading(area: _Area, box: Box) -> Iterator[Shape]:
    x, y, size = box.x + _GAP, box.y + 3.4, _TYPE + 0.4
    name = shorten(area.name, size, box.width / 3, bold=True)
    yield Lettering(name, x, y, size, bold=True)
    x += text_width(name, size, bold=True) + 2 * _GAP
    for colour, count in area.tokens.items():
        yield Emblem(suits.token_path(colour), x + 1.6, y, 3.2, suits.token_ink(colour))
        yield Lettering(count, x + 4, y, _TYPE)
        x += 4 + text_width(count, _TYPE) + _GAP
    if area.notes:
        yield Lettering(
            shorten(", ".join(area.notes), _TYPE, box.right - x - 1), x, y, _TYPE, _MUTED
        )


def _draw_row(row: _CardRow, x: float, y: float) -> Iterator[Shape]:
    if row.caption:
        yield Lettering(row.caption, x, y + _CAPTION / 2 - 0.3, _TYPE, _MUTED)
    if not row.cards:
        yield Rectangle(Box(x, y + _CAPTION, _CARD_WIDTH, _CARD_HEIGHT), edge=_EDGE)
    for card in row.cards:
        yield from _draw_card(card, Box(x, y + _CAPTION, _card_width(card), _CARD_HEIGHT))
        x += row.step(card)


def _draw_card(card: Card | None, box: Box) -> Sequence[Shape]:
    x, y = box.centre
    if card is None:
        return Rectangle(box, _BACK, "#ffffff"), Emblem(suits.emblem_path("back"), x, y, 4.5, _FELT)
    if card.rank:
        ink, size = suits.card_ink(card), min(3.8, 4 / text_width(card.rank, bold=True))
        return (
            Rectangle(box, suits.PAPER, _EDGE),
            Lettering(card.rank, box.x + 2.5, box.y + 2.8, size, ink, bold=True, centred=True),
            Emblem(suits.card_symbols(card)[0], box.x + 2.5, box.y + 7, 3.4, ink),
        )
    ink, room, size = suits.ink(card.kind), box.width - 1.5, 2.5
    lines = [shorten(line, size, room) for line in wrap(card.name.replace("/", "/ "), size, room)][
        :3
    ]
    top = y - 1 - (len(lines) - 1) * size * 0.55
    return (
        Rectangle(box, suits.PAPER, ink),
        *(Lettering(t, x, top + n * size * 1.1, size, centred=True) for n, t in enumerate(lines)),
        Lettering(shorten(card.kind, 2, room), x, box.bottom - 1.7, 2, ink, centred=True),
    )
