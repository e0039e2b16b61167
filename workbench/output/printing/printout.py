"""`print_cards`, which puts the pages together."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PIL.Image import Image

from workbench.engine.model.setup import Setup
from workbench.errors import Problem, WorkbenchError
from workbench.formats.decks import DeckSource
from workbench.formats.decks.columns import kinds_of
from workbench.formats.files.atomic import check_target, write_atomically
from workbench.formats.files.paths import user_path
from workbench.names import number_between
from workbench.output.printing import contents, faces, folders, sheets, tabletop
from workbench.output.printing.canvas import PAPERS, Canvas
from workbench.output.printing.checking import checked_layouts, missing_characters
from workbench.output.printing.images import file_names, png, rasterise
from workbench.output.printing.summary import draw_summary
from workbench.render.cards import CardFace
from workbench.render.cards.face import token_colours
from workbench.text import listing, plural

_MOST_BLANK_SHEETS = 20


@dataclass(frozen=True)
class Printout:
    """What was written. `obsolete` counts the copies to take out of the `changed_since` deck.

    `images` is the folder of PNG files, if one was asked for.
    """

    path: Path
    pages: int
    cards: int
    obsolete: Mapping[str, int]
    images: Path | None = None

    def __repr__(self) -> str:
        cards = f"{plural(self.cards, 'card')} on " if self.cards else ""
        printed = f"{self.path.name}: {cards}{plural(self.pages, 'page')}."
        images = f" The images and {tabletop.SAVED_OBJECT} are in {self.images}."
        return f"{printed}{_take_out(self.obsolete)}{images if self.images else ''}"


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
    images: str | os.PathLike[str] | None = None,
) -> Printout:
    """Write a PDF of the cards of a game, a deck or a table, eight to a page.

    `paper` is "A4" or "Letter". `changed_since` leaves out the copies that printing an earlier
    game, deck or table gave, under the switches in `earlier_rules`. `cards=False` leaves out all.
    `blanks` is a number of sheets of blank cards. `backs` puts a page behind each sheet of cards,
    for printing on both sides. `tokens` adds the game's tokens, and `summary` one page of its
    rules, both under the switches in `rules`. `images` is a folder that gets the whole deck as a
    PNG for each card, and as sheets and a saved object for Tabletop Simulator.

    Cards that the game cannot read are printed too. Rules text that does not fit, and letters that
    the font lacks, raise `InvalidInput`. Art or flavour that cannot be printed gives a warning.
    """
    target = user_path(path)
    if target.suffix.lower() != ".pdf":
        raise WorkbenchError(f"{target}: The file's name must end in .pdf.")
    check_target(target)
    folder = None if images is None else user_path(images)
    if folder:
        folders.check_folder(folder)
    blank_sheets = number_between(
        "blanks", 1 if blanks is True else blanks or 0, 0, _MOST_BLANK_SHEETS
    )
    setup = contents.setup_for(source, deck, rules or {})
    if earlier_rules and changed_since is None:
        raise WorkbenchError("Earlier rules need an earlier deck: changed_since, --changed-since.")
    deck_faces = contents.faces_of(setup)
    wanted, obsolete = _changes(setup, deck_faces, changed_since, earlier_rules or {})
    wanted = wanted if cards else {}
    supply = contents.token_supply(setup) if tokens else {}

    canvas = Canvas(setup.game.title, PAPERS[paper], token_colours(setup.game), low_ink=low_ink)
    shown = deck_faces if folder else list(wanted)
    layouts = checked_layouts(canvas, shown, _game_problems(canvas, setup))
    inks = faces.suit_inks(setup.cards)
    fronts = [
        partial(faces.draw_face, canvas, layouts[face], inks)
        for face, count in wanted.items()
        for _ in range(count)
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
        cause = (
            "No card is new or changed, so there"
            if changed_since is not None and cards
            else "There"
        )
        raise WorkbenchError(f"{cause} is nothing to print.{_take_out(obsolete)}")
    if folder:
        files = _image_files(setup, list(layouts.values()), folder.resolve(), low_ink)
        folders.write_folder(folder, files)
    write_atomically(target, bytes(canvas.pdf.output()))
    return Printout(target, canvas.pdf.page, len(fronts), obsolete, folder)


def _changes(
    setup: Setup,
    present: Sequence[CardFace],
    since: contents.Printable | None,
    rules: Mapping[str, Any],
) -> tuple[dict[CardFace, int], dict[str, int]]:
    """The copies to print, and those to take out of the earlier deck, by name."""
    if since is None:
        return contents.copies_beyond(present, ()), {}
    earlier = contents.earlier_setup(setup.game, since, rules)
    past = contents.faces_of(earlier)
    wanted, gone = contents.copies_beyond(present, past), contents.copies_beyond(past, present)
    contents.warn_of_repainted(earlier, setup, [face for face in present if face not in wanted])
    return wanted, {face.card.name: count for face, count in gone.items()}


def _image_files(
    setup: Setup, layouts: Sequence[faces.FaceLayout], folder: Path, low_ink: bool
) -> dict[str, bytes]:
    """A PNG for each card, and the files for Tabletop Simulator, by name."""
    if not layouts:
        raise WorkbenchError("The deck has no cards to make images of.")
    title, paper = setup.game.title, (faces.CARD_WIDTH, faces.CARD_HEIGHT)
    canvas = Canvas(title, paper, token_colours(setup.game), low_ink=low_ink)
    inks, shown = faces.suit_inks(setup.cards), [layout.face for layout in layouts]
    fronts = (partial(faces.draw_face, canvas, layout, inks) for layout in layouts)
    pictures = rasterise(canvas, [partial(faces.draw_back, canvas, title), *fronts])
    back, files = next(pictures), {}

    def encoded() -> Iterator[Image]:
        """One picture at a time, as those of a large deck would fill the memory."""
        for name, picture in zip(file_names(f.card.name for f in shown), pictures, strict=True):
            files[name] = png(picture)
            yield picture

    for_tabletop = tabletop.tabletop_files(shown, encoded(), back, folder, title, _footer(setup))
    return files | for_tabletop


def _game_problems(canvas: Canvas, setup: Setup) -> list[Problem]:
    words = [_footer(setup), *setup.kinds]
    return list(missing_characters(canvas, setup.game.title, " ".join(words)))


def _footer(setup: Setup) -> str:
    return f"{setup.game.title}. {setup.game.credit} {setup.game.deck_notice(setup.deck)}".strip()


def _take_out(obsolete: Mapping[str, int]) -> str:
    copies = listing(f"{count} × {name}" for name, count in obsolete.items())
    return f" Take out of the earlier deck: {copies}." if obsolete else ""
