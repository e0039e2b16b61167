"""The files that a page unpacks for its Python: our package, two libraries, and the settings."""

import importlib
import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from workbench.bots import LearnedBot, make_bot
from workbench.bots.base import Bot
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.plugins.references import is_ours
from workbench.history import saving
from workbench.history.loading import Scenario
from workbench.history.tree import Node
from workbench.remote.page.browser import SETTINGS
from workbench.remote.plan import PlaytestPlan
from workbench.remote.planning import card_art

Files = dict[str, bytes]  # by their paths, with forward slashes

LIBRARIES = {"yaml": "PyYAML", "markupsafe": "MarkupSafe"}  # both also run as plain Python

_NOT_FOR_PLAY = {"bundle", "cli", "conformance", "env", "lab", "output", "widgets"}


def program_files(game: Game[Any]) -> Files:
    """Of the games that we ship only `game` is loaded, as compiling modules is most of a start."""
    files = dict(each for package in ("workbench", *LIBRARIES) for each in _package_files(package))
    kind = type(game)
    listed = f"from {kind.__module__} import {kind.__name__}\nGAMES = ({kind.__name__}(),)"
    return files | {
        "workbench/games/__init__.py": (listed if is_ours(kind) else "GAMES = ()").encode(),
        "sitecustomize.py": files["workbench/remote/page/deferring.py"],
    }


def _package_files(package: str) -> Iterator[tuple[str, bytes]]:
    (folder,) = map(Path, importlib.import_module(package).__path__)
    for file in sorted(folder.rglob("*")):
        path = file.relative_to(folder)
        if file.suffix in (".py", ".csv", ".txt") and path.parts[0] not in _NOT_FOR_PLAY:
            yield f"{package}/{path.as_posix()}", file.read_bytes()


def plan_files(plan: PlaytestPlan, plugins: list[str], working_folder: str = ".") -> Files:
    """What `browser.open_plan` reads, apart from the plugins' own files."""
    files = Files()
    settings = {
        "start": saving.document(Scenario(Node(plan.start))),
        "deals_anew": plan.deals_anew,
        "bots": [_add_bot(make_bot(spec), plan.bots.index(spec), files) for spec in plan.bots],
        "stamp": plan.stamp,
        "art": _add_art(plan.start.setup, files),
        "plugins": plugins,
        "working_folder": working_folder,
    }
    return files | {SETTINGS: json.dumps(settings).encode()}


def _add_bot(bot: Bot, number: int, files: Files) -> dict[str, str]:
    if not isinstance(bot, LearnedBot):
        return {"name": bot.name}
    files[file := f"bots/{number}.bot"] = bot.to_bytes()
    return {"name": bot.name, "file": file}


def _add_art(setup: Setup, files: Files) -> dict[str, dict[str, object] | None]:
    """Add each picture once, and say which belongs to each `art` cell."""
    pictures = card_art(setup)
    names = {art: f"art/{number}.jpg" for number, art in enumerate(pictures.values()) if art}
    files |= {name: art.for_screen for art, name in names.items()}
    return {
        cell: {"file": names[art], "aspect": art.aspect} if art else None
        for cell, art in pictures.items()
    }


def with_smaller_art(files: Mapping[str, bytes]) -> Files:
    """The same files, with each picture at about half of its bytes."""
    smaller = dict(files)
    for name in (name for name in files if name.startswith("art/")):
        with Image.open(io.BytesIO(files[name])) as picture:
            picture.thumbnail((picture.width * 0.75, picture.height * 0.75))
            picture.save(file := io.BytesIO(), "JPEG", quality=60, optimize=True)
        smaller[name] = file.getvalue()
    return smaller
