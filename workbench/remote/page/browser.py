"""The part of a page that runs in Pyodide. It speaks JSON with static/playtest.js."""

import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from workbench.bots import BotSpec, LearnedBot
from workbench.engine.plugins.loading import load_plugin
from workbench.history.loading import read_scenario
from workbench.remote.plan import PlaytestPlan
from workbench.render.cards.art import Art, supply_art
from workbench.seat import Device, Playtest

SETTINGS = "settings.json"


def open_plan(folder: Path) -> PlaytestPlan:
    """Run the plugins among a page's files, which lie in `folder`, and read its plan."""
    settings = json.loads((folder / SETTINGS).read_bytes())
    os.chdir(folder / settings["working_folder"])
    for plugin in settings["plugins"]:
        load_plugin(folder / plugin)
    supply_art(
        {
            cell: art and Art(b"", (folder / art["file"]).read_bytes(), art["aspect"])
            for cell, art in settings["art"].items()
        }
    )
    return PlaytestPlan(
        start=read_scenario(settings["start"]).tip.position,
        deals_anew=settings["deals_anew"],
        humans=(),  # the player chooses them
        bots=tuple(_bot(folder, **entry) for entry in settings["bots"]),
        stamp=settings["stamp"],
    )


@cache  # seats share a bot, whose weights take long to unpack
def _bot(folder: Path, name: str, file: str = "") -> BotSpec:
    return LearnedBot.from_bytes((folder / file).read_bytes(), name) if file else name


class PageTable:
    """The game in this tab. Call `start` or `resume` first."""

    _game: Playtest
    _device: Device

    def __init__(self, folder: str) -> None:
        self._plan = open_plan(Path(folder))
        self._saved_changes: int | None = None

    def start(self, humans: str) -> None:
        self._game = replace(self._plan, humans=tuple(json.loads(humans))).new_game("page")
        self._device, self._saved_changes = Device(self._game), None

    def resume(self, saved: str) -> None:
        self._game = Playtest.resume(read_scenario(json.loads(saved)), self._plan.bots)
        self._device, self._saved_changes = Device(self._game), self._game.changes

    def receive(self, message: str) -> str:
        """Act on a message from the client, and give the update for it."""
        self._device.receive(json.loads(message))
        return json.dumps(self._device.update())

    def unsaved(self) -> str | None:
        """What `resume` takes, if the game has changed since this was last asked."""
        if self._saved_changes == self._game.changes:
            return None
        self._saved_changes = self._game.changes
        return json.dumps(self._game.document())
