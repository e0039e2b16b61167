"""The games that the bench knows: those that it ships, and any that are registered."""

import importlib
from typing import Any

from workbench.engine.model.game import Game
from workbench.engine.plugins.custom import NOT_DEFINED
from workbench.errors import WorkbenchError
from workbench.names import Names

registered: dict[str, Game[Any]] = {}


def _known() -> dict[str, Game[Any]]:
    # Ours are built on the kit like anyone's, so they are loaded as a plugin would be.
    shipped = importlib.import_module("workbench.games").GAMES
    return {game.name: game for game in shipped} | registered


def all_games() -> list[Game[Any]]:
    return list(_known().values())


def find_game(game: str | Game[Any]) -> Game[Any]:
    try:
        return game if isinstance(game, Game) else Names("game", _known())[game]
    except WorkbenchError as error:
        raise WorkbenchError(f"{error} {NOT_DEFINED}") from None
