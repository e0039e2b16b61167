"""The faces and the back of cards, laid out afresh for each size so that text stays legible."""

from collections.abc import Iterator
from functools import lru_cache

from workbench.markup import Html, join
from workbench.render import icons, suits
from workbench.render.cards.art import Art
from workbench.render.cards.face import CardFace, Values
from workbench.render.cards.fitting import (
    LEADING,
    PICTURE_SHARE,
    SMALLEST_PICTURE,
    WordedLayout,
    worded_layout,
)
from workbench.render.cards.shared_art import art_image
from workbench.render.layout import Box
from workbench.render.svg import (
    Definitions,
    document,
    label,
    number,
    rect,
    shorten,
    tag,
    text_width,
    translate,
)

FULL_WIDTH, FULL_HEIGHT = 150, 210
_EDGE, _BACK, _FLAVOUR = "#8d8a80", "#35507a", "#5d6068"
_SMALLEST_ART, _BEHIND_TEXT = 12, 0.2  # art with less room is drawn at this opacity behind the text


def card_svg(face: CardFace, *, width: int = FULL_WIDTH) -> Html:
    """One card as a picture of its own."""
    height, definitions = round(width * FULL_HEIGHT / FULL_WIDTH), Definitions()
    drawn = draw_card(definitions, face, width, height, x=1, y=1)
    title = tag("title", face.description)
    return document(width + 2, height + 2, title, definitions.markup(), drawn, role="img")


def corner(width: float, height: float) -> float:
    return min(9.0, max(3.0, min(width, height) * 0.08))


def draw_card(
    definitions: Definitions, face: CardFace | None, width: int, height: int, **attributes: object
) -> Html:
    """A card's face, or its back for None, with its top left corner at the origin."""
    drawing, symbols = _drawing(face, width, height)
    definitions.include(symbols)
    return definitions.use(drawing, **attributes)


@lru_cache(maxsize=1024)
def _drawing(face: CardFace | None, width: int, height: int) -> tuple[Html, Definitions]:
    symbols, radius = Definitions(), corner(width, height)
    shadow = rect(-0.5, 0.5, width + 1, height + 1, radius + 0.5, fill="#000", opacity=0.16)
    paper = rect(0, 0, width, height, radius, fill=suits.PAPER, stroke=_EDGE, stroke_width=0.6)
    if face is None:
        printed = _back(symbols, width, height)
    else:
        printed = (_ranked if face.card.rank else _worded)(symbols, face, width, height)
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


def _ranked(symbols: Definitions, face: CardFace, width: int, height: int) -> Html:
    """The index keeps to the left edge, which still shows when cards overlap."""
    card = face.card
    pip, middle = suits.card_symbols(card)[0], width * 0.22
    size = min(width * 0.36, width * 0.38 / text_width(card.rank, bold=True))
    x, y = (width * 0.66, height - width * 0.36) if width < 100 else (width * 0.62, height * 0.62)
    parts = [
        label(card.rank, middle, width * 0.36, size, font_weight=700, text_anchor="middle"),
        symbols.symbol(pip, middle, width * 0.56, width * 0.27),
        _art(symbols, face.art, Box(x - width / 4, y - width / 4, width / 2, width / 2))
        if face.art
        else symbols.symbol(pip, x, y, width * 0.5),
    ]
    if width < 100:
        parts += _index_values(face.values, middle, width)
    else:
        name = shorten(card.name, 13, width - 10)
        parts.append(label(name, width / 2, height - 10, 13, text_anchor="middle"))
        for row, text in enumerate(filter(None, (face.cost_as_typed, *face.value_labels))):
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


