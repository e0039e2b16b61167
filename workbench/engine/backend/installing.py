"""Putting a game's hooks into a state, and warning of those that run as plain Python."""

import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from workbench.engine.backend.compiling import plain_reason
from workbench.engine.backend.cross_check import find_disagreement
from workbench.engine.backend.game_hooks import HookSlot, game_hooks, hooks_of
from workbench.engine.backend.hooks import Hook, SlowRuleWarning, update
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.inspection import refuse_outside_chance
from workbench.errors import RuleFault

SpeedDescriber = Callable[[Setup], str]

_DISAGREES = (
    "Compiled, it gives other results than in Python. Look for a negative power, or a number that"
    " does not fit in 64 bits."
)

_updating = threading.Lock()
_plain_announced = threading.Event()


def is_compiled(game: Game[Any]) -> bool:
    """Whether the game has been installed before, so that there is no compiling to wait for."""
    return all(hook.version for hook in game_hooks(game).values())


def calls_python(setup: Setup) -> bool:
    """Whether some rule of this set-up has turned out to run as plain Python."""
    return any(hook.cause for hook in hooks_of(setup).values())


def compiled_designers_hooks(setup: Setup) -> list[Hook]:
    return [hook for hook in hooks_of(setup).values() if hook.is_designers and not hook.cause]


def install(
    setup: Setup,
    state: BaseState,
    *,
    cross_check: bool = True,
    describe_speed: SpeedDescriber | None = None,
) -> None:
    """Make `state` fit for kernels, compiling its rules first if need be. Bots come separately.

    A designer's code is cross-checked first, which only a caller that has just had that done skips.
    If some of it must run as plain Python, the warning includes the sentence of `describe_speed`.
    """
    hooks = hooks_of(setup)
    designers = [hook for hook in hooks.values() if hook.is_designers]
    refuse_outside_chance(*(function for hook in designers for function in hook.functions))
    with _updating:
        update(hooks.values())
    if designers and cross_check:
        _cross_check(setup, hooks, state)
    for slot, hook in hooks.items():
        slot.write(state, hook.address)
    if plain_reason():
        _announce_plain_backend()
    else:
        _announce_plain_rules(setup, hooks.values(), describe_speed)


def stop_compiling(hooks: Iterable[Hook]) -> None:
    """Run these as plain Python until they change, since their compiled code cannot be trusted."""
    for hook in hooks:
        if hook.version and not hook.cause:
            hook.version.cause = _DISAGREES


def _cross_check(setup: Setup, hooks: Mapping[HookSlot, Hook], start: BaseState) -> None:
    """Stop compiling each rule that differs, and refuse one that differs from itself."""
    while found := find_disagreement(setup, hooks, start):
        if found.cause:
            raise RuleFault(
                f"{found.owner} gives different results in the same position, so its games could"
                " not be played again. A rule may depend only on the game and on fixed values."
            )
        stop_compiling(h for h in hooks.values() if h.is_designers and h.owner == found.owner)


def _announce_plain_backend() -> None:
    if not _plain_announced.is_set():
        _plain_announced.set()
        message = (
            f"{plain_reason()}, so games run as plain Python. The results are the same, but take"
            " hundreds of times longer, so ask for fewer games or playouts."
        )
        warnings.warn(message, SlowRuleWarning, stacklevel=1)


def _announce_plain_rules(
    setup: Setup, hooks: Iterable[Hook], describe_speed: SpeedDescriber | None
) -> None:
    """Warn once of each version of a rule that runs as plain Python."""
    causes = dict[str, str]()
    for hook in hooks:
        if hook.version and hook.cause and not hook.version.announced:
            hook.version.announced = True
            causes.setdefault(hook.owner, hook.cause)
    speed = describe_speed(setup) if causes and describe_speed else ""
    for owner, cause in causes.items():
        message = f"{owner} cannot be compiled, so it runs as plain Python. {speed.strip()}"
        warnings.warn(f"{message.strip()}\nThe cause: {cause}", SlowRuleWarning, stacklevel=1)
