"""One card on paper: its face, its back, or a blank to fill in."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from workbench.engine.model.cards import Card, Paragraph
from workbench.errors import WorkbenchError
from workbench.output.printing.canvas import GREY, PALE, POINT, WHITE, Canvas, Font, tint
from workbench.render import suits
from workbench.render.cards import CardFace
from workbench.render.layout import Box, fill_lines

CARD_WIDTH, CARD_HEIGHT = 63, 88  # a poker card, so that common sleeves fit

_BORDER, _RADIUS, _PADDING = 3, 2.5, 3  # the white border forgives a crooked cut
_BAND, _FOOT = 13, 7
_TEXT_WIDTH = CARD_WIDTH - 2 * (_BORDER + _PADDING)
_CAPTION_WIDTH = 34  # between the indices of a ranked card
_BODY = CARD_HEIGHT - 2 * _BORDER - _BAND - _FOOT
_PICTURE, _SMALLEST_PICTURE = 22, 9
_ART, _TALLEST_ART, _ART_MARGIN = 28, 40, 2
_LEADING, _GAP = 1.25, 1.0  # in lines
_SMALLEST_FONT, _FLAVOUR_FONT, _VALUE_FONT = 6, 7.5, 9
_BACK, _FLAVOUR = "#35507a", "#55585f"


@dataclass(frozen=True)
class TextBlock:
    """Paragraphs, broken into lines at a size that fits."""

    paragraphs: list[list[Paragraph]]
    size: float

    @property
    def height(self) -> float:
        lines, gaps = sum(map(len, self.paragraphs)), max(0, len(self.paragraphs) - 1)
        return (lines * _LEADING + gaps * _GAP) * self.size * POINT


@dataclass(frozen=True)
class FaceLayout:
    """A card's words at sizes that fit. `values` begins with the cost."""

    face: CardFace
    name: TextBlock
    values: TextBlock
    text: TextBlock
    flavour: TextBlock

    @property
    def spare(self) -> float:
        """The height that is left for a picture and the space around it."""
        return _BODY - _spaced(self.values) - self.text.height - _spaced(self.flavour)

    @property
    def left_out(self) -> list[str]:
        """What had to give way to the text."""
        gone = {
            "flavour": self.face.flavour and not self.flavour.height,
            "art": self.face.art and self.spare < _SMALLEST_PICTURE + 2 * _ART_MARGIN,
        }
        return [part for part, is_gone in gone.items() if is_gone]


_NO_TEXT = TextBlock([], _SMALLEST_FONT)


def _text_blocks(
    canvas: Canvas, paragraphs: Sequence[Paragraph], largest: float, *, bold: bool = False
) -> Iterator[TextBlock]:
    """The paragraphs at each size at which no word is too wide, the largest first."""
    for half_points in range(int(2 * largest), 2 * _SMALLEST_FONT - 1, -1):
        size, broken, widest = half_points / 2, [], 0.0
        for paragraph in paragraphs:
            font = Font(size, "B" if bold else "I" if paragraph.italic else "")
            lines = _broken(canvas, paragraph.text, font)
            widest = max([widest, *(canvas.width(line, font) for line in lines)])
            broken.append([Paragraph(line, paragraph.italic) for line in lines])
        if widest <= _TEXT_WIDTH:
            yield TextBlock(broken, size)


def _broken(canvas: Canvas, text: str, font: Font) -> list[str]:
    """`text` broken where the designer broke it, and wherever it is too wide."""
    return [line for part in text.split("\n") for line in _balanced(canvas, part, font)]


