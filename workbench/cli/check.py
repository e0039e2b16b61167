"""`workbench check`."""

import argparse
from pathlib import Path

from workbench.errors import InvalidInput

HELP = "check scenarios: exit 0 if all hold, 1 if a move or expectation fails, 2 if a file is bad"
HOLDS, FAILS, INVALID = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a scenario, or a folder of them"
    )


def run(args: argparse.Namespace) -> int:
    return max(_check(path) for given in args.files for path in _expand(given))


def _expand(path: Path) -> list[Path]:
    """A folder's scenarios, or the matches of a pattern that a Windows shell left alone."""
    if path.is_dir():
        return sorted(file for pattern in ("*.yaml", "*.yml") for file in path.glob(pattern)) or [
            path
        ]
    return (
        [path]
        if path.exists() or "*" not in path.name
        else sorted(path.parent.glob(path.name)) or [path]
    )


def _check(path: Path) -> int:
    from workbench.table.loading import read_file

    try:
        loaded = read_file(path)
        if loaded.tip.position.problems():
            raise InvalidInput(loaded.tip.position.problems(), f"{path}: after the last edit")
    except InvalidInput as error:
        print(error)
        return INVALID
    if failed := [*loaded.failures, *loaded.illegal]:
        print(InvalidInput(failed, str(path)))
        return FAILS
    print(f"{path}: ok")
    return HOLDS
