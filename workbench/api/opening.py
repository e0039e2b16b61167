"""Dealing a game, and loading a scenario."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.api.table import Table
from workbench.engine.model.game import Game
from workbench.engine.play.position import Position
from workbench.formats.scenario.setups import setup_for
from workbench.history.base import Source


def deal(
    game: str | Game[Any],
    players: int | Sequence[str] | None = None,
    *,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
) -> Table:
    """A fresh game.

    `players` is a number or a list of names, `rules` sets switches, and `deck` is a deck, a deck
    file or a list of card rows.
    """
    return Table(Position.dealt(setup_for(game, players, rules, deck), seed))


def load(source: Source) -> Table:
    """Open a scenario file, or a mapping of the same shape, after its last move."""
    return Table.read(source)
