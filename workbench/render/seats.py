"""Drawing the seats: each a mat with a name plate and the seat's zones."""

from typing import NamedTuple

from workbench.engine.ops.turns import is_eliminated
from workbench.engine.play.position import Position
from workbench.markup import Html, join
from workbench.render import layout, wording
from workbench.render.badges import (
    ACCENT,
    FELT,
    GOLD,
    GROUND,
    MUTED,
    PILL_PADDING,
    PILL_TEXT,
    SLATE,
    pill,
    pill_width,
    token,
)
from workbench.render.layout import CAPTION, Box, Seating
from workbench.render.svg import fitted_label, rect, shorten, tag, text_width
from workbench.render.zones import ZonePainter

_NAME_SIZE, _DETAIL_SIZE = 13, 10
_SEALED = "#5b4a9e"
_ELIMINATED_OPACITY = 0.55


class _Badge(NamedTuple):
    text: str
    fill: str | None = None


class _Plate(NamedTuple):
    """What a seat's name plate says."""

    name: str
    details: str
    badges: list[_Badge]
    tokens: dict[str, str]


def draw_seats(painter: ZonePainter, seating: Seating, editing: bool) -> list[Html]:
    """A group for each seat. With `editing`, its empty zones are drawn too."""
    position, setup = painter.position, painter.position.setup
    fans = [
        [painter.fan(p) for p in setup.places if p.seat == seat and (editing or painter.cards(p))]
        for seat in range(len(setup.names))
    ]
    size, drawn = seating.card_size(fans, layout.is_worded(setup)), []
    spare = (seating.line_height - size.height - CAPTION - 4) / 2
    for seat, box in enumerate(seating.boxes):
        edge = GOLD if _has_won(position, seat) else FELT if seat == position.to_move else None
        plate = _plate(position, seat, painter.viewer)
        parts = [
            rect(*box, 8, style=GROUND, fill_opacity=0.62, class_="wb-mat"),
            rect(*box, 8, fill="none", stroke=edge, stroke_width=2) if edge else None,
            _plate_beside(painter, plate, box)
            if seating.beside
            else _plate_on_top(painter, plate, box, seating.details_row),
        ]
        area = seating.cards_box(seat)
        for row, line in enumerate(layout.split(fans[seat], seating.lines)):
            y = area.y + row * seating.line_height + spare
            parts += painter.line(painter.widened(line, size, area.width), area._replace(y=y), size)
        is_dimmed = is_eliminated(position.state, seat) and not _has_won(position, seat)
        opacity = _ELIMINATED_OPACITY if is_dimmed else None
        drawn.append(tag("g", parts, data_seat=seat, opacity=opacity))
    return drawn


def _has_won(position: Position, seat: int) -> bool:
    return seat in position.winners and not (position.ending and position.ending.stalled)


def _plate(position: Position, seat: int, viewer: int | None) -> _Plate:
    details = [wording.partnership(position.setup, seat), *wording.details(position, seat, viewer)]
    return _Plate(
        position.setup.names[seat],
        ", ".join(filter(None, details)),
        _badges(position, seat, viewer),
        wording.counter_values(position, seat, "tokens", viewer),
    )


def _badges(position: Position, seat: int, viewer: int | None) -> list[_Badge]:
    badges = []
    if seat in position.winners:
        badges.append(_Badge("winner", GOLD) if _has_won(position, seat) else _Badge("ahead"))
    if seat == position.to_move:
        badges.append(_Badge("to move", ACCENT))
    if is_eliminated(position.state, seat):
        badges.append(_Badge("eliminated", SLATE))
    if sealed := wording.sealed_moves(position, viewer).get(seat):
        badges.append(_Badge(sealed, _SEALED))
    if not badges and seat == position.state.turn and not position.ending:
        badges.append(_Badge("turn"))
    return badges


def _plate_beside(painter: ZonePainter, plate: _Plate, box: Box) -> Html:
    """A column: the name, the tokens, a badge and the details."""
    x, y, room = box.x + 9, box.y + 17, layout.PLATE_WIDTH - 14
    parts = [fitted_label(plate.name, x, y, _NAME_SIZE, room, bold=True)]
    if plate.details:
        level = y + (49 if plate.tokens else 15)
        parts.append(fitted_label(plate.details, x, level, _DETAIL_SIZE, room, opacity=MUTED))
    parts += _draw_badges(plate.badges, x - 1, y + 22, room)
    pitch = (layout.PLATE_WIDTH - 12) / max(3, len(plate.tokens))
    for index, (colour, count) in enumerate(plate.tokens.items()):
        parts.append(token(painter.definitions, colour, count, x + pitch * index, y + 12, 11.5))
    return join(parts)


def _plate_on_top(painter: ZonePainter, plate: _Plate, box: Box, details_row: bool) -> Html:
    """A row: the name, the details unless they have their own row, the badges and the tokens."""
    x, y, pitch = box.x + 9, box.y + 17, 42
    end = box.right - 4 - pitch * len(plate.tokens)
    details_width = 0 if details_row else text_width(plate.details, _DETAIL_SIZE)
    room = end - box.x - 76 - details_width
    name = shorten(plate.name, _NAME_SIZE, room, bold=True)
    parts = [fitted_label(plate.name, x, y, _NAME_SIZE, room, bold=True)]
    after = x + text_width(name, _NAME_SIZE, bold=True) + 8
    if plate.details:
        at = (x, y + layout.DETAILS_HEIGHT + 2) if details_row else (after, y)
        parts.append(fitted_label(plate.details, *at, _DETAIL_SIZE, box.width - 18, opacity=MUTED))
        after += 0 if details_row else details_width + 8
    parts += _draw_badges(plate.badges, after, y - 12, end - after)
    for index, (colour, count) in enumerate(plate.tokens.items()):
        parts.append(token(painter.definitions, colour, count, end + pitch * index, y - 4, 15))
    return join(parts)


def _draw_badges(badges: list[_Badge], x: float, y: float, room: float) -> list[Html]:
    """Pills in a row. One that has to be cut short gets a tooltip."""
    drawn, end = [], x + room
    for text, fill in badges:
        shown = shorten(text, PILL_TEXT, end - x - PILL_PADDING)
        shape = pill(shown, x, y, fill)
        drawn.append(shape if shown == text else tag("g", tag("title", text), shape))
        x += pill_width(shown) + 4
    return drawn
