"""`workbench guard`."""

import argparse
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from workbench.cli import check
from workbench.cli._finding import NOTEBOOKS, SCENARIOS, files_among, is_notebook, is_scenario
from workbench.errors import WorkbenchError, how_to_install
from workbench.spelling import listing, plural

HELP = "check scenarios, and that notebooks still give their stored outputs: exit 0 if all hold"

_NO_CODE_CELLS = 5  # how pytest exits when it finds nothing to run
# A designer's folder may lie within a project that has pytest settings of its own.
_NBVAL = (
    *("-m", "pytest", "--nbval", "--nbval-current-env", "--nbval-kernel-startup-timeout=180"),
    *("-q", "-c", os.devnull, "--rootdir=.", "--noconftest", "-p", "no:cacheprovider"),
    *("--disable-warnings", "--color=no"),
)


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
    if notebooks and importlib.util.find_spec("nbval") is None:
        raise WorkbenchError(f"Guarding notebooks needs nbval. {how_to_install('nbval')}")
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
    from workbench.sharing.notebooks import read_notebook, unrun_cells

    try:
        unrun = unrun_cells(read_notebook(path))
    except WorkbenchError as error:
        print(error)
        return check.INVALID
    if unrun:  # nbval would pass such a cell, whatever it showed
        print(f"{path}: cell {unrun[0]} has no stored run. Store one with: workbench refresh")
        return check.FAILS
    command = [sys.executable, *_NBVAL, str(path.absolute())]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, check=False)
    if done.returncode in (0, _NO_CODE_CELLS):
        print(f"{path}: ok", flush=True)
        return check.HOLDS
    print((done.stdout + done.stderr).decode(errors="replace"))
    print(f"{path}: fails. If the new outputs are right, store them with: workbench refresh")
    return check.FAILS
