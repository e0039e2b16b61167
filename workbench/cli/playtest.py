"""`workbench playtest`."""

import argparse

from workbench.cli._shared.playtests import add_plan_options, read_plan
from workbench.formats.files.paths import user_path

HELP = "write one HTML file in which anyone can play the game, offline"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_plan_options(parser, humans=1, bots="random, greedy, learned or FILE.bot")
    add = parser.add_argument
    add(
        "-o",
        "--output",
        required=True,
        type=user_path,
        metavar="FILE.html",
        help="the page to write",
    )
    add("--overwrite", action="store_true", help="replace a file that is not an earlier page")
    add(
        "--runtime",
        type=user_path,
        metavar="FILE.tgz",
        help="a copy of Pyodide's npm package, for a machine that cannot download it",
    )


def run(args: argparse.Namespace) -> int:
    from workbench.output.sharing.pages import check_page_target
    from workbench.remote.page.writing import write_playtest_page

    check_page_target(args.output, None, args.overwrite)
    plugins = [user_path(file) for file in (*args.plugins, *args.later_plugins)]
    print(write_playtest_page(read_plan(args), args.output, plugins, args.runtime))
    return 0
