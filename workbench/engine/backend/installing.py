"""Putting a game's hooks into a state, and warning of those that do not compile."""

import contextlib
import threading
import time
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel
from workbench.engine.backend.cross_check import find_disagreement
from workbench.engine.backend.game_hooks import Slot, game_hooks, hooks_of
from workbench.engine.backend.hooks import Hook, SlowRuleWarning, update
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank
from workbench.engine.model.setup import Setup, make_setup
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.inspection import refuse_outside_chance
from workbench.errors import RuleFault, WorkbenchError

_updating = threading.Lock()
_TIMED = 0.1  # seconds for which slow rules are measured
_DISAGREES = (
    "Compiled, it gives other results than in Python. Look for a negative power, or a number that"
    " does not fit in 64 bits."
)


def is_compiled(game: Game[Any]) -> bool:
    return all(hook.version for hook in game_hooks(game).values())


def calls_python(setup: Setup) -> bool:
    """Whether some rule of this set-up has turned out not to compile."""
    return any(hook.cause for hook in hooks_of(setup).values())


def compiled_designers_hooks(setup: Setup) -> list[Hook]:
    return [hook for hook in hooks_of(setup).values() if hook.is_designers and not hook.cause]


def install(setup: Setup, state: BaseState, *, cross_check: bool = True) -> None:
    """Make `state` fit for kernels, compiling its rules first if need be. Bots come separately.

    A designer's code is first cross-checked, which only a caller that has just had that done skips.
    """
    hooks = hooks_of(setup)
    designers = [hook for hook in hooks.values() if hook.is_designers]
    refuse_outside_chance(*(function for hook in designers for function in hook.functions))
    with _updating:
        update(hooks.values())
    while designers and cross_check and (culprit := find_disagreement(setup, hooks, state)):
        if culprit.cause:
            raise RuleFault(
                f"{culprit.owner} gives different results in the same position, so its games could"
                " not be played again. A rule may depend only on the game and on fixed values."
            )
        stop_compiling(hook for hook in designers if hook.owner == culprit.owner)
    _write(hooks, state)
    _announce(setup, hooks)


def stop_compiling(hooks: Iterable[Hook]) -> None:
    """Run these as plain Python until they change, since their compiled code cannot be trusted."""
    for hook in hooks:
        if hook.version and not hook.cause:
            hook.version.cause = _DISAGREES


def _write(hooks: Mapping[Slot, Hook], state: BaseState) -> None:
    for slot, hook in hooks.items():
        slot.write(state, hook.address)


def _announce(setup: Setup, hooks: Mapping[Slot, Hook]) -> None:
    """Warn once of each version of a rule that runs as plain Python."""
    causes = dict[str, str]()
    for hook in hooks.values():
        if hook.version and hook.cause and not hook.version.announced:
            hook.version.announced = True
            causes.setdefault(hook.owner, hook.cause)
    speed = _slowness(setup) if causes else ""
    for owner, cause in causes.items():
        message = f"{owner} cannot be compiled, so it runs as plain Python.{speed}"
        warnings.warn(f"{message}\nThe cause: {cause}", SlowRuleWarning, stacklevel=1)


def _slowness(setup: Setup) -> str:
    """A sentence with the measured speed, beside that of the game as it comes if that compiles."""
    with contextlib.suppress(WorkbenchError):  # the games that were asked for will report it
        speed = _moves_a_second(setup)
        if any(hook.cause for hook in game_hooks(setup.game).values()):
            return f" It makes about {float(f'{speed:.2g}'):,.0f} moves a second."
        ratio = _moves_a_second(make_setup(setup.game, setup.names)) / speed
        return f" Games run about {float(f'{ratio:.2g}'):g} times slower than with built-in rules."
    return ""


def _moves_a_second(setup: Setup) -> float:
    start, state, moves = setup.undealt_state(), setup.undealt_state(), blank(Moves)
    _write(hooks_of(setup), start)
    start.code.bots[:] = [start.code.greedy] * len(start.code.bots)
    _play_deals(start, state, moves, 0)
    games = 1
    while True:
        began = time.thread_time()
        decisions = _play_deals(start, state, moves, games)
        if (seconds := time.thread_time() - began) >= _TIMED:
            return max(decisions, 1) / seconds
        games *= 2


@Kernel
def _play_deals(start: BaseState, state: BaseState, moves: Moves, count: int) -> int:
    decisions = 0
    for seed in range(count):
        calls.copy_state(state, start)
        calls.deal(state, seed)
        calls.play_out(state, moves)
        decisions += state.decisions
    return decisions
