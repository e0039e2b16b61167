"""The faces and the back of cards, laid out afresh for each size so that text stays legible."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.engine.model.cards import Card, Column
from workbench.markup import Html, join
from workbench.render import suits
from workbench.render.layout import fill_lines
from workbench.render.svg import (
    Definitions,
    document,
    label,
    rect,
    shorten,
    tag,
    text_width,
    wrap,
)

FULL_WIDTH, FULL_HEIGHT = 150, 210
_EDGE, _BACK = "#8d8a80", "#35507a"
_SMALLEST_TEXT = 6.5
_SMALLEST_PICTURE, _PICTURE_SHARE = 9, 0.76  # the share is of the room that text leaves
_LEADING = 1.14
_LOW_CARD = 60


Values = tuple[tuple[str, int | str], ...]  # the name of each printed column, with a card's value


def card_svg(card: Card, columns: Sequence[Column], *, width: int = FULL_WIDTH) -> Html:
    """One card as a picture of its own. `columns` are its game's."""
    height, definitions = round(width * FULL_HEIGHT / FULL_WIDTH), Definitions()
    drawn = draw_card(definitions, card, columns, width, height, x=1, y=1)
    title = tag("title", describe(card, columns))
    return document(width + 2, height + 2, title, definitions.markup(), drawn, role="img")


def printed_values(card: Card, columns: Sequence[Column]) -> Values:
    """Those of a card's values that belong on its face."""
    values = ((c.name, card.values.get(c.name, c.default)) for c in columns if c.printed)
    return tuple((name, value) for name, value in values if value is not None)


def value_labels(values: Values) -> list[str]:
    """`points: 3` for each value."""
    return [f"{name.replace('_', ' ')}: {value}" for name, value in values]


def describe(card: Card, columns: Sequence[Column]) -> str:
    """A card's name, printed values and text on one line."""
    values = ", ".join(value_labels(printed_values(card, columns)))
    name = f"{card.name} ({values})" if values else card.name
    text = " | ".join(line.text for line in card.paragraphs)
    return f"{name}: {text}" if text else name


def corner(width: float, height: float) -> float:
    return min(9.0, max(3.0, min(width, height) * 0.08))


def draw_card(
    definitions: Definitions,
    card: Card | None,
    columns: Sequence[Column],
    width: int,
    height: int,
    **attributes: object,
) -> Html:
    """A card's face, or its back for None, with its top left corner at the origin."""
    values = printed_values(card, columns) if card else ()
    drawing, symbols = _drawing(card, values, width, height)
    definitions.include(symbols)
    return definitions.use(drawing, **attributes)


@lru_cache(maxsize=1024)
def _drawing(
    card: Card | None, values: Values, width: int, height: int
) -> tuple[Html, Definitions]:
    symbols, radius = Definitions(), corner(width, height)
    shadow = rect(-0.5, 0.5, width + 1, height + 1, radius + 0.5, fill="#000", opacity=0.16)
    paper = rect(0, 0, width, height, radius, fill=suits.PAPER, stroke=_EDGE, stroke_width=0.6)
    if card is None:
        printed = _back(symbols, width, height)
    else:
        printed = (_ranked if card.rank else _worded)(symbols, card, values, width, height)
    return join(symbols.use(join(shadow, paper)), printed), symbols


def _back(symbols: Definitions, width: int, height: int) -> Html:
    def inset(by: float, **style: object) -> Html:
        return rect(by, by, width - 2 * by, height - 2 * by, corner(width, height) / 2, **style)

    size = min(width, height) * 0.5
    return join(
        inset(2.5, fill=_BACK),
        inset(5.5, fill="none", stroke=suits.PAPER, stroke_width=0.6, opacity=0.55),
        symbols.symbol(suits.emblem_path("back"), width / 2, height / 2, size, fill="#c9d6ec"),
    )


