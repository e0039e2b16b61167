"""A set-up from the arguments that `deal` and the experiments share."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.engine.model.game import Game
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import Setup, make_setup
from workbench.errors import WorkbenchError
from workbench.formats.decks import deck_from

USUAL_PLAYERS = 4


def setup_for(
    game: str | Game[Any],
    players: int | Sequence[str] | None = None,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
) -> Setup:
    """Without `players` there are four, or as near as the game allows."""
    found = find_game(game)
    if players is None:
        players = min(found.seats, key=lambda count: abs(count - USUAL_PLAYERS))
    cards = None if deck is None else deck_from(deck, found)
    return make_setup(found, players, given_rules(rules), cards)


def given_rules(rules: object) -> Mapping[str, Any]:
    """A caller's `rules` argument, where None changes nothing."""
    if rules is not None and not isinstance(rules, Mapping):
        raise WorkbenchError('rules must be a mapping, such as {"round_limit": 20}.')
    return rules or {}
