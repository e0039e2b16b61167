"""`workbench export`."""

import argparse
import sys
from pathlib import Path

from workbench.cli._shared.options import BOTS_HELP, SEED_HELP
from workbench.errors import WorkbenchError
from workbench.output.sharing import is_notebook
from workbench.text import listing, plural

HELP = "turn a scenario or a notebook into one HTML file that works offline"
_FOR_SCENARIOS = ("knowing", "infer", "no_odds", "bots", "playouts", "seed")
_FOR_NOTEBOOKS = ("hide_code", "execute")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="SCENARIO|NOTEBOOK", help="a .yaml or an .ipynb file")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE.html",
        help="the page to write (default: beside the source)",
    )
    add("--overwrite", action="store_true", help="replace a file that is not an earlier export")
    add = parser.add_argument_group("for a scenario").add_argument
    add("--knowing", metavar="NAME", help="leave out every card that NAME has not seen")
    add(
        "--infer",
        action="store_true",
        help="let the odds use what NAME can guess from the others' play",
    )
    add("--no-odds", action="store_true", help="leave out the odds chart")
    add("--bots", metavar="NAME[,NAME...]", help=BOTS_HELP)
    add(
        "--playouts",
        metavar="N",
        help="how many games to play on from each step, for the chart (default: 1,000)",
    )
    add("--seed", metavar="N", help=SEED_HELP)
    add = parser.add_argument_group("for a notebook").add_argument
    add("--hide-code", action="store_true", help="leave the code out of the page")
    add(
        "--execute",
        action="store_true",
        help="run the notebook first, instead of using its stored outputs",
    )


def run(args: argparse.Namespace) -> int:
    if not args.file.is_file():
        raise WorkbenchError(f"There is no file {args.file}.")
    output = args.output or args.file.with_suffix(".html")
    (_notebook if is_notebook(args.file) else _scenario)(args, output)
    print(f"Wrote {output} ({output.stat().st_size / 1000:,.0f} kB).")
    return 0


def _refuse_flags(args: argparse.Namespace, names: tuple[str, ...], owner: str) -> None:
    if given := [name for name in names if getattr(args, name) not in (None, False)]:
        flags = listing(f"--{name.replace('_', '-')}" for name in given)
        raise WorkbenchError(f"Only a {owner} takes {flags}.")


def _scenario(args: argparse.Namespace, output: Path) -> None:
    from workbench.table import load

    _refuse_flags(args, _FOR_NOTEBOOKS, "notebook")
    given = {key: getattr(args, key) for key in ("knowing", "infer", "bots", "playouts", "seed")}
    chosen = {key: value for key, value in given.items() if value is not None}
    load(args.file).export(output, odds=not args.no_odds, overwrite=args.overwrite, **chosen)


def _notebook(args: argparse.Namespace, output: Path) -> None:
    from workbench.output.sharing.notebook_page import export_notebook
    from workbench.output.sharing.notebooks import unrun_cells

    _refuse_flags(args, _FOR_SCENARIOS, "scenario")
    options = {"hide_code": args.hide_code, "execute": args.execute, "overwrite": args.overwrite}
    if unrun := unrun_cells(export_notebook(args.file, output, **options)):
        count = plural(len(unrun), "cell")
        sys.stderr.write(f"{args.file} has {count} not yet run. Add --execute to run it all.\n")
