"""A trial of a page's files. `plugins.py` runs it in a Python that has no other package."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from workbench.bots import Lineup
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Facts
from workbench.formats.stamp import version_stamp
from workbench.remote.page.browser import open_plan

_MOST_MOVES = 150


def sample_play(start: Position) -> list[str]:
    """The version of the rules, and how two games go under them."""
    seen = [version_stamp(start.setup)]
    for bots in ("greedy", "random"):
        lineup, position = Lineup(start.setup, bots), start
        for _ in range(_MOST_MOVES):
            if not position.bot_codes():
                break
            seen.append(str(move := lineup.move(position)))
            position = position.after(move).position
        seen.append(repr(dict(Facts(position))))
    return seen


def main(folder: str, report: str) -> None:
    """Write to `report` the play or the error, and the files that were read from elsewhere."""
    known, opened = [Path(each).resolve() for each in sys.path], set[str]()

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(details[0], int):
            opened.add(os.fsdecode(details[0]))

    sys.addaudithook(note)
    result: dict[str, object]
    try:
        result = {"play": sample_play(open_plan(Path(folder)).start)}
    except Exception as error:
        result = {"error": str(error)}
    opened.update(getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    files = (path for path in map(Path, list(opened)) if path.is_file() and path.suffix != ".pyc")
    foreign = (file for file in files if not any(map(file.resolve().is_relative_to, known)))
    Path(report).write_text(json.dumps(result | {"files": list(map(str, foreign))}), "utf-8")
