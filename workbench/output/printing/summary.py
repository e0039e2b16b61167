"""The passages of the rule book on one page, each beside the ids of the rules that it states."""

import itertools
from collections import Counter
from collections.abc import Iterator

from workbench.engine.model.book import MARK, Book, Passage, passages_in
from workbench.engine.model.setup import Setup
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.stamp import version_stamp
from workbench.output.printing.canvas import POINT, Canvas, Font
from workbench.output.printing.checking import missing_characters
from workbench.output.printing.paragraphs import TextLine, draw_line, line_height, set_passage
from workbench.render import suits
from workbench.render.layout import Box
from workbench.text import plural

_MARGIN, _GUTTER = 14, 7
_INDENT, _GAP = 3.0, 0.5  # in ems
_INTRODUCTION = Font(9)

Entry = list[tuple[str, TextLine]]  # the lines of a passage, each with the id that is beside it


def card_counts(setup: Setup) -> str:
    """`52 cards`, or `75 cards: 64 ranked, 11 special`."""
    kinds = Counter[str]()
    for card in setup.cards:
        kinds[card.kind] += card.count
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count)
    return plural(kinds.total(), "card") + f": {counts}" * (len(kinds) > 1)


def credit_sentences(setup: Setup, book: Book) -> Iterator[str]:
    """Whose game it is, and what in `book` and in the deck is not theirs."""
    yield setup.game.credit
    yield from (passage.text for passage in passages_in(book.credits))
    if any(MARK in passage.text for passage in book.passages()):
        yield (
            f"A {MARK} follows what is wholly or partly not the author's rule: a ruling on a point"
            " that they left open, or a change made for this version."
        )
    yield setup.game.deck_notice(setup.deck)


def draw_summary(canvas: Canvas, setup: Setup) -> None:
    """Raises `InvalidInput` if the font lacks a letter."""
    book = setup.game.write_book(setup)
    passages = list(dict.fromkeys(reversed(list(book.passages()))))[::-1]  # a repeat comes last
    introduction = Passage(
        *credit_sentences(setup, book),
        not book.components and f"The deck has {card_counts(setup)}.",
        f"Version {version_stamp(setup)}.",
    )
    texts = (f"{' '.join(p.rules)} {p.title} {p.text}" for p in (introduction, *passages))
    words = canvas.printable(" ".join(texts))
    if problems := list(missing_characters(canvas, setup.game.title, words)):
        raise InvalidInput(problems)

    page = canvas.new_page(landscape=False).inset(_MARGIN)
    canvas.text(f"{setup.game.title}: the rules", page.x, page.y + 3, Font(20, "B"), anchor=0)
    y = page.y + 11
    for line in set_passage(canvas, introduction, _INTRODUCTION, page.width):
        draw_line(canvas, line, page.x, y)
        y += line_height(_INTRODUCTION.size)
    canvas.line((page.x, y), (page.right, y), suits.INK, 0.4)
    column = Box(page.x, y + 4, (page.width - _GUTTER) / 2, page.bottom - y - 4)
    size, halves = _columns(canvas, setup, passages, column)
    em = size * POINT
    for x, entries in zip((column.x, column.right + _GUTTER), halves, strict=True):
        y = column.y + em / 2
        for entry in entries:
            for label, line in entry:
                if label:
                    canvas.text(label, x, y, Font(size * 0.9, "B"), anchor=0)
                draw_line(canvas, line, x + _INDENT * em, y)
                y += line_height(size)
            y += em * _GAP


def _columns(
    canvas: Canvas, setup: Setup, passages: list[Passage], column: Box
) -> tuple[float, list[list[Entry]]]:
    """The largest type in which the passages fit two columns, and the entries of each."""
    for quarter_points in range(42, 23, -1):
        size = quarter_points / 4
        room = column.width - _INDENT * size * POINT
        entries = [_entry(p, set_passage(canvas, p, Font(size), room)) for p in passages]
        heights = (len(entry) * line_height(size) + _GAP * size * POINT for entry in entries)
        tops = list(itertools.accumulate(heights, initial=0.0))
        tallest, split = min((max(top, tops[-1] - top), n) for n, top in enumerate(tops))
        if tallest <= column.height:
            return size, [entries[:split], entries[split:]]
    raise WorkbenchError(f"The rules of {setup.game.title} are too long for one page.")


def _entry(passage: Passage, lines: list[TextLine]) -> Entry:
    return [
        (label or "", line or []) for label, line in itertools.zip_longest(passage.rules, lines)
    ]
