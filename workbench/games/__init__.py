"""The games that the bench knows: the two that it ships, and any that are registered."""

from typing import Any

from workbench.engine.custom import NOT_DEFINED
from workbench.engine.game import Game
from workbench.errors import WorkbenchError
from workbench.games.hoarders import Hoarders
from workbench.games.pairs import Pairs
from workbench.spelling import Names

_games: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    """Make `game` known by its name, in place of any earlier game of that name."""
    _games[game.name] = game


def all_games() -> list[Game[Any]]:
    return list(_games.values())


def find_game(game: str | Game[Any]) -> Game[Any]:
    try:
        return game if isinstance(game, Game) else Names("game", _games)[game]
    except WorkbenchError as error:
        raise WorkbenchError(f"{error} {NOT_DEFINED}") from None


register(Pairs())
register(Hoarders())