def _balanced(canvas: Canvas, text: str, font: Font) -> list[str]:
    """Wrap `text` at clauses if that takes no more lines, else into lines of similar length."""
    lines = canvas.wrap(text, font, _TEXT_WIDTH)
    clauses = re.split(r"(?<=[:.]) ", text)
    if 1 < len(clauses) <= len(lines):
        by_clause = [line for clause in clauses for line in _balanced(canvas, clause, font)]
        if len(by_clause) == len(lines):
            return by_clause
    if 1 < len(lines) <= 4:
        for room in range(_TEXT_WIDTH // 2, _TEXT_WIDTH, 2):
            if len(narrower := canvas.wrap(text, font, room)) == len(lines):
                return narrower
    return lines


def lay_out(canvas: Canvas, face: CardFace) -> FaceLayout:
    """Raises `WorkbenchError` unless the name, the cost, the values and the text all fit."""
    if (name := _fit_name(canvas, face.card)) is None:
        raise WorkbenchError("The name does not fit, even in the smallest type.")
    if (values := _fit_values(canvas, face)) is None:
        subject = "cost does" if face.cost and not face.values else "values do"
        raise WorkbenchError(f"The {subject} not fit, even in the smallest type.")
    flavours = _text_blocks(canvas, [Paragraph(face.flavour, italic=True)], _FLAVOUR_FONT)
    flavour = next((block for block in flavours if block.height <= _BODY / 4), _NO_TEXT)
    for below in (flavour, _NO_TEXT):
        if text := _fit_text(canvas, face, _BODY - 4 - _spaced(values) - _spaced(below)):
            return FaceLayout(face, name, values, text, below)
    raise WorkbenchError("The text does not fit, even in the smallest type.")


def _fit_name(canvas: Canvas, card: Card) -> TextBlock | None:
    blocks = _text_blocks(canvas, [Paragraph(card.name)], 15, bold=True)
    return next((block for block in blocks if block.height <= _BAND - 2.5), None)


def _fit_values(canvas: Canvas, face: CardFace) -> TextBlock | None:
    """The cost, and then the printed values several to a line, in at most half of the body."""
    for size in range(_VALUE_FONT, _SMALLEST_FONT - 1, -1):
        font = Font(size, "B")
        fits = partial(canvas.fits, font=font, room=_TEXT_WIDTH)
        lines = _broken(canvas, face.cost, font) + fill_lines(face.value_labels, fits, "  ·  ")
        block = TextBlock([[Paragraph(line) for line in lines]], size)
        if all(map(fits, lines)) and block.height <= _BODY / 2:
            return block
    return None


def _fit_text(canvas: Canvas, face: CardFace, room: float) -> TextBlock | None:
    """The text shrinks a little for our picture, and further for art. Then those give way."""
    # Each is the height to keep free, and the smallest type that is worth it.
    wishes = [(_ART, 8), (_ART / 2, 7)] if face.art else [(_PICTURE, 9.5)]
    for kept, smallest in wishes:
        for block in _text_blocks(canvas, face.paragraphs, 10.5 if face.art else 12):
            if block.size < smallest:
                break
            if block.height <= room - kept:
                return block
    blocks = _text_blocks(canvas, face.paragraphs, 9)
    return next((block for block in blocks if block.height <= room), None)


def _spaced(block: TextBlock) -> float:
    return block.height + 2 if block.height else 0


def suit_inks(cards: Sequence[Card]) -> dict[str, str]:
    """The ink of each suit, for the cards that show suits of several colours."""
    return {suit: suits.ink(card.colour) for card in cards if card.colour for suit in card.suits}


def draw_face(canvas: Canvas, layout: FaceLayout, inks: Mapping[str, str], box: Box) -> None:
    """A playing card for a bare rank with at most one line of values, else a worded card."""
    face = layout.face
    is_bare = not (face.paragraphs or face.flavour or face.art)
    if face.card.rank and is_bare and _fits_on_ranked(canvas, layout.values):
        _ranked(canvas, face.card, layout.values, box.inset(_BORDER))
    else:
        _worded(canvas, layout, inks, box.inset(_BORDER))


def _fits_on_ranked(canvas: Canvas, values: TextBlock) -> bool:
    lines, font = values.paragraphs[0], Font(values.size, "B")
    return len(lines) <= 1 and all(canvas.fits(line.text, font, _CAPTION_WIDTH) for line in lines)


def _worded(canvas: Canvas, layout: FaceLayout, inks: Mapping[str, str], frame: Box) -> None:
    card, name, values = layout.face.card, layout.name, layout.values
    ink = suits.ink(card.kind) if card.permanent else suits.INK
    band = frame.between(frame.y, frame.y + _BAND)
    solid = card.permanent and not canvas.low_ink
    if solid:
        canvas.panel(frame, _RADIUS, fill=tint(ink, 0.11))
        canvas.panel(band, _RADIUS, fill=ink)
        canvas.panel(band.between(band.centre[1], band.bottom), 0, fill=ink)
    else:
        canvas.line((frame.x + _PADDING, band.bottom), (frame.right - _PADDING, band.bottom), ink)
    canvas.panel(frame, _RADIUS, edge=ink, weight=0.7 if card.permanent else 0.25)
    for row, line in enumerate(name.paragraphs[0]):
        y = band.centre[1] - name.height / 2 + (row + 0.5) * _LEADING * name.size * POINT
        canvas.text(line.text, band.centre[0], y, Font(name.size, "B", WHITE if solid else ink))

    for row, line in enumerate(values.paragraphs[0]):
        y = band.bottom + 2 + (row + 0.5) * _LEADING * values.size * POINT
        canvas.text(line.text, band.centre[0], y, Font(values.size, "B"))

    top, bottom = band.bottom + _spaced(values), frame.bottom - _FOOT - _spaced(layout.flavour)
    body = _illustrate(canvas, layout, inks, frame.between(top, bottom))
    _paragraphs(canvas, layout.text, body, ink, suits.INK)
    _paragraphs(canvas, layout.flavour, frame.between(bottom, frame.bottom - _FOOT), ink, _FLAVOUR)
    _foot(canvas, card, frame, suits.ink(card.kind))


def _illustrate(canvas: Canvas, layout: FaceLayout, inks: Mapping[str, str], body: Box) -> Box:
    """Draw the art, or else our picture, if there is room. Returns what is left for the text."""
    card, art = layout.face.card, layout.face.art
    if art and "art" not in layout.left_out:
        _, height = art.size_within(_TEXT_WIDTH, layout.spare - 2 * _ART_MARGIN - 1)
        box = Box(body.x + _PADDING, body.y + _ART_MARGIN, _TEXT_WIDTH, min(height, _TALLEST_ART))
        canvas.art(art, box)
        return body.between(box.bottom + 1, body.bottom)
    size = min(_PICTURE, layout.spare - 10)
    if size < _SMALLEST_PICTURE:
        return body
    spare = min(11.0, layout.spare - size - 4)
    _picture(canvas, card, inks, body.centre[0], body.y + spare * 0.65 + size / 2, size)
    return body.between(body.y + spare * 0.8 + size, body.bottom)


def _picture(
    canvas: Canvas, card: Card, inks: Mapping[str, str], x: float, y: float, size: float
) -> None:
    shapes = suits.card_symbols(card)
    ink = suits.token_ink(card.colour) if card.colour else suits.card_ink(card)
    size = min(size, _TEXT_WIDTH / (1.15 * len(shapes)))
    if card.colour and not card.suits:
        # A token stands on a seal, whose outline is another cue to the card's kind.
        seal = suits.emblem_path(card.kind).partition("Z")[0] + "Z"
        canvas.symbol(seal, x, y, size * 1.2, tint(suits.ink(card.kind), 0.27))
        size *= 0.56
    for index, (shape, suit) in enumerate(zip(shapes, card.suits or [""], strict=True)):
        across = (index - (len(shapes) - 1) / 2) * size * 1.15
        canvas.symbol(shape, x + across, y, size, inks.get(suit, ink))


def _paragraphs(canvas: Canvas, text: TextBlock, body: Box, rule_ink: str, ink: str) -> None:
    (x, middle), em = body.centre, text.size * POINT
    y = middle - text.height / 2
    for index, paragraph in enumerate(text.paragraphs):
        if index:
            level = y + em * _GAP / 2
            canvas.line((x - 9, level), (x + 9, level), tint(rule_ink, 0.5))
            y += em * _GAP
        for line in paragraph:
            font = Font(text.size, "I" if line.italic else "", ink)
            canvas.text(line.text, x, y + em * _LEADING / 2, font)
            y += em * _LEADING


def _foot(canvas: Canvas, card: Card, frame: Box, ink: str) -> None:
    y, bold, small = frame.bottom - _FOOT / 2 - 0.3, Font(7.5, "B", ink), Font(6, "", GREY)
    kind = f"{card.kind.upper()} ∞" if card.permanent else card.kind.upper()
    kind = canvas.shorten(kind, bold, _TEXT_WIDTH)
    canvas.text(kind, frame.x + _PADDING, y, bold, anchor=0)
    source = canvas.shorten(card.source, small, _TEXT_WIDTH - canvas.width(kind, bold) - 3)
    if source:
        canvas.text(source, frame.right - _PADDING, y, small, anchor=1)


def _ranked(canvas: Canvas, card: Card, values: TextBlock, frame: Box) -> None:
    ink, shape, (x, y) = suits.card_ink(card), suits.card_symbols(card)[0], frame.centre
    canvas.panel(frame, _RADIUS, edge=PALE, weight=0.2)
    size = min(22.0, 8.5 / canvas.width(card.rank, Font(1, "B")))
    for angle in (0, 180):
        with canvas.pdf.rotation(angle, x, y):
            canvas.text(card.rank, frame.x + 6, frame.y + 6, Font(size, "B", ink))
            canvas.symbol(shape, frame.x + 6, frame.y + 13.5, 6, ink)
    if card.rank.isdecimal() and 2 <= int(card.rank) <= 12:
        for across, down in _pips(int(card.rank)):
            canvas.symbol(shape, x + across * 11, y + down * 24, -10 if down > 0 else 10, ink)
    else:
        court = Box(x - 16, y - 29, 32, 58)
        canvas.panel(court, 2, fill="" if canvas.low_ink else tint(ink, 0.08), edge=ink)
        canvas.text(card.rank, x, y - 13, Font(size * 2.6, "B", ink))
        canvas.symbol(shape, x, y + 12, 21, ink)
    small = Font(7, "", GREY)
    canvas.text(canvas.shorten(card.name, small, _CAPTION_WIDTH), x, frame.bottom - 4.5, small)
    for line in values.paragraphs[0]:
        canvas.text(line.text, x, frame.y + 5, Font(values.size, "B"))


def _pips(count: int) -> list[tuple[float, float]]:
    """Places from -1 to 1, as on common playing cards: two columns, and the rest between them."""
    rows = 0 if count < 4 else 2 if count < 6 else 3 if count < 9 else 4
    sides = [(x, 2 * row / (rows - 1) - 1) for row in range(rows) for x in (-1.0, 1.0)]
    left = count - len(sides)
    reach = {0: 1, 2: 0, 3: 0.5, 4: 2 / 3 if left < 4 else 1}[rows]
    if left == 1:
        return [*sides, (0, -0.5 if rows == 3 else 0)]
    return sides + [(0, reach * (2 * n / (left - 1) - 1)) for n in range(left)]


def draw_back(canvas: Canvas, title: str, box: Box) -> None:
    frame, (x, y) = box.inset(_BORDER + 1), box.centre
    ink = _BACK if canvas.low_ink else "#dbe4f3"
    if not canvas.low_ink:
        canvas.panel(frame, _RADIUS, fill=_BACK)
    canvas.panel(frame.inset(2), _RADIUS / 2, edge=ink)
    canvas.symbol(suits.emblem_path("back"), x, y, 24, ink)
    size = min(14, math.floor(44 / max(canvas.width(title.upper(), Font(1, "B")), 0.1)))
    for angle in (0, 180):
        with canvas.pdf.rotation(angle, x, y):
            canvas.text(title.upper(), x, y - 24, Font(size, "B", ink))


def draw_blank(canvas: Canvas, kinds: Sequence[str], box: Box) -> None:
    """Lines to write on, and a box to tick for each kind."""
    frame = box.inset(_BORDER)
    left, right = frame.x + _PADDING, frame.right - _PADDING
    canvas.panel(frame, _RADIUS, edge=suits.INK, weight=0.25)
    canvas.line((left, frame.y + _BAND), (right, frame.y + _BAND), suits.INK)
    for depth in range(38, 70, 7):
        canvas.line((left, frame.y + depth), (right, frame.y + depth), PALE)
    small, kinds = Font(6.5, "", GREY), kinds[:6]
    for index, kind in enumerate(kinds):
        row, column = divmod(index, 3)
        x, y = left + column * 16.5, frame.bottom - 4 - 4.2 * ((len(kinds) - 1) // 3 - row)
        canvas.panel(Box(x, y - 1.2, 2.4, 2.4), 0.4, edge=GREY, weight=0.2)
        canvas.text(canvas.shorten(kind, small, 13), x + 3.2, y, small, anchor=0)
