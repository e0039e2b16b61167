"""Finding the designer's code that a page needs, and making sure that it works there."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.plugins.custom import in_use
from workbench.engine.plugins.references import is_ours
from workbench.errors import WorkbenchError
from workbench.history.loading import read_scenario
from workbench.remote.page import cells, trial
from workbench.remote.page.browser import SETTINGS
from workbench.remote.page.contents import Files, plan_files
from workbench.remote.plan import PlaytestPlan

FOLDER = "designer"

_CELLS = f"{FOLDER}/notebook_cells.py"
_REPORT = "report.json"
_TRIAL_SECONDS = 300
_TRIAL = f"""
import sys
sys.path.insert(0, sys.argv[1])
from {trial.__name__} import main
main(*sys.argv[1:])
"""


def designers_files(plan: PlaytestPlan, program: Files, plugins: Sequence[Path]) -> Files:
    """The plan's files, the plugins, and each module and data file that those read.

    A first trial runs the plugins where they are, to see what they read. A second runs the copies.
    """
    setup = plan.start.setup
    if not (plugins or setup.has_designers_code):
        return plan_files(plan, [])
    sources = [path.resolve() for path in plugins or _files_in_use(setup)]
    source = cells.module_source(filter(cells.is_from_a_cell, _functions_in_use(setup)))
    from_cells = {_CELLS: source.encode()} if source else {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write(program | from_cells, folder)
        read = _try(plan_files(plan, [*map(str, sources), *from_cells], str(Path.cwd())), folder)
        files = _copies(plan, sources, read, from_cells)
        if strays := _try(files, folder):
            raise WorkbenchError(
                f"A plugin reads {strays[0]} by a path that a page does not have. Keep the file"
                f' beside the plugin, and name it as Path(__file__).with_name("{strays[0].name}").'
            )
    return files


def _functions_in_use(setup: Setup) -> list[FunctionType]:
    rules = in_use(setup.empty_state()).values()
    return [function for rule in rules for function in rule.functions]


def _files_in_use(setup: Setup) -> list[Path]:
    """The files that define the game and its rules, for a designer who has named none."""
    if cells.is_from_a_cell(type(setup.game)):
        raise WorkbenchError(f"A page cannot copy a whole game from cells. {cells.USE_A_FILE}")
    functions: list[Any] = [setup.game.program.deal, *_functions_in_use(setup)]
    own = (each for each in functions if not (is_ours(each) or cells.is_from_a_cell(each)))
    return list(dict.fromkeys(Path(each.__code__.co_filename) for each in own))


def _copies(plan: PlaytestPlan, sources: list[Path], read: list[Path], from_cells: Files) -> Files:
    """The files keep their places among each other, and from the working folder if that is used."""
    here = [] if all(file.is_absolute() for file in read) else [Path.cwd()]
    originals = sorted({*sources, *(Path(os.path.normpath(file.absolute())) for file in read)})
    folders = [*here, *(file.parent for file in originals)]

    def name_of(path: Path) -> str:
        return f"{FOLDER}/{path.relative_to(os.path.commonpath(folders)).as_posix()}"

    settings = plan_files(plan, [*map(name_of, sources), *from_cells], *map(name_of, here))
    return {name_of(file): file.read_bytes() for file in originals} | from_cells | settings


def _write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _try(files: Files, folder: Path) -> list[Path]:
    """Refuse files that play otherwise than the rules in use here. Returns what else they read."""
    expected = trial.sample_play(read_scenario(json.loads(files[SETTINGS])["start"]).tip.position)
    _write(files | {_REPORT: b'{"error": "It ended Python, or did not finish."}'}, folder)
    command = [sys.executable, "-I", "-S", "-c", _TRIAL, str(folder), str(folder / _REPORT)]
    with contextlib.suppress(subprocess.TimeoutExpired):
        subprocess.run(command, input=b"", capture_output=True, timeout=_TRIAL_SECONDS)
    result = json.loads((folder / _REPORT).read_bytes())
    if "error" in result:
        raise WorkbenchError(
            "Your code would not work in a page, which has Python's standard library and the"
            f" workbench's kit, but no other package.\n{result['error']}"
        )
    if result["play"] != expected:
        raise WorkbenchError(
            "The page would play by other rules than those in use here. A file, or a value that a"
            " rule reads, may have changed since it was run. Run it again."
        )
    return [Path(name) for name in result["files"]]
