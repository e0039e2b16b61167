"""`workbench refresh`."""

import argparse
from pathlib import Path

from workbench.cli._shared.finding import files_among
from workbench.errors import WorkbenchError
from workbench.output.sharing import NOTEBOOKS

HELP = "run notebooks from top to bottom and store their outputs; one that fails is left as it is"
STORED, FAILED, INVALID = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="NOTEBOOK", help="a notebook, or a folder of them"
    )


def run(args: argparse.Namespace) -> int:
    return max(_refresh(path) for path in files_among(args.paths, NOTEBOOKS))


def _refresh(path: Path) -> int:
    from workbench.output.sharing.notebooks import CellFailed, refresh

    try:
        print(f"{path}: {'refreshed' if refresh(path) else 'unchanged'}", flush=True)
    except WorkbenchError as error:
        print(error, flush=True)
        return FAILED if isinstance(error, CellFailed) else INVALID
    return STORED