def _ranked(symbols: Definitions, card: Card, values: Values, width: int, height: int) -> Html:
    """The index keeps to the left edge, which still shows when cards overlap."""
    pip, middle = suits.card_symbols(card)[0], width * 0.22
    size = min(width * 0.36, width * 0.38 / text_width(card.rank, bold=True))
    parts = [
        label(card.rank, middle, width * 0.36, size, font_weight=700, text_anchor="middle"),
        symbols.symbol(pip, middle, width * 0.56, width * 0.27),
    ]
    if width < 100:
        parts.append(symbols.symbol(pip, width * 0.66, height - width * 0.36, width * 0.5))
        parts += _index_values(values, middle, width)
    else:
        name = shorten(card.name, 13, width - 10)
        parts.append(symbols.symbol(pip, width * 0.62, height * 0.62, width * 0.5))
        parts.append(label(name, width / 2, height - 10, 13, text_anchor="middle"))
        for row, text in enumerate(value_labels(values)):
            line = shorten(text, 11, width * 0.56)
            parts.append(label(line, width - 7, 18 + 13 * row, 11, text_anchor="end"))
    return tag("g", *parts, fill=suits.card_ink(card))


def _index_values(values: Values, x: float, width: int) -> Iterator[Html]:
    """A small card has room below its index for two bare values. Zeros are left out."""
    size = width * 0.22
    for row, (_, value) in enumerate(values[:2]):
        if value != 0:
            text, y = shorten(str(value), size, width * 0.42), width * (0.97 + 0.26 * row)
            yield label(text, x, y, size, fill=suits.INK, text_anchor="middle")


def _title(card: Card, width: int, height: int) -> tuple[list[str], float]:
    """The name on one line or two. Suits in brackets are left to the picture."""
    name, room = card.name.partition(" (")[0] if card.suits else card.name, width - 5
    size = min(17.0, max(9.0, min(width, height) * 0.155))
    longest = max(text_width(word, bold=True) for word in name.split() or ["?"])
    size = max(6.0, min(size, room / max(longest, 0.5)))
    least = size * 0.88 if height >= _LOW_CARD else 6.0  # a low card cannot spare a second line
    if text_width(name, least, bold=True) <= room:
        size = min(size, room / max(text_width(name, bold=True), 0.5) - 0.01)
    first, *rest = wrap(name, size, room, bold=True) or [""]
    lines = [first, " ".join(rest)] if rest else [first]
    return [shorten(line, size, room + 0.5, bold=True) for line in lines], size


class _Body(NamedTuple):
    """The lines of each paragraph, at one size. It is `whole` unless some were cut off."""

    paragraphs: list[list[str]]
    size: float
    whole: bool = True

    @property
    def gap(self) -> float:
        """The room for the rule between two paragraphs."""
        return self.size * (0.5 if self.size > _SMALLEST_TEXT else 0.2)

    @property
    def height(self) -> float:
        lines, gaps = sum(map(len, self.paragraphs)), max(0, len(self.paragraphs) - 1)
        return lines * self.size * _LEADING + gaps * self.gap


def _body(card: Card, width: float, height: float) -> _Body:
    """The text at the largest size that fits, or else as much of it as does."""
    size = min(15.0, max(8.5, round(width * 0.155 * 4) / 4))
    while size >= _SMALLEST_TEXT:
        body = _Body([wrap(line.text, size, width) for line in card.paragraphs], size)
        lines = (line for paragraph in body.paragraphs for line in paragraph)
        if body.height <= height and all(text_width(line, size) <= width for line in lines):
            return body
        size -= 0.25
    return _cut_off(card, width, height)


def _cut_off(card: Card, width: float, height: float) -> _Body:
    size = _SMALLEST_TEXT
    paragraphs = [wrap(line.text, size, width) for line in card.paragraphs]
    shown = [[shorten(line, size, width) for line in lines] for lines in paragraphs]
    while shown and _Body(shown, size).height > height:
        shown[-1].pop()
        shown = [lines for lines in shown if lines]
        if shown:
            shown[-1][-1] = shorten(f"{shown[-1][-1].removesuffix('…')}…", size, width)
    return _Body(shown, size, whole=False)


def _value_lines(values: Values, width: float) -> _Body:
    """The values in one paragraph, several to a line where they fit."""
    labels = value_labels(values)
    widest = max((text_width(text, bold=True) for text in labels), default=1)
    size = max(_SMALLEST_TEXT, min(12.0, width * 0.12, width / widest - 0.01))

    def fits(line: str) -> bool:
        return text_width(line, size, bold=True) <= width

    # Where both do not fit, the value matters more than its name.
    shown = [
        text if fits(text) else shorten(str(value), size, width, bold=True)
        for text, (_, value) in zip(labels, values, strict=True)
    ]
    return _Body([fill_lines(shown, fits, " · ")], size, whole=shown == labels)


