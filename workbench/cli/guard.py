"""`workbench guard`."""

import argparse
from pathlib import Path

from workbench.cli import check
from workbench.cli._shared.finding import SCENARIOS, files_among, is_scenario
from workbench.errors import WorkbenchError
from workbench.output.sharing import NOTEBOOKS, is_notebook
from workbench.text import listing, plural

HELP = "check that scenarios still play, and that notebooks still give their stored outputs"
EPILOG = "The exit status is 0 if all is well, 1 if a check fails, and 2 if a file cannot be read."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path()],
        metavar="PATH",
        help="a notebook, a scenario, or a folder to search (default: this one)",
    )


def run(args: argparse.Namespace) -> int:
    files = files_among(args.paths, NOTEBOOKS + SCENARIOS)
    notebooks = [file for file in files if is_notebook(file)]
    others = (file for file in files if not is_notebook(file))
    scenarios = [file for file in others if file in args.paths or is_scenario(file)]
    if not notebooks and not scenarios:
        raise WorkbenchError("There is no notebook or scenario to guard.")
    verdicts = {file: check.check_file(file) for file in scenarios}
    verdicts |= {file: _guard_notebook(file) for file in notebooks}
    guarded = f"{plural(len(scenarios), 'scenario')} and {plural(len(notebooks), 'notebook')}"
    failed = [file for file, verdict in verdicts.items() if verdict != check.HOLDS]
    print(f"Guarded {guarded}. " + (f"FAILED: {listing(failed)}." if failed else "All hold."))
    return max(verdicts.values())


def _guard_notebook(path: Path) -> int:
    from workbench.output.sharing.guarding import differences
    from workbench.output.sharing.notebooks import CellFailed, read_notebook, unrun_cells

    try:
        stored = read_notebook(path)
        if unrun := unrun_cells(stored):
            print(f"{path}: cell {unrun[0]} has not been run. Run it with: workbench refresh")
            return check.FAILS
        found = differences(path, stored)
    except WorkbenchError as error:
        print(error, flush=True)
        return check.FAILS if isinstance(error, CellFailed) else check.INVALID
    if found:
        advice = "If the new outputs are right, store them with: workbench refresh"
        print(*found, f"{path}: fails. {advice}", sep="\n", flush=True)
        return check.FAILS
    print(f"{path}: ok", flush=True)
    return check.HOLDS
