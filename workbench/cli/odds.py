"""`workbench odds`."""

import argparse
import json
from pathlib import Path

from workbench.cli._shared.options import BOTS_HELP

HELP = "print each player's chance of winning a scenario"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add("--knowing", default="designer", metavar="NAME", help="deal anew what NAME has not seen")
    add("--infer", action="store_true", help="deal it by what NAME can read from the table")
    add("--playouts", metavar="N", help="the size of the sample (default: 10,000)")
    add("--precision", type=float, metavar="P", help="in place of --playouts; 0.01 is one point")
    add("--bots", default="greedy", metavar="NAME[,NAME...]", help=BOTS_HELP)
    add("--seed", default=0, metavar="N")
    add("--threads", metavar="N", help="default: one for each core")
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
