"""Finding scenario files, and drawing their thumbnails."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from workbench.bundled import bundled_folder
from workbench.errors import WorkbenchError
from workbench.history.loading import read_file
from workbench.render.svg import data_uri
from workbench.widgets.bench.fragments import thumbnail

SCENARIO_ENDINGS = (".yaml", ".yml")

_MOST_FILES = 200
_LARGEST_FILE = 200_000  # bytes; a longer history would keep the gallery waiting


@dataclass(frozen=True)
class ScenarioTile:
    """A file in the gallery. One that is unreadable or very long has no `game` or `picture`."""

    path: Path
    title: str
    game: str = ""
    picture: str = ""


def find_scenarios(beside: Path | None) -> list[ScenarioTile]:
    """The scenarios in and near the working folder, then the bundled ones of other names."""
    here = Path.cwd()
    folders = [here, here / "scenarios", here.parent / "scenarios"]
    folders += [beside.resolve().parent] if beside else []
    listed = (path for folder in folders for path in folder.glob("*"))
    found = {path.resolve() for path in listed if path.suffix.lower() in SCENARIO_ENDINGS}
    names = {path.name for path in found}
    found |= {p for p in bundled_folder("scenarios").glob("*.yaml") if p.name not in names}
    files = sorted(filter(Path.is_file, found), key=lambda path: (path.parent != here, path.name))
    return [_read_tile(path, path.stat().st_mtime_ns) for path in files[:_MOST_FILES]]


@lru_cache(maxsize=_MOST_FILES)
def _read_tile(path: Path, _modified: int) -> ScenarioTile:
    if path.stat().st_size > _LARGEST_FILE:
        return ScenarioTile(path, "A long history")
    try:
        loaded = read_file(path)
    except (WorkbenchError, OSError):
        return ScenarioTile(path, "Cannot be read; open it to see why")
    position = loaded.tip.position
    picture = data_uri(thumbnail(position))
    return ScenarioTile(path, loaded.title or path.stem, position.setup.game.name, picture)
