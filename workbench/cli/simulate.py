"""`workbench simulate`."""

import argparse
import codecs
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.cli._shared.options import (
    BOTS_HELP,
    SEED_HELP,
    THREADS_HELP,
    add_reading_options,
    add_rule_option,
    read_deck_option,
    read_rules,
)
from workbench.formats.files.text import encode_for_spreadsheets
from workbench.names import whole_number

if TYPE_CHECKING:
    from workbench.lab.results.findings import Games

HELP = "let bots play many games, and print who won"
_FIRST_COLUMNS = b"seed,ending,winner,"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="a game's name, or a scenario file to play on from")
    add("--players", metavar="N", help="how many players (default: 4, or the scenario's)")
    add("--games", metavar="N", default=10_000, help="how many games (default: 10,000)")
    add("--bots", metavar="NAME[,NAME...]", default="greedy", help=BOTS_HELP)
    add_rule_option(parser)
    add("--deck", metavar="FILE", help="play with this deck")
    add_reading_options(parser)
    add(
        "--fact",
        metavar="NAME",
        action="append",
        default=[],
        help="add a column with this fact at the end of each game (may be repeated)",
    )
    add("--seed", metavar="N", default=0, help=SEED_HELP)
    add("--threads", metavar="N", help=THREADS_HELP)
    add("--csv", metavar="FILE", type=Path, help="write a spreadsheet with a row for each game")
    add(
        "--overwrite",
        action="store_true",
        help="replace that file even if it holds something other than games",
    )
    add(
        "--parquet",
        metavar="DIR",
        type=Path,
        help="save the games here while playing, so that a run that was stopped can go on",
    )


def run(args: argparse.Namespace) -> int:
    from workbench.cli import INTERRUPTED
    from workbench.formats.decks.origin import file_and_sheet
    from workbench.formats.files.atomic import FileExists, check_target, write_atomically
    from workbench.lab import simulate

    if args.csv:
        check_target(args.csv, Path(args.game), args.deck and file_and_sheet(args.deck)[0])
        if not args.overwrite and _holds_other_work(args.csv):
            raise FileExists(
                f"{args.csv} already exists, and it is not a list of games."
                " Use --overwrite to replace it."
            )
    shared = ("players", "games", "bots", "seed", "threads", "parquet")
    deck = read_deck_option(args)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Interrupted after")  # the caption says so too
        games = simulate(
            args.game,
            rules=read_rules(args.rule),
            facts=args.fact,
            deck=deck,
            **{name: getattr(args, name) for name in shared},
        )
    if args.csv:
        write_atomically(args.csv, _as_csv(games))
    print(games, _summary(games), sep="\n\n")
    return 0 if len(games) == whole_number(args.games) else INTERRUPTED


def _holds_other_work(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        opening = file.read(100).removeprefix(codecs.BOM_UTF8)
    return bool(opening) and not opening.startswith(_FIRST_COLUMNS)


def _summary(games: "Games") -> str:
    from workbench.lab.metrics.standard import wins_name
    from workbench.lab.results.wording import format_interval, format_value
    from workbench.sim.statistics.intervals import proportion

    setup = games.setup
    stalled = games["ending"].isin([e.name for e in setup.game.endings if e.stalled])
    counts, drawn = {}, games.get("winners", games["winner"]).isna() & ~stalled
    for team in setup.teams:
        alone = games["winner"].eq(team[0]) & ~stalled
        counts[wins_name(setup, team)] = games.get(wins_name(setup, team[:1]), alone).sum()
    is_shared = sum(counts.values()) > (~stalled & ~drawn).sum()
    counts |= {"drawn": drawn.sum()} if drawn.any() else {}
    counts |= {"stalled": stalled.sum()}
    width, lines = max(map(len, counts)), ["Outcomes, with 95% intervals:"]
    for name, count in counts.items():
        share, low, high = proportion(count, len(games))
        value, interval = format_value(share, "share"), format_interval(low, high, "share")
        lines.append(f"  {name:<{width}} {value:>7}  ({interval})")
    if is_shared:
        lines.append("A shared win counts for each winner, so these add up to more than 100%.")
    return "\n".join(lines)


def _as_csv(games: "Games") -> bytes:
    """Names of players and cards are guarded, so that no spreadsheet takes one for a formula."""
    from workbench.formats.decks.sheets.delimited import guarded

    table = games.rename(columns=guarded)
    for name in table.select_dtypes("category"):
        table[name] = table[name].cat.rename_categories(guarded)
    if "winners" in table:
        table["winners"] = table["winners"].map(guarded, na_action="ignore")
    return encode_for_spreadsheets(table.to_csv(index=False, lineterminator="\n"))
