"""Options that several commands take."""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from workbench.errors import InvalidInput, WorkbenchError
from workbench.text import quote

if TYPE_CHECKING:
    from workbench.engine.model.cards import Deck

BOTS_HELP = (
    "one bot for all players, or one for each: random, greedy (the default), learned, FILE.bot,"
    " search[:N], or learned+search[:N]"
)
SEED_HELP = "another number gives other random deals (default: 0)"
THREADS_HELP = "how many games to play at once (default: one for each processor core)"


def add_rule_option(parser: argparse.ArgumentParser) -> None:
    purpose = "change a rule by setting its switch, as in round_limit=20 (may be repeated)"
    parser.add_argument("--rule", action="append", default=[], metavar="KEY=VALUE", help=purpose)


def add_deck_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help="the game that the deck is for, if that is not clear")
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", help="the file's encoding, such as cp1250")
    parser.add_argument(
        "--sheet", help="which sheet of a workbook to read (or write FILE.xlsx#SHEET)"
    )
    parser.add_argument(
        "--manual",
        action="store_true",
        help="keep the cards whose text is not understood, and leave their effects to you",
    )


def read_deck_option(args: argparse.Namespace) -> "Deck | None":
    """The deck of `--deck`. It is read here, so that its warnings are shown."""
    from workbench.formats.decks import load_deck
    from workbench.formats.decks.loading import game_named

    options = {name: getattr(args, name) for name in ("encoding", "sheet", "manual")}
    if args.deck:
        return load_deck(args.deck, game=game_named(args.game), **options)
    if given := [f"--{name}" for name, value in options.items() if value]:
        raise WorkbenchError(f"{given[0]} says how to read a deck file, so it needs --deck.")
    return None


def read_sources(args: argparse.Namespace) -> tuple[Any, Any]:
    """`GAME|DECK` and `--deck`. Whichever is a deck is loaded, if an option says how to read it."""
    from workbench.formats.decks import load_deck

    sources = [args.source, args.deck]
    if options := {k: v for k in ("game", "encoding", "sheet") if (v := getattr(args, k))}:
        sources[bool(args.deck)] = load_deck(args.deck or args.source, manual=True, **options)
    return sources[0], sources[1]


def read_rules(settings: Iterable[str]) -> dict[str, Any]:
    """The switches that `--rule KEY=VALUE` sets. A value in braces is a YAML mapping."""
    rules: dict[str, Any] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise WorkbenchError(f"Write a switch as KEY=VALUE, not {quote(setting)}.")
        if name in rules:
            raise WorkbenchError(f"The switch {name} is given twice.")
        rules[name] = _mapping(name, value) if value.startswith("{") else value
    return rules


def _mapping(name: str, text: str) -> Any:
    from workbench.formats.files.yaml_reader import parse

    document = parse(text, name)
    if document.problems:
        raise InvalidInput(document.problems, name)
    return document.data
