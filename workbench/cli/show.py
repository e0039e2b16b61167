"""`workbench show`."""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path

HELP = "print a scenario's position, legal moves and log"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a scenario")


def run(args: argparse.Namespace) -> int:
    from workbench.render.text import position_text
    from workbench.table import load

    with warnings.catch_warnings(record=True) as caught:
        table = load(args.file)
    for warning in caught:  # the failures have a section of their own
        if not any(failure.message in str(warning.message) for failure in table.failures):
            warnings.warn(warning.message, stacklevel=1)
    log = [
        line
        for node in table.node.line()[1:]
        for line in (f"{node.step}. {node.change.text}", *(f"   {e.indented}" for e in node.events))
    ]
    print("\n".join(filter(None, [table.title, position_text(table.position)])))
    sections: dict[str, Sequence[object]] = {
        "Legal moves": table.moves(),
        "Log": log,
        "Problems": [*table.problems, *table.failures],
    }
    for heading, entries in sections.items():
        if entries:
            print(f"\n{heading}:", *entries, sep="\n  ")
    return 0
