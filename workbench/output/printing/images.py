"""Cards as PNG files. They are rasterised from a PDF, so they look as the printed ones do."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

import pypdfium2
from PIL import Image

from workbench.output.printing.canvas import Canvas
from workbench.output.printing.faces import CARD_HEIGHT, CARD_WIDTH
from workbench.output.printing.sheets import Drawing

DOTS_AN_INCH = 300
CARD_PIXELS = round(CARD_WIDTH / 25.4 * DOTS_AN_INCH), round(CARD_HEIGHT / 25.4 * DOTS_AN_INCH)

_LONGEST_STEM = 50  # characters, which in any script stay within a file system's 255 bytes


def rasterise(canvas: Canvas, drawings: Sequence[Drawing]) -> Iterator[Image.Image]:
    """Each of `drawings`, which draw on `canvas`. Its paper must be the size of a card."""
    for draw in drawings:
        draw(canvas.new_page(landscape=False))
    scale = DOTS_AN_INCH / 72  # a PDF is measured in points
    with closing(pypdfium2.PdfDocument(bytes(canvas.pdf.output()))) as document:
        for page in document:
            with closing(page):
                yield page.render(scale=scale).to_pil().convert("RGB").crop((0, 0, *CARD_PIXELS))


def png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", dpi=(DOTS_AN_INCH, DOTS_AN_INCH), compress_level=3)
    return file.getvalue()


def file_names(card_names: Iterable[str]) -> list[str]:
    """A name for each card's file that is safe and distinct on every system."""
    taken: dict[str, None] = {}
    for name in card_names:
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
        stem = "-".join(["card", *words])[:_LONGEST_STEM].rstrip("-")
        file, number = f"{stem}.png", 1
        while file in taken:
            number += 1
            file = f"{stem}_{number}.png"
        taken[file] = None
    return list(taken)