class _WordedLayout(NamedTuple):
    """How a worded card's height is shared. `room` is for the picture and the body."""

    title: list[str]
    title_size: float
    band: float
    values: _Body
    room: float
    body: _Body
    foot: float


@lru_cache(maxsize=4096)
def _worded_layout(card: Card, values: Values, width: int, height: int) -> _WordedLayout:
    """The kind at the foot gives way to the text, and the text to the values. Suits always show."""
    title, title_size = _title(card, width, height)
    band = title_size * (len(title) * 1.05 + 0.6)
    measure, room = width - max(4, width * 0.08), height - band - 4
    listed = _value_lines(values, measure)
    while listed.height > room and listed.paragraphs[0]:
        listed = _Body([listed.paragraphs[0][:-1]], listed.size, whole=False)
    room -= listed.height
    top = title, title_size, band, listed
    kept = _SMALLEST_PICTURE / _PICTURE_SHARE + 1 if card.suits else 0
    foot = max(7.0, min(width, height) * 0.075) if height >= _LOW_CARD else 0
    if foot and (body := _body(card, measure, room - kept - foot * 1.4)).whole:
        return _WordedLayout(*top, room - foot * 1.4, body, foot)
    return _WordedLayout(*top, room, _body(card, measure, room - kept), 0)


def text_fits(card: Card, columns: Sequence[Column], width: int, height: int) -> bool:
    """Whether all of a card's text and values are drawn at this size."""
    if card.rank:
        return True
    layout = _worded_layout(card, printed_values(card, columns), width, height)
    return layout.body.whole and layout.values.whole


def _worded(symbols: Definitions, card: Card, values: Values, width: int, height: int) -> Html:
    """A band with the name, the values, a picture if there is room, the text, and the kind."""
    ink, radius, middle = suits.ink(card.kind), corner(width, height), width / 2
    title, title_size, band, listed, room, body, foot = _worded_layout(card, values, width, height)
    paragraphs, size, needed = body.paragraphs, body.size, body.height
    parts = [
        rect(0, 0, width, band, radius, fill=ink),
        rect(0, band / 2, width, band / 2, 0, fill=ink),
    ]
    for row, line in enumerate(title):
        y = title_size * (1.15 + row * 1.05)
        parts.append(label(line, middle, y, title_size, fill="#fff", font_weight=700))
    for row, line in enumerate(listed.paragraphs[0]):
        y = band + 1.5 + listed.size * (0.9 + row * _LEADING)
        parts.append(label(line, middle, y, listed.size, font_weight=700))

    if foot:
        kind = shorten(f"{card.kind} ∞" if card.permanent else card.kind, foot, width - 4)
        parts.append(label(kind, middle, height - foot * 0.55, foot, fill=ink))

    pictures = suits.card_symbols(card)
    picture = min((room - needed) * _PICTURE_SHARE, width * 0.8 / len(pictures), width * 0.42)
    picture = picture if picture >= _SMALLEST_PICTURE or card.suits or not needed else 0
    gap = (room - needed - picture) / (1 + bool(picture) + bool(needed))
    y = band + 1 + listed.height + gap
    if picture:
        fill = suits.token_ink(card.colour) if card.colour else ink
        for index, path in enumerate(pictures):
            x = middle + (index - (len(pictures) - 1) / 2) * picture * 1.12
            parts.append(symbols.symbol(path, x, y + picture / 2, picture, fill=fill))
        y += picture + gap
    for index, (lines, source) in enumerate(zip(paragraphs, card.paragraphs, strict=False)):
        if index:
            parts.append(rect(width * 0.2, y + body.gap / 2, width * 0.6, 0.5, 0, fill=_EDGE))
            y += body.gap
        for line in lines:
            slant = "italic" if source.italic else None
            parts.append(label(line, middle, y + size * 0.9, size, font_style=slant))
            y += size * _LEADING
    return tag("g", *parts, fill=suits.INK, text_anchor="middle")
