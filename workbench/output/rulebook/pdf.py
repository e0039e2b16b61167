"""A rule book as a PDF, with a sheet of reference cards to cut out."""

from collections.abc import Iterator, Sequence
from functools import partial

from workbench.engine.model.book import Passage
from workbench.errors import InvalidInput, Problem
from workbench.output.printing import sheets
from workbench.output.printing.canvas import GREY, PALE, POINT, Canvas, Font
from workbench.output.printing.checking import missing_characters
from workbench.output.printing.faces import CARD_HEIGHT, CARD_WIDTH
from workbench.output.printing.paragraphs import TextLine, draw_line, line_height, set_passage
from workbench.output.rulebook.document import BookDocument, Figure, Prose
from workbench.output.rulebook.picture import WIDTH, Emblem, Lettering, Rectangle
from workbench.render import suits
from workbench.render.layout import Box

_MARGIN, _INDENT, _GAP = 20, 7, 1.8
_TITLE, _HEADING, _SUBHEADING = Font(28, "B"), Font(14, "B"), Font(11, "B")
_BODY, _NOTE = Font(10), Font(8.5, "", GREY)
_PICTURE_TYPE = 0.94  # pictures are laid out for a narrower font
_CARD_MARGIN, _CARD_HEAD, _CARD_FOOT, _CARD_GAP = 5, 6, 3, 0.8
_CARD_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7)


def pdf_pages(document: BookDocument, paper: tuple[float, float]) -> bytes:
    """Raises `InvalidInput` if the font lacks a letter."""
    canvas = Canvas(f"{document.title}: the rules", paper, document.colours, low_ink=False)
    words = canvas.printable(" ".join(_all_text(document)))
    if problems := list(missing_characters(canvas, document.title, words)):
        raise InvalidInput([*problems, Problem("A rule book in HTML can show any letter.")])
    pages = _Pages(canvas, f"{document.title}. Version {document.version}.")
    pages.write(Passage(document.title), _TITLE)
    pages.write(Passage(document.subtitle), _NOTE)
    for chapter in document.chapters:
        first = chapter.blocks[0]
        pages.heading(chapter.heading, first.picture.height if isinstance(first, Figure) else 0)
        for block in chapter.blocks:
            if isinstance(block, Figure):
                pages.figure(block)
            else:
                pages.prose(block)
    _draw_reference_cards(canvas, document)
    return bytes(canvas.pdf.output())


def _all_text(document: BookDocument) -> Iterator[str]:
    yield from (document.title, document.subtitle)
    passages = list(document.reference)
    for chapter in document.chapters:
        yield chapter.heading
        for block in chapter.blocks:
            if isinstance(block, Figure):
                yield block.caption
                yield from (s.text for s in block.picture.shapes if isinstance(s, Lettering))
            else:
                yield block.heading
                passages += block.passages
    yield from (f"{passage.title} {passage.text}" for passage in passages)