def _worded(symbols: Definitions, face: CardFace, width: int, height: int) -> Html:
    """A band with the name, the cost and values, a picture, the text, the flavour and the kind."""
    card, layout = face.card, worded_layout(face, width, height)
    ink, radius, middle = suits.ink(card.kind), corner(width, height), width / 2
    band, listed, body, foot = layout.band, layout.values, layout.body, layout.foot
    parts = [
        rect(0, 0, width, band, radius, fill=ink),
        rect(0, band / 2, width, band / 2, 0, fill=ink),
    ]

    def write(line: str, y: float, size: float, **style: object) -> None:
        parts.extend(_line(symbols, line, face.colours, middle, y, size, **style))

    for row, line in enumerate(layout.title):
        y = layout.title_size * (1.15 + row * 1.05)
        parts.append(label(line, middle, y, layout.title_size, fill="#fff", font_weight=700))
    for row, line in enumerate(listed.paragraphs[0]):
        write(line, band + 1.5 + listed.size * (0.9 + row * LEADING), listed.size, font_weight=700)
    if foot:
        kind = shorten(f"{card.kind} ∞" if card.permanent else card.kind, foot, width - 4)
        parts.append(label(kind, middle, height - foot * 0.55, foot, fill=ink))

    area = Box((width - layout.measure) / 2, band + 1 + listed.height, layout.measure, layout.room)
    picture, y = (
        _own_picture(symbols, face.art, area, body.height)
        if face.art and not card.suits
        else _our_picture(symbols, face, layout, width, area)
    )
    parts += picture
    for index, (lines, source) in enumerate(zip(body.paragraphs, face.paragraphs, strict=False)):
        if index:
            parts.append(rect(width * 0.2, y + body.gap / 2, width * 0.6, 0.5, 0, fill=_EDGE))
            y += body.gap
        for line in lines:
            write(line, y + body.size * 0.9, body.size, font_style=source.italic and "italic")
            y += body.size * LEADING
    for lines in layout.flavour.paragraphs:
        for row, line in enumerate(lines):
            y = area.bottom + layout.flavour.size * (0.8 + row * LEADING)
            write(line, y, layout.flavour.size, font_style="italic", fill=_FLAVOUR)
    return tag("g", *parts, fill=suits.INK, text_anchor="middle")


def _our_picture(
    symbols: Definitions, face: CardFace, layout: WordedLayout, width: int, area: Box
) -> tuple[list[Html], float]:
    """The card's symbols, if there is room, and where the text begins."""
    card, needed, paths = face.card, layout.body.height, suits.card_symbols(face.card)
    size = min((area.height - needed) * PICTURE_SHARE, width * 0.8 / len(paths), width * 0.42)
    size = size if size >= SMALLEST_PICTURE or card.suits or not needed else 0
    gap = (area.height - needed - size) / (1 + bool(size) + bool(needed))
    y = area.y + gap
    if not size:
        return [], y
    fill = suits.token_ink(card.colour) if card.colour else suits.ink(card.kind)
    xs = (width / 2 + (index - (len(paths) - 1) / 2) * size * 1.12 for index in range(len(paths)))
    drawn = [
        symbols.symbol(path, x, y + size / 2, size, fill=fill)
        for path, x in zip(paths, xs, strict=True)
    ]
    return drawn, y + (size + gap)


def _own_picture(
    symbols: Definitions, art: Art, area: Box, text_height: float
) -> tuple[list[Html], float]:
    """The designer's art, and where the text begins."""
    spare, margin = area.height - text_height, area.x / 2
    if spare - 2 * margin < _SMALLEST_ART:
        return [_art(symbols, art, area, opacity=_BEHIND_TEXT)], area.y + spare / 2
    _, height = art.size_within(area.width, spare - 2 * margin)
    box = area._replace(y=area.y + margin, height=height)
    return [_art(symbols, art, box)], box.bottom + (spare - margin - height) / 2


def _art(symbols: Definitions, art: Art, box: Box, **style: object) -> Html:
    """All of `art`, centred in `box`."""
    (width, height), (x, y) = art.size_within(box.width, box.height), box.centre
    place = f"{translate(x - width / 2, y - height / 2)}scale({number(width)} {number(height)})"
    return symbols.use(art_image(art), transform=place, **style)


def _line(
    symbols: Definitions,
    text: str,
    colours: tuple[str, ...],
    middle: float,
    baseline: float,
    size: float,
    **style: object,
) -> Iterator[Html]:
    """A centred line of text, in which each icon is drawn as its token."""
    runs = list(icons.runs(text, colours))
    if not any(colour for _, colour in runs):
        yield label(text, middle, baseline, size, **style)
        return
    bold = "font_weight" in style
    x = middle - text_width(text, size, bold=bold) / 2
    for run, colour in runs:
        width, shown = text_width(run, size, bold=bold), run.strip()
        if colour:
            place = x + width / 2, baseline - size * 0.35, size * icons.ICON_SIZE
            path, fill = suits.token_path(colour), suits.token_ink(colour)
            yield symbols.symbol(path, *place, fill=fill, stroke=suits.INK, stroke_width=0.04)
        elif shown:
            start = x + text_width(run[: run.index(shown)], size, bold=bold)
            centre = start + text_width(shown, size, bold=bold) / 2
            yield label(shown, centre, baseline, size, **style)
        x += width
