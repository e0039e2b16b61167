"""Any game as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from workbench.engine.model.game import Game
from workbench.engine.model.moves import MAX_MOVES
from workbench.errors import WorkbenchError, how_to_install
from workbench.formats.scenario.setups import setup_for
from workbench.names import number_between

if TYPE_CHECKING:
    from workbench.env.environment import CardGameEnv

__all__ = ["make"]


def make(
    game: str | Game[Any],
    players: int | Sequence[str] | None = None,
    *,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
    max_moves: int = 2048,
    render_mode: str | None = None,
) -> "CardGameEnv":
    """An environment in which action `n` is the `n`th legal move, of at most `max_moves`."""
    try:
        from workbench.env.environment import CardGameEnv
    except ModuleNotFoundError as error:
        advice = how_to_install("pettingzoo")
        raise WorkbenchError(f"An environment needs {error.name}. {advice}") from None
    setup = setup_for(game, players, rules, deck)
    return CardGameEnv(setup, number_between("max_moves", max_moves, 1, MAX_MOVES), render_mode)
