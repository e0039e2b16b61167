"""`workbench check`."""

import argparse
from pathlib import Path

from workbench.cli._shared.finding import SCENARIOS, files_among, is_scenario
from workbench.errors import InvalidInput, WorkbenchError

HELP = "check that scenarios still play as their files say"
EPILOG = (
    "The exit status is 0 if all is well, 1 if a move or an expectation fails, and 2 if a file"
    " cannot be read."
)
HOLDS, FAILS, INVALID = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a scenario, or a folder of them"
    )


def run(args: argparse.Namespace) -> int:
    return max(map(_check_all, args.files))


def _check_all(given: Path) -> int:
    try:
        files = [f for f in files_among([given], SCENARIOS) if f == given or is_scenario(f)]
        if not files:
            raise WorkbenchError(f"There is no scenario in {given}.")
    except WorkbenchError as error:
        print(error)
        return INVALID
    return max(map(check_file, files))


def check_file(path: Path) -> int:
    from workbench.history.loading import read_file

    try:
        loaded = read_file(path)
        if loaded.tip.position.problems():
            raise InvalidInput(loaded.tip.position.problems(), f"{path}: after the last edit")
    except WorkbenchError as error:
        print(error if isinstance(error, InvalidInput) else f"{path}: {error}")
        return INVALID
    if failed := [*loaded.failures, *loaded.illegal]:
        print(InvalidInput(failed, str(path)))
        return FAILS
    print(f"{path}: ok")
    return HOLDS
