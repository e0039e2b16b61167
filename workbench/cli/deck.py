"""`workbench deck`."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from workbench.cli._shared.options import add_deck_options
from workbench.engine.model.cards import DECK_COLUMNS, Card, Deck, ability_column
from workbench.errors import InvalidInput
from workbench.text import listing

if TYPE_CHECKING:
    from workbench.formats.decks import EditableDeck

HELP = "check a deck and list its cards"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx or YAML; or a game's name")
    add_deck_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="also save the deck in this file")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> int:
    from workbench.formats.decks import load_deck, save_deck

    deck = load_deck(
        args.file, game=args.game, encoding=args.encoding, sheet=args.sheet, manual=args.manual
    )
    if args.output:
        save_deck(deck, args.output, overwrite=args.overwrite)
    print(*_table(deck), "", sep="\n")
    print(
        *filter(None, [deck.column_summary, deck.summary, deck.notice, *_cautions(deck)]), sep="\n"
    )
    return 0


def _table(deck: "EditableDeck") -> Iterator[str]:
    """A line for each card, and below it whatever else the game reads, and what it makes of it."""
    rows = deck.rows()
    main = (*DECK_COLUMNS, *deck.cards[0].values)
    used = (column for column in main if any(row[column] != "" for row in rows))
    columns = sorted(used, key=lambda column: column == "text")  # the widest comes last
    lines = [columns, *([_one_line(row[column]) for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    header, *body = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    yield header
    for card, line in zip(deck, body, strict=True):
        yield line
        yield from (f"    {what}: {_one_line(text)}" for what, text in _details(card, deck) if text)


def _details(card: Card, deck: "EditableDeck") -> Iterator[tuple[str, str]]:
    yield from ((ability_column(index), text) for index, text in enumerate(card.abilities))
    yield "cost", card.cost
    if card.name in deck.unread:
        yield "manual", deck.unread[card.name].reason
    elif not card.simulated:
        yield "manual", "as its logic says"
    elif card.reads_as != card.text:
        yield "reads as", card.reads_as


def _one_line(cell: object) -> str:
    return " / ".join(filter(None, str(cell).splitlines()))


def _cautions(deck: Deck) -> Iterator[str]:
    """A deck of valid cards may still be too small or too large to play with."""
    from workbench.engine.model.registry import find_game
    from workbench.engine.model.setup import make_setup

    game = find_game(deck.game)
    refusals = {}
    for players in game.seats:
        try:
            make_setup(game, players, deck=deck)
        except InvalidInput as error:
            refusals[players] = error.problems[0]
    if refusals:
        counts, cause = listing(refusals, "or"), refusals[min(refusals)]
        yield f"By the default rules it cannot be dealt to {counts} players. {cause}"
