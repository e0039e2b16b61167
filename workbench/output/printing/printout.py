"""`print_cards`, which puts the pages together."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.setup import Setup
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.decks import DeckSource
from workbench.formats.decks.columns import kinds_of
from workbench.formats.files.atomic import write_atomically
from workbench.formats.files.paths import user_path
from workbench.names import Names, number_between
from workbench.output.printing import contents, faces, sheets
from workbench.output.printing.canvas import Canvas
from workbench.output.printing.summary import draw_summary, introduction, passages
from workbench.text import listing, plural

_PAPERS = Names("paper", {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)})
_MOST_BLANK_SHEETS = 20


@dataclass(frozen=True)
class Printout:
    """What was written. `obsolete` counts the copies to take out of the `changed_since` deck."""

    path: Path
    pages: int
    cards: int
    obsolete: Mapping[str, int]

    def __repr__(self) -> str:
        cards = f"{plural(self.cards, 'card')} on " if self.cards else ""
        return f"{self.path.name}: {cards}{plural(self.pages, 'page')}.{_take_out(self.obsolete)}"


def print_cards(
    source: contents.Printable,
    path: str | os.PathLike[str],
    *,
    deck: DeckSource | None = None,
    rules: Mapping[str, Any] | None = None,
    paper: str = "A4",
    cards: bool = True,
    changed_since: contents.Printable | None = None,
    earlier_rules: Mapping[str, Any] | None = None,
    blanks: int = 0,
    backs: bool = False,
    tokens: bool = False,
    summary: bool = False,
    low_ink: bool = False,
) -> Printout:
    """Write a PDF of the cards of a game, a deck or a table, eight to a page.

    `paper` is "A4" or "Letter". `changed_since` leaves out the copies that printing an earlier
    game, deck or table gave, under the switches in `earlier_rules`. `cards=False` leaves out all.
    `blanks` is a number of sheets of blank cards. `backs` puts a page behind each sheet of cards,
    for printing on both sides. `tokens` adds the game's tokens, and `summary` one page of its
    rules, both under the switches in `rules`.

    Text that does not fit, and characters that the font lacks, raise `InvalidInput`.
    """
    target = user_path(path)
    if target.suffix.lower() != ".pdf":
        raise WorkbenchError(f"{target}: The file's name must end in .pdf.")
    blank_sheets = number_between(
        "blanks", 1 if blanks is True else blanks or 0, 0, _MOST_BLANK_SHEETS
    )
    setup = contents.setup_for(source, deck, rules or {})
    earlier: Sequence[Card] = ()
    if changed_since is not None:
        earlier = contents.earlier_cards(setup.game, changed_since, earlier_rules or {})
    elif earlier_rules:
        raise WorkbenchError("Earlier rules need an earlier deck: changed_since, --changed-since.")
    columns = setup.game.columns
    wanted = contents.copies_beyond(setup.cards, earlier, columns) if cards else []
    obsolete = {c.name: c.count for c in contents.copies_beyond(earlier, setup.cards, columns)}
    supply = contents.token_supply(setup) if tokens else {}

    canvas = Canvas(setup.game.title, _PAPERS[paper], low_ink=low_ink)
    _check(canvas, setup, wanted, summary)
    inks = faces.suit_inks(setup.cards)
    fronts = [
        partial(faces.draw_face, canvas, card, columns, inks)
        for card in wanted
        for _ in range(card.count)
    ]
    blank = partial(faces.draw_blank, canvas, kinds_of(setup.game))
    back = partial(faces.draw_back, canvas, setup.game.title)
    unwritten = [blank] * sheets.CARDS.cells * blank_sheets
    for page in (*sheets.CARDS.pages(fronts), *sheets.CARDS.pages(unwritten)):
        sheets.draw_sheet(canvas, sheets.CARDS, page, _footer(setup))
        if backs:
            hint = "Print on both sides, and flip on the short edge."
            sheets.draw_sheet(canvas, sheets.CARDS, [back] * len(page), hint, reverse=True)
    pieces = [partial(sheets.draw_token, canvas, c) for c, n in supply.items() for _ in range(n)]
    for page in sheets.TOKENS.pages(pieces):
        sheets.draw_sheet(canvas, sheets.TOKENS, page, f"{setup.game.title}. {setup.game.credit}")
        if backs:
            sheets.draw_sheet(canvas, sheets.TOKENS, page, "", reverse=True)
    if summary:
        draw_summary(canvas, setup)
    if not canvas.pdf.page:
        cause = "No card is new or changed, so there" if earlier and cards else "There"
        raise WorkbenchError(f"{cause} is nothing to print.{_take_out(obsolete)}")
    write_atomically(target, bytes(canvas.pdf.output()))
    return Printout(target, canvas.pdf.page, len(fronts), obsolete)


def _check(canvas: Canvas, setup: Setup, cards: Sequence[Card], summary: bool) -> None:
    columns = setup.game.columns
    problems = [p for card in cards for p in contents.card_problems(canvas, card, columns)]
    words = [_footer(setup), *setup.kinds]
    if summary:
        words.append(introduction(setup))
        words += (part.text for rule in setup.game.rules for part in passages(setup, rule))
    problems += contents.missing_characters(canvas, setup.game.title, " ".join(words))
    if problems:
        raise InvalidInput(problems)


def _footer(setup: Setup) -> str:
    return f"{setup.game.title}. {setup.game.credit} {setup.game.deck_notice(setup.deck)}".strip()


def _take_out(obsolete: Mapping[str, int]) -> str:
    copies = listing(f"{count} × {name}" for name, count in obsolete.items())
    return f" Take out of the earlier deck: {copies}." if obsolete else ""
