"""Finding the notebooks and scenarios that a command was pointed at."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.formats.files.text import decode, read_bytes
from workbench.text import listing

SCENARIOS = (".yaml", ".yml")

_SCENARIO_KEY = re.compile(r"""(^|[{,])\s*["']?(game|players)["']?\s*:""", re.I | re.M)


def is_scenario(path: Path) -> bool:
    """Whether a YAML file that a search found is meant as one. An unreadable file may be."""
    try:
        if _SCENARIO_KEY.search(decode(read_bytes(path), path)):
            return True
    except WorkbenchError:
        return True
    print(f"{path}: skipped, as it names no game and no players")
    return False


def files_among(paths: Iterable[Path], suffixes: tuple[str, ...]) -> list[Path]:
    """Each file given, and the files of these kinds within each folder. None is listed twice."""
    found: dict[Path, Path] = {}
    for path in paths:
        files = [path] if path.exists() and not path.is_dir() else sorted(_search(path, suffixes))
        if not files:
            lacking = f"{listing(suffixes, 'or')} file in" if path.is_dir() else "file or folder"
            raise WorkbenchError(f"There is no {lacking} {path}.")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _search(path: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    if "*" in path.name:  # a Windows shell leaves patterns alone
        yield from (file for file in path.parent.glob(path.name) if file.is_file())
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not _is_foreign(Path(folder, name))]
        for file in (Path(folder, name) for name in names if not name.startswith(".")):
            if file.suffix.lower() in suffixes:
                yield file


def _is_foreign(folder: Path) -> bool:
    """Whether this holds checkpoints or a Python environment, and not a designer's work."""
    markers = ("pyvenv.cfg", "conda-meta")
    return folder.name.startswith(".") or any((folder / name).exists() for name in markers)
