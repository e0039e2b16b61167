"""A position as a card table in SVG, for the bench, snapshots, thumbnails and exported pages."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.errors import Problem
from workbench.markup import Html, join
from workbench.render import layout, wording
from workbench.render.badges import ACCENT, FELT, GROUND, MUTED, pill, pill_width, token
from workbench.render.cards.art import unfound_art, warn_of_art_once
from workbench.render.cards.face import art_folder
from workbench.render.layout import CAPTION, GAP, ZONE_GAP, Box, Size
from workbench.render.seats import draw_seats
from workbench.render.svg import document, fitted_label, label, rect, tag, text_width, wrap
from workbench.render.zones import ZonePainter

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
    on_art_faults: Callable[[Mapping[str, str]], object] | None = None,
) -> Html:
    """The table as `seat` sees it, or as the designer does, laid out for about this size.

    Without a `height` it is as high as its seats need.

    The cards whose ids are in `highlight` are ringed, and those in `problems` are numbered.
    `editing` draws empty zones too. A card is enlarged on `hover` by a style sheet, or by a
    script that shows the `data-zoomed` element for its `data-zoom`; `none` makes a smaller file.

    `on_art_faults` is told why each card's art cannot be shown. Without it, that is a warning.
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
    height = round(seating.boxes[-1].bottom + foot)

    parts = [
        rect(0, 0, width, height, 10, style=GROUND),
        rect(0, 0, width, height, 10, fill=FELT, opacity=0.17),
        _shared_strip(
            painter, Box(_MARGIN, 5, width - 2 * _MARGIN, pile_height), status_row, editing
        ),
        *draw_seats(painter, seating, editing),
    ]
    for row, line in enumerate(reversed(notice)):
        parts.append(label(line, _MARGIN + 2, height - 6 - row * _NOTICE_LINE, 9.5, opacity=MUTED))
    if zoom != "none":
        parts.append(tag("g", *painter.zooms(width, height), pointer_events="none"))
    if zoom == "hover":
        parts.append(_zoom_style(len(painter.faces)))
    faults = {face.card.name: face.art_fault for face, _ in painter.faces if face.art_fault}
    faults = _unfound_art(setup) | faults
    if on_art_faults:
        on_art_faults(faults)
    else:
        warn_of_art_once(faults, art_folder(setup))
    summary = setup.game.title, wording.round_and_turn(position), wording.headline(position)
    return document(
        width,
        height,
        painter.definitions.markup(),
        *parts,
        class_="wb-table",
        role="group",
        aria_label=" ".join(f"{sentence}." for sentence in summary),
        fill="currentColor",
        style="color:var(--jp-ui-font-color1,#1f2328);max-width:100%;height:auto",
    )


@lru_cache(maxsize=32)
def _unfound_art(setup: Setup) -> dict[str, str]:
    """That of the whole deck, so that a warning does not come with each card that turns up."""
    return unfound_art((card for card in setup.cards if card.count), art_folder(setup))


def table_picture(position: Position, **options: Any) -> Html:
    """A small drawing beside a live table, which itself says what art is missing."""
    return table_svg(position, zoom="none", on_art_faults=lambda faults: None, **options)


def _zoom_style(count: int) -> Html:
    shown = (f'.wb-table:has([data-zoom="{n}"]:hover) [data-zoomed="{n}"]' for n in range(count))
    return tag("style", Html(",".join(shown) + "{display:inline}")) if count else Html()


def _shared_strip(painter: ZonePainter, box: Box, status_row: int, editing: bool) -> Html:
    """The top of the picture: the state of play, and the shared tokens and piles."""
    position = painter.position
    fans = [
        painter.fan(place)
        for place in position.setup.places
        if place.seat is None and (editing or place.zone.stack or painter.cards(place))
    ]
    aspect = 1.15 if layout.is_worded(position.setup) else layout.ASPECT
    size = Size(round(box.height / aspect), int(box.height))
    tokens = wording.counter_values(position, None, "tokens", painter.viewer)
    supply = 52 * -(-len(tokens) // 3)
    wanted = sum(fan.width(size.width, 1) + ZONE_GAP for fan in fans)
    room = min(wanted, box.width - supply - (0 if status_row else 190))
    size = size._replace(width=max(32, round(size.width * room / max(wanted, 1))))
    left = box.right - room
    status_width = box.width - 8 if status_row else left - supply - box.x - 14
    parts = [_status(painter, Box(box.x + 4, box.y, status_width, box.height))]
    box = box._replace(y=box.y + status_row)
    if tokens:
        name = wording.supply_name(position)
        parts.append(label(name, left - supply, box.y + CAPTION - 4, 9.5, opacity=MUTED))
    for index, (colour, count) in enumerate(tokens.items()):
        column, row = divmod(index, 3)
        y = box.y + CAPTION + (row + 0.5) * box.height / 3
        parts.append(token(painter.definitions, colour, count, left - supply + 52 * column, y, 14))
    return join(parts, painter.line(fans, Box(left, box.y, room, box.height), size))


def _status(painter: ZonePainter, box: Box) -> Html:
    """The round and shared details, then the headline, and below it the phases and scores."""
    position, viewer = painter.position, painter.viewer
    about = [position.setup.game.title, wording.round_and_turn(position)]
    about += wording.details(position, None, viewer)
    if viewer is not None:
        about.append(wording.viewpoint(position, viewer))
    headline = wording.headline(position)
    size = max(11.0, min(17.0, box.width / text_width(headline, bold=True) - 0.1))
    middle = box.y + (box.height + CAPTION) / 2
    parts = [
        fitted_label(" · ".join(about), box.x, middle - 17, 11, box.width, opacity=MUTED),
        fitted_label(headline, box.x, middle + 4, size, box.width, bold=True),
    ]
    scores = wording.scores(position)
    usual = [p for p in position.setup.game.phases if p == position.phase or not p.shared]
    phases = [] if position.ending else usual
    if sum(pill_width(phase.name) + 3 for phase in phases) + text_width(scores, 11) > box.width:
        phases = [] if position.ending else [position.phase]
    x = box.x
    for phase in phases:
        parts.append(pill(phase.name, x, middle + 13, ACCENT if phase == position.phase else None))
        x += pill_width(phase.name) + 3
    if scores:
        x += 4 if phases else 0
        parts.append(fitted_label(scores, x, middle + 24, 11, box.right - x))
    return join(parts)
