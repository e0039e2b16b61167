"""Pages of things to cut out. Neighbours touch, so one straight cut serves both."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from workbench.output.printing.canvas import GREY, PALE, Canvas, Font
from workbench.output.printing.faces import CARD_HEIGHT, CARD_WIDTH
from workbench.render import suits
from workbench.render.layout import Box

Drawing = Callable[[Box], None]

_MARK_FROM, _MARK_TO = 1.5, 6


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    width: float
    height: float

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    def pages(self, drawings: Sequence[Drawing]) -> Iterator[Sequence[Drawing]]:
        return (drawings[at : at + self.cells] for at in range(0, len(drawings), self.cells))


CARDS = Grid(4, 2, CARD_WIDTH, CARD_HEIGHT)
TOKENS = Grid(12, 8, 21, 21)


def draw_sheet(
    canvas: Canvas, grid: Grid, drawings: Sequence[Drawing], footer: str, *, reverse: bool = False
) -> None:
    """The grid is centred, so that a `reverse` page, filled from the right, lies behind another."""
    page = canvas.new_page(landscape=True)
    width, height = grid.columns * grid.width, grid.rows * grid.height
    area = Box((page.width - width) / 2, (page.height - height) / 2, width, height)
    for index, draw in enumerate(drawings):
        row, column = divmod(index, grid.columns)
        column = grid.columns - 1 - column if reverse else column
        draw(Box(area.x + column * grid.width, area.y + row * grid.height, grid.width, grid.height))
    if not reverse:
        _cut_marks(canvas, grid, area)
    small, y = Font(7, "", GREY), area.bottom + _MARK_TO + 2.5
    canvas.text(canvas.shorten(footer, small, width - 12), area.x, y, small, anchor=0)
    canvas.text(str(canvas.pdf.page), area.right, y, small, anchor=1)


def _cut_marks(canvas: Canvas, grid: Grid, area: Box) -> None:
    """Marks in the margins, and a faint cross at each corner for when those are cut off."""
    xs = [area.x + column * grid.width for column in range(grid.columns + 1)]
    ys = [area.y + row * grid.height for row in range(grid.rows + 1)]
    for x in xs:
        for edge, out in ((area.y, -1), (area.bottom, 1)):
            canvas.line((x, edge + out * _MARK_FROM), (x, edge + out * _MARK_TO), suits.INK, 0.15)
    for y in ys:
        for edge, out in ((area.x, -1), (area.right, 1)):
            canvas.line((edge + out * _MARK_FROM, y), (edge + out * _MARK_TO, y), suits.INK, 0.15)
        for x in xs:
            canvas.line((x - 1, y), (x + 1, y), PALE, 0.15)
            canvas.line((x, y - 1), (x, y + 1), PALE, 0.15)


def draw_token(canvas: Canvas, colour: str, box: Box) -> None:
    x, y = box.centre
    canvas.symbol(suits.token_path(colour), x, y - 1.5, 12, suits.token_ink(colour))
    small = Font(6, "", suits.ink(colour))
    canvas.text(canvas.shorten(colour, small, box.width - 2), x, y + 7, small)
