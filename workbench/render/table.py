"""A position as a card table in SVG, for the bench, snapshots, thumbnails and exported pages."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from workbench.engine.play.position import Position
from workbench.errors import Problem
from workbench.render import layout, suits, wording
from workbench.render.layout import CAPTION, GAP, ZONE_GAP, Box, Fan, Seating, Size
from workbench.render.svg import document, escape, label, rect, shorten, tag, text_width, wrap
from workbench.render.zones import GOLD, MUTED, ZonePainter

_GROUND = "fill:var(--jp-layout-color1,#fff)"
_FELT, _ACCENT = "#2e8b62", "#1f7a55"
_MARGIN, _NOTICE_LINE = 8, 12
_NARROW, _STATUS_HEIGHT = 480, 68  # in a narrow picture, the state of play has a row of its own
_ROOMY_SEAT = 176
_arrange = lru_cache(maxsize=32)(layout.arrange)


def table_svg(
    position: Position,
    *,
    seat: int | None = None,
    highlight: Collection[int] = (),
    problems: Sequence[Problem] = (),
    width: int = 880,
    height: int | None = 540,
    editing: bool = False,
    zoom: Literal["hover", "scripted", "none"] = "hover",
) -> str:
    """The table as `seat` sees it, or as the designer does, laid out for about this size.

    Without a `height` it is as high as its seats need.

    The cards whose ids are in `highlight` are ringed, and those in `problems` are numbered.
    `editing` draws empty zones too. A card is enlarged on `hover` by a style sheet, or by a
    script that shows the `data-zoomed` element for its `data-zoom`; `none` makes a smaller file.
    """
    setup = position.setup
    painter = ZonePainter(position, seat, highlight, problems if seat is None else ())
    notice = wrap(setup.game.deck_notice(setup.deck), 9.5, width - 2 * _MARGIN)
    foot = _MARGIN + _NOTICE_LINE * len(notice)
    status_row = _STATUS_HEIGHT if width < _NARROW else 0
    pile_height = 56 if len(setup.names) > 4 or (height or 0) < 480 else 70
    top = _MARGIN + status_row + CAPTION + pile_height + GAP
    height = height or top + _ROOMY_SEAT * len(setup.names) + foot
    seating = _arrange(setup, Box(_MARGIN, top, width - 2 * _MARGIN, height - top - foot))
    height = round(seating.boxes[-1].y + seating.boxes[-1].height + foot)

    parts = [
        rect(0, 0, width, height, 10, style=_GROUND),
        rect(0, 0, width, height, 10, fill=_FELT, opacity=0.17),
        _middle(painter, Box(_MARGIN, 5, width - 2 * _MARGIN, pile_height), status_row, editing),
        *_seats(painter, seating, editing),
    ]
    for row, line in enumerate(reversed(notice)):
        parts.append(label(line, _MARGIN + 2, height - 6 - row * _NOTICE_LINE, 9.5, opacity=MUTED))
    if zoom != "none":
        parts.append(tag("g", *painter.zooms(width, height), pointer_events="none"))
    if zoom == "hover":
        parts.append(_zoom_style(len(painter.faces)))
    return document(
        width,
        height,
        painter.definitions.markup(),
        *parts,
        class_="wb-table",
        role="group",
        aria_label=f"{setup.game.title}. {wording.moment(position)}. {wording.headline(position)}.",
        fill="currentColor",
        style="color:var(--jp-ui-font-color1,#1f2328);max-width:100%;height:auto",
    )


def _zoom_style(count: int) -> str:
    shown = (f'.wb-table:has([data-zoom="{n}"]:hover) [data-zoomed="{n}"]' for n in range(count))
    return tag("style", ",".join(shown) + "{display:inline}") if count else ""


def _line(painter: ZonePainter, fans: Sequence[Fan], box: Box, size: Size) -> list[str]:
    ease, x, drawn = layout.ease_for(fans, size.width, box.width), box.x, []
    for fan in fans:
        drawn.append(painter.zone(fan, x, box.y, size, ease))
        x += fan.width(size.width, ease) + ZONE_GAP
    return drawn


def _middle(painter: ZonePainter, box: Box, status_row: int, editing: bool) -> str:
    """The strip that belongs to nobody: the state of play, the shared tokens and piles."""
    position = painter.position
    fans = [
        painter.fan(place)
        for place in position.setup.places
        if place.seat is None and (editing or place.zone.stack or painter.cards(place))
    ]
    aspect = 1.15 if layout.is_worded(position.setup) else layout.ASPECT
    size = Size(round(box.height / aspect), int(box.height))
    tokens = wording.counts(position, None, "tokens")
    supply = 52 * -(-len(tokens) // 3)
    wanted = sum(fan.width(size.width, 1) + ZONE_GAP for fan in fans)
    room = min(wanted, box.width - supply - (0 if status_row else 190))
    size = size._replace(width=max(32, round(size.width * room / max(wanted, 1))))
    left = box.x + box.width - room
    status_width = box.width - 8 if status_row else left - supply - box.x - 14
    parts = [_status(painter, Box(box.x + 4, box.y, status_width, box.height))]
    box = box._replace(y=box.y + status_row)
    if tokens:
        name = wording.supply_name(position)
        parts.append(label(name, left - supply, box.y + CAPTION - 4, 9.5, opacity=MUTED))
    for index, (colour, count) in enumerate(tokens.items()):
        column, row = divmod(index, 3)
        y = box.y + CAPTION + (row + 0.5) * box.height / 3
        parts.append(_token(painter, colour, count, left - supply + 52 * column, y, 14))
    return "".join(parts + _line(painter, fans, Box(left, box.y, room, box.height), size))


def _status(painter: ZonePainter, box: Box) -> str:
    position, setup = painter.position, painter.position.setup
    about = [setup.game.title, wording.moment(position)]
    about += [f"{k} {v}" for k, v in wording.counts(position, None, "detail").items()]
    if painter.seat is not None:
        about.append(wording.viewpoint(position, painter.seat))
    headline = wording.headline(position)
    size = max(11.0, min(17.0, box.width / text_width(headline, bold=True) - 0.1))
    middle = box.y + (box.height + CAPTION) / 2
    parts = [
        label(shorten(" · ".join(about), 11, box.width), box.x, middle - 17, 11, opacity=MUTED),
        label(
            shorten(headline, size, box.width, bold=True), box.x, middle + 4, size, font_weight=700
        ),
    ]
    phases = [] if position.ending else list(setup.game.phases)
    if sum(text_width(phase.name, 10) + 17 for phase in phases) > box.width:
        phases = [position.phase]
    x = box.x
    for phase in phases:
        now = phase == position.phase
        parts.append(_pill(phase.name, x, middle + 13, _ACCENT if now else None))
        x += text_width(phase.name, 10) + 17
    return "".join(parts)


def _pill(text: str, x: float, y: float, fill: str | None, ink: str = "#fff") -> str:
    """A word in a solid lozenge, or without `fill` in a faint outline."""
    width = text_width(text, 10) + 14
    word = {"text_anchor": "middle", "font_weight": 700 if fill else None}
    if fill:
        shape = rect(x, y, width, 15, 7.5, fill=fill)
        return shape + label(text, x + width / 2, y + 11, 10, fill=ink, **word)
    shape = rect(x, y, width, 15, 7.5, fill="none", stroke="currentColor", opacity=0.25)
    return shape + label(text, x + width / 2, y + 11, 10, opacity=MUTED, **word)


def _token(painter: ZonePainter, colour: str, count: str, x: float, y: float, size: float) -> str:
    style = {"fill": suits.token_ink(colour), "stroke": "currentColor", "stroke_width": 0.03}
    return tag(
        "g",
        tag("title", escape(f"{count} {colour}")),
        painter.definitions.symbol(suits.token_path(colour), x + size / 2, y, size, **style),
        label(count, x + size + 2, y + size * 0.33, size * 0.92, font_weight=700),
    )


def _seats(painter: ZonePainter, seating: Seating, editing: bool) -> list[str]:
    position, setup = painter.position, painter.position.setup
    fans = [
        [painter.fan(p) for p in setup.places if p.seat == seat and (editing or painter.cards(p))]
        for seat in range(len(setup.names))
    ]
    size, drawn = seating.card_size(fans, layout.is_worded(setup)), []
    for seat, box in enumerate(seating.boxes):
        edge = GOLD if _has_won(position, seat) else _FELT if seat == position.to_move else None
        parts = [
            rect(*box, 8, style=_GROUND, fill_opacity=0.62, class_="wb-mat"),
            rect(*box, 8, fill="none", stroke=edge, stroke_width=2) if edge else "",
            _plate(painter, seat, box, seating.beside),
        ]
        area = seating.cards_box(seat)
        spare = (seating.line_height - size.height - CAPTION - 4) / 2
        for row, line in enumerate(layout.split(fans[seat], seating.lines)):
            y = area.y + row * seating.line_height + spare
            parts += _line(
                painter, painter.widened(line, size, area.width), area._replace(y=y), size
            )
        drawn.append(tag("g", *parts, data_seat=seat))
    return drawn


def _has_won(position: Position, seat: int) -> bool:
    return seat == position.winner and not (position.ending and position.ending.stalled)


def _badge(position: Position, seat: int) -> tuple[str, str | None, str] | None:
    if seat == position.winner:
        return ("winner", GOLD, suits.INK) if _has_won(position, seat) else ("ahead", None, "")
    if seat == position.to_move:
        return "to move", _ACCENT, "#fff"
    return ("turn", None, "") if seat == position.state.turn and not position.ending else None


def _plate(painter: ZonePainter, seat: int, box: Box, beside: bool) -> str:
    """A seat's name, standing and tokens: in a column `beside` its cards, or in a row above."""
    position = painter.position
    tokens = wording.counts(position, seat, "tokens")
    details = ", ".join(f"{k} {v}" for k, v in wording.counts(position, seat, "detail").items())
    pitch = (layout.PLATE_WIDTH - 12) / max(3, len(tokens)) if beside else 42
    row = box.width - 20 - pitch * len(tokens)
    room = layout.PLATE_WIDTH - 14 if beside else row - 60 - text_width(details, 10)
    name = shorten(position.setup.names[seat], 13, room, bold=True)
    x, y = box.x + 9, box.y + 17
    parts = [label(name, x, y, 13, font_weight=700)]
    after = x + text_width(name, 13, bold=True) + 8
    if details:
        at = (x, y + (49 if tokens else 15)) if beside else (after, y)
        parts.append(label(shorten(details, 10, 90) if beside else details, *at, 10, opacity=MUTED))
        after += text_width(details, 10) + 8
    if badge := _badge(position, seat):
        at = (x - 1, y + 22) if beside else (after, y - 12)
        parts.append(_pill(badge[0], *at, *badge[1:]))
    for index, (colour, count) in enumerate(tokens.items()):
        at = (x + pitch * index, y + 12) if beside else (box.x + 16 + row + pitch * index, y - 4)
        parts.append(_token(painter, colour, count, *at, 11.5 if beside else 15))
    return "".join(parts)
