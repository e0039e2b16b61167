"""`workbench print`."""

import argparse

from workbench.cli._shared.options import (
    add_deck_options,
    add_rule_option,
    read_rules,
    read_sources,
)

HELP = "write a PDF of cards to print and cut out, and images of them"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="GAME|DECK", help="a game's name, or a deck file")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE.pdf", help="the file to write"
    )
    parser.add_argument("--paper", default="A4", help="A4 (the default) or Letter")
    parser.add_argument("--deck", metavar="FILE", help="a deck in place of the game's own")
    add_rule_option(parser)
    parser.add_argument(
        "--changed-since",
        metavar="DECK",
        help="print only the cards that are new or changed since this earlier deck",
    )
    parser.add_argument(
        "--earlier-rule",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a --rule with which the earlier deck was printed",
    )
    parser.add_argument(
        "--blanks",
        nargs="?",
        const=1,
        default=0,
        metavar="SHEETS",
        help="add a sheet of blank cards, or this many sheets",
    )
    parser.add_argument(
        "--images",
        metavar="FOLDER",
        help="also write a PNG for each card, and the deck for Tabletop Simulator",
    )
    flags = {
        "--backs": "add backs, for printing on both sides",
        "--tokens": "add the game's tokens",
        "--summary": "add a page that sums up the rules",
        "--low-ink": "draw outlines in place of filled areas",
        "--no-cards": "leave out the cards, to print only what is added",
    }
    for flag, purpose in flags.items():
        parser.add_argument(flag, action="store_true", help=purpose)
    add_deck_options(parser)


def run(args: argparse.Namespace) -> int:
    from workbench.output.printing import print_cards

    source, deck = read_sources(args)
    printout = print_cards(
        source,
        args.output,
        deck=deck,
        rules=read_rules(args.rule),
        paper=args.paper,
        cards=not args.no_cards,
        changed_since=args.changed_since,
        earlier_rules=read_rules(args.earlier_rule),
        blanks=args.blanks,
        backs=args.backs,
        tokens=args.tokens,
        summary=args.summary,
        low_ink=args.low_ink,
        images=args.images,
    )
    print(printout)
    return 0
