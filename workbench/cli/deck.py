"""`workbench deck`."""

import argparse
from collections.abc import Iterator

from workbench.cli._options import add_deck_options
from workbench.engine.model.cards import Deck
from workbench.errors import InvalidInput
from workbench.text import listing

HELP = "check a deck and list its cards"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx or YAML; or a game's name")
    add_deck_options(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="also save the deck in this file")
    parser.add_argument("--overwrite", action="store_true", help="replace that file if it exists")


def run(args: argparse.Namespace) -> int:
    from workbench.formats.decks import load_deck, save_deck

    deck = load_deck(args.file, game=args.game, encoding=args.encoding, sheet=args.sheet)
    if args.output:
        save_deck(deck, args.output, overwrite=args.overwrite)
    print(*_table(deck), "", sep="\n")
    print(*filter(None, [deck.summary, deck.notice, *_cautions(deck)]), sep="\n")
    return 0


def _table(deck: Deck) -> Iterator[str]:
    rows = [dict(zip(deck.columns(), cells, strict=True)) for cells in deck.grid()]
    used = (column for column in rows[0] if any(row[column] != "" for row in rows))
    columns = sorted(used, key=lambda column: column == "text")  # the widest comes last
    lines = [columns, *([str(row[column]) for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    return ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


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
