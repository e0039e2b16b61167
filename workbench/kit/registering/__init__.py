"""`register`, which checks a game's declarations before it is ever dealt."""

import warnings
from typing import Any

from workbench.engine.model import registry
from workbench.engine.plugins.inspection import refuse_outside_chance
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.kit.earlier_names import Program
from workbench.kit.game import Game
from workbench.kit.registering import declarations, layout, wording

# Each relies on those before it.
_CHECKS = (
    declarations.missing_parts,
    layout.type_faults,
    layout.field_faults,
    declarations.faults,
    declarations.card_faults,
    layout.idle_switches,
)


def register(game: Game[Any]) -> None:
    """Check `game`, and make it known by its name in place of any earlier game of that name."""
    if not isinstance(game, Game):
        raise WorkbenchError("Register an instance of the game's class, as in register(MyGame()).")
    title = getattr(game, "title", type(game).__name__)
    for check in _CHECKS:
        if faults := list(check(game)):
            raise InvalidInput(map(Problem, faults), title)
    refuse_outside_chance(*game.functions)
    if faults := list(wording.faults(game)):
        error = InvalidInput(map(Problem, faults), title)
        if not isinstance(game.program, Program):
            raise error
        # Such a game could always be played in spite of these, and still can.
        warnings.warn(str(error), stacklevel=2)
    registry.registered[game.name] = game
