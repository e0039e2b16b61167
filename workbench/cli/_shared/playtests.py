"""The options that `playtest` and `host` share."""

import argparse
from typing import TYPE_CHECKING

from workbench.cli._shared.options import (
    add_reading_options,
    add_rule_option,
    read_deck_option,
    read_rules,
)
from workbench.names import whole_number

if TYPE_CHECKING:
    from workbench.remote.plan import PlaytestPlan


def add_plan_options(parser: argparse.ArgumentParser, humans: int, bots: str) -> None:
    add = parser.add_argument
    add("game", metavar="GAME|SCENARIO", help="a game's name, or a scenario file to play on from")
    add(
        "--players",
        metavar="N|NAME,NAME...",
        help="how many players, bots included, or their names (default: 4, or the scenario's)",
    )
    add(
        "--humans",
        metavar="N|NAME[,NAME...]",
        default=humans,
        help=f"how many of them are people, or which (default: {humans})",
    )
    add(
        "--bots",
        metavar="NAME[,NAME...]",
        default="greedy",
        help=f"who plays the others: {bots} (default: greedy)",
    )
    add_rule_option(parser)
    add("--deck", metavar="FILE", help="play with this deck")
    add_reading_options(parser)
    add("--seed", metavar="N", help="always deal the same cards (default: a random deal)")


def read_plan(args: argparse.Namespace) -> "PlaytestPlan":
    from workbench.remote.planning import make_plan

    are_names = args.players and whole_number(args.players) is None and "," in args.players
    return make_plan(
        args.game,
        players=args.players.split(",") if are_names else args.players,
        rules=read_rules(args.rule),
        deck=read_deck_option(args),
        bots=args.bots,
        humans=args.humans,
        seed=args.seed,
    )
