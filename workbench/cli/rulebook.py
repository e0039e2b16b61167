"""`workbench rulebook`."""

import argparse

from workbench.cli._shared.options import (
    add_deck_options,
    add_rule_option,
    read_rules,
    read_sources,
)

HELP = "write a rule book for players, as PDF, HTML or Markdown"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="GAME|DECK", help="a game's name, or a deck file")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="the file to write, ending in .pdf, .html or .md",
    )
    add("--deck", metavar="FILE", help="a deck in place of the game's own")
    add_rule_option(parser)
    add("--players", metavar="N", help="write it for this many players (default: any number)")
    add("--paper", default="A4", help="A4 (the default) or Letter")
    add("--overwrite", action="store_true", help="replace the file even if you have edited it")
    add_deck_options(parser)


def run(args: argparse.Namespace) -> int:
    from workbench.output.rulebook import rulebook

    source, deck = read_sources(args)
    book = rulebook(
        source,
        args.output,
        players=args.players,
        rules=read_rules(args.rule),
        deck=deck,
        paper=args.paper,
        overwrite=args.overwrite,
    )
    print(book)
    return 0