class _Pages:
    """One column that runs on from page to page."""

    def __init__(self, canvas: Canvas, footer: str) -> None:
        self._canvas, self._footer = canvas, footer
        self._new_page()

    def _new_page(self) -> None:
        canvas, page = self._canvas, self._canvas.new_page(landscape=False)
        self._column = Box((page.width - WIDTH) / 2, _MARGIN, WIDTH, page.height - 2 * _MARGIN)
        self._y, foot = self._column.y, page.bottom - _MARGIN / 2
        footer = canvas.shorten(canvas.spelt(self._footer), _NOTE, WIDTH - 10)
        canvas.text(footer, self._column.x, foot, _NOTE, anchor=0)
        canvas.text(str(canvas.pdf.page), self._column.right, foot, _NOTE, anchor=1)

    def _make_room(self, height: float) -> None:
        if self._y + height > self._column.bottom and self._y > self._column.y + 15:
            self._new_page()

    def write(self, passage: Passage, font: Font, bullet: str = "") -> None:
        indent, height = _INDENT * bool(bullet), line_height(font.size)
        lines = set_passage(self._canvas, passage, font, WIDTH - indent)
        self._make_room(height * min(len(lines), 3))
        if bullet:
            self._canvas.text(
                bullet, self._column.x + indent - 2, self._y + height / 2, font, anchor=1
            )
        for line in lines:
            self._make_room(height)
            draw_line(self._canvas, line, self._column.x + indent, self._y + height / 2)
            self._y += height
        self._y += _GAP

    def heading(self, text: str, followed_by: float) -> None:
        self._y += 4
        self._make_room(26 + followed_by)
        self._canvas.pdf.set_y(self._y)
        self._canvas.pdf.start_section(text)  # a bookmark
        self.write(Passage(text), _HEADING)
        self._canvas.line(
            (self._column.x, self._y - _GAP), (self._column.right, self._y - _GAP), PALE
        )

    def prose(self, block: Prose) -> None:
        if block.heading:
            self._make_room(22)
            self.write(Passage(block.heading), _SUBHEADING)
        for number, passage in enumerate(block.passages, start=1):
            self.write(passage, _BODY, {"steps": f"{number}.", "list": "•"}.get(block.style, ""))

    def figure(self, figure: Figure) -> None:
        """A picture that is higher than a page is made smaller."""
        canvas, picture = self._canvas, figure.picture
        scale = min(1, (self._column.height - 30) / picture.height)
        self._make_room(picture.height * scale + 8)

        def place(x: float, y: float) -> tuple[float, float]:
            return self._column.x + x * scale, self._y + y * scale

        for shape in picture.shapes:
            if isinstance(shape, Rectangle):
                box = Box(*place(*shape.box[:2]), shape.box.width * scale, shape.box.height * scale)
                canvas.panel(box, scale, fill=shape.fill, edge=shape.edge, weight=0.25)
            elif isinstance(shape, Emblem):
                canvas.symbol(shape.path, *place(shape.x, shape.y), shape.size * scale, shape.ink)
            else:
                size = shape.size * scale * _PICTURE_TYPE / POINT
                font, anchor = Font(size, "B" if shape.bold else "", shape.ink), shape.centred / 2
                canvas.text(canvas.spelt(shape.text), *place(shape.x, shape.y), font, anchor=anchor)
        self._y += picture.height * scale + 1
        self.write(Passage(figure.caption), _NOTE)


def _draw_reference_cards(canvas: Canvas, document: BookDocument) -> None:
    """A set of as few cards as can be read, for each player as far as one sheet goes."""
    cards = min((_fill_cards(canvas, document.reference, size) for size in _CARD_SIZES), key=len)
    drawings = [partial(_draw_card, canvas, document, lines) for lines in cards]
    sets = max(1, min(document.seats, sheets.CARDS.cells // len(cards)))
    footer = "Reference cards. Print at actual size, and cut along the marks."
    for page in sheets.CARDS.pages(drawings * sets):
        sheets.draw_sheet(canvas, sheets.CARDS, page, footer)


def _fill_cards(
    canvas: Canvas, passages: Sequence[Passage], size: float
) -> list[list[tuple[float, TextLine]]]:
    """The lines of each card, each with its depth below the card's heading."""
    room, height = CARD_HEIGHT - 2 * _CARD_MARGIN - _CARD_HEAD - _CARD_FOOT, line_height(size)
    cards, y = [list[tuple[float, TextLine]]()], 0.0
    for passage in passages:
        lines = set_passage(canvas, passage, Font(size), CARD_WIDTH - 2 * _CARD_MARGIN)
        for index, line in enumerate(lines):
            needed = height * (1 if index else len(lines))  # a passage stays whole if it can
            if y and y + needed > room:
                cards.append([])
                y = 0
            cards[-1].append((y + height / 2, line))
            y += height
        y += _CARD_GAP
    return cards


def _draw_card(
    canvas: Canvas, document: BookDocument, lines: Sequence[tuple[float, TextLine]], box: Box
) -> None:
    area, bold = box.inset(_CARD_MARGIN), _SUBHEADING
    canvas.panel(box.inset(2.5), 2.5, edge=suits.INK, weight=0.25)
    title = canvas.shorten(canvas.spelt(document.title), bold, area.width)
    canvas.text(title, area.x, area.y + 2, bold, anchor=0)
    for depth, line in lines:
        draw_line(canvas, line, area.x, area.y + _CARD_HEAD + depth)
    canvas.text(f"Version {document.version}", area.right, area.bottom, Font(6, "", GREY), anchor=1)
