"""Whether a notebook still gives its stored outputs."""

import copy
import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.output.sharing.notebooks import (
    SKIP_TAG,
    WIDGET_MIME,
    Notebook,
    code_cells,
    run_notebook,
    without_cell_files,
)

_IGNORE_OUTPUT = {"NBVAL_IGNORE_OUTPUT", "PYTEST_VALIDATE_IGNORE_OUTPUT"}
_TAGS = {"NBVAL_SKIP": SKIP_TAG, "NBVAL_RAISES_EXCEPTION": "raises-exception"}  # nbclient's names
_NOT_COMPARED = (WIDGET_MIME, "image/png", "image/jpeg")
_OVERWRITTEN = re.compile(r"^.*\r(?=[^\n])", re.MULTILINE)
_MOST_LINES, _WIDTH = 6, 160  # of one difference


def differences(path: Path, stored: Notebook) -> list[str]:
    """Run the notebook as `refresh` does, and describe each cell whose outputs differ."""
    fresh = copy.deepcopy(stored)
    for _, cell in code_cells(fresh):
        tags = [tag for marker, tag in _TAGS.items() if marker in _markers(cell)]
        cell.metadata.tags = [*cell.metadata.get("tags", ()), *tags]
    run_notebook(path, fresh)
    return [
        "\n    ".join([f"{path}: cell {number} differs.", *lines])
        for number, cell in code_cells(fresh)
        if not _markers(cell) & _IGNORE_OUTPUT
        and (lines := _describe(_shown(stored.cells[number - 1]), _shown(cell)))
    ]


def _markers(cell: Any) -> set[str]:
    """A cell's comments and tags, since nbval's markers may be written as either."""
    comments = re.findall(r"^\s*#+\s*(\w+)\s*$", cell.source, re.MULTILINE)
    return {*comments, *(tag.upper().replace("-", "_") for tag in cell.metadata.get("tags", ()))}


def _shown(cell: Any) -> dict[str, list[str]]:
    """What a cell shows, by format. Printed text counts as one piece, however it arrived."""
    shown: defaultdict[str, list[str]] = defaultdict(list)
    printed: defaultdict[str, str] = defaultdict(str)
    for output in cell.outputs:
        if output.output_type == "stream":
            printed[output.name] += output.text
        elif output.output_type == "error":
            shown["error"].append(f"{output.ename}: {output.evalue}")
        for kind, value in output.get("data", {}).items():
            if kind not in _NOT_COMPARED:
                shown[kind].append(value if isinstance(value, str) else _json_lines(value))
    for stream, text in printed.items():
        shown[stream].append(without_cell_files(_OVERWRITTEN.sub("", text)))
    return shown


def _json_lines(value: object) -> str:
    return json.dumps(value, sort_keys=True, indent=0)


def _describe(old: dict[str, list[str]], new: dict[str, list[str]]) -> list[str]:
    """The first lines that differ, in the most readable format that does. Empty if none does."""
    kinds = [kind for kind in {**old, **new} if old.get(kind) != new.get(kind)]
    if not kinds:
        return []
    kind = min(kinds, key=lambda kind: "/" in kind and kind != "text/plain")
    before, after = (_lines(side.get(kind, [])) for side in (old, new))
    lines = itertools.islice(_changed_lines(before, after), _MOST_LINES)
    return [f"In {kind}:", *(line[:_WIDTH] for line in lines)]


def _lines(outputs: list[str]) -> list[str]:
    """A drawing is one long line, so markup is broken between its tags."""
    return [line for output in outputs for line in re.split(r"\n|(?<=>)(?=<)", output)]


def _changed_lines(before: list[str], after: list[str]) -> Iterator[str]:
    for old, new in itertools.zip_longest(before, after, fillvalue="(nothing)"):
        if old != new:
            yield from (f"stored: {old}", f"   new: {new}")
