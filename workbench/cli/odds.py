"""`workbench odds`."""

import argparse
import json
from pathlib import Path

from workbench.cli._shared.options import BOTS_HELP, SEED_HELP, THREADS_HELP

HELP = "print each player's chance of winning a scenario"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a scenario")
    add(
        "--knowing",
        default="designer",
        metavar="NAME",
        help="use only what this player has seen (default: the designer, who sees every hand)",
    )
    add("--infer", action="store_true", help="also use what NAME can guess from the others' play")
    add("--playouts", metavar="N", help="how many games to play on from here (default: 10,000)")
    add(
        "--precision",
        type=float,
        metavar="P",
        help="play until the odds are this precise; 0.01 is one percentage point either way",
    )
    add("--bots", default="greedy", metavar="NAME[,NAME...]", help=BOTS_HELP)
    add("--seed", default=0, metavar="N", help=SEED_HELP)
    add("--threads", metavar="N", help=THREADS_HELP)
    add("--json", action="store_true", help="print JSON in place of a table")


def run(args: argparse.Namespace) -> int:
    from workbench.table import load

    odds = load(args.file).odds(
        knowing=args.knowing,
        infer=args.infer,
        bots=args.bots,
        playouts=args.playouts,
        precision=args.precision,
        seed=args.seed,
        threads=args.threads,
    )
    if args.json:
        players = odds.rename(columns={"player": "name"}).to_dict("records")
        print(json.dumps({"players": players, **odds.attrs}, indent=2, default=str))
    else:
        print(odds)
    return 0
