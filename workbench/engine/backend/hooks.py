"""Hooks: a game's functions behind addresses, compiled where that is safe and plain where not."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workbench.engine.backend.compiling import (
    Addressed,
    allocating_rule,
    compile_hook,
    compiler,
    plain_reason,
    python_hook,
    rule,
)
from workbench.engine.backend.plain import Body
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.engine.plugins.freezing import Freezer, NotCompilable
from workbench.engine.plugins.references import is_ours
from workbench.tasks.stopping import stoppable

_UNREADABLE = (
    "It reads something whose changes the workbench cannot follow, such as a file or globals()."
)


class SlowRuleWarning(UserWarning):
    """A rule cannot be compiled, and runs as plain Python."""


@dataclass(eq=False)
class HookVersion:
    """One version of a hook's code. With a `cause` it runs as plain Python, for that reason."""

    compiled: Addressed | None = None
    cause: str = ""
    announced: bool = False


_versions: dict[object, HookVersion] = {}  # never dropped: a running game may hold an address


@dataclass(eq=False)
class Hook:
    """`body(state, record, number)`, which calls `functions` of the game or the rule `owner`."""

    owner: str
    body: Body
    functions: tuple[Callable[..., Any], ...]
    layout: type
    record: type
    is_custom: bool = False  # it is given handles, may make lists, and changes too often to cache
    version: HookVersion | None = None  # set by `update`

    @cached_property
    def is_designers(self) -> bool:
        return self.is_custom or not all(map(is_ours, self.functions))

    @property
    def cause(self) -> str:
        """Why it runs as plain Python, if it does."""
        return self.version.cause if self.version else ""

    @property
    def address(self) -> int:
        assert self.version
        compiled = self.version.compiled
        return (compiled if compiled and not self.cause else self._plain).address

    def interpret(self, state: BaseState, record: Any, number: int) -> int:
        return int(stoppable(self.body, state, record, number))

    @cached_property
    def _plain(self) -> Addressed:
        return python_hook(self.interpret, self.layout, self.record)


def update(hooks: Iterable[Hook]) -> None:
    """Give each hook the version of its code as it is now, compiling what is new."""
    freezer = Freezer()
    for hook in hooks:
        if hook.is_designers or hook.version is None:
            hook.version = _current_version(hook, freezer)


def _current_version(hook: Hook, freezer: Freezer) -> HookVersion:
    body, cause = hook.body, plain_reason()
    if not cause:
        try:
            body = freezer.freeze(body)
        except NotCompilable as error:
            cause = str(error)
    digest = fingerprint(body, hook.layout, hook.record)
    if not is_known(digest):
        return _versions.setdefault(hook, HookVersion(cause=cause or _UNREADABLE))
    if digest not in _versions:
        _versions[digest] = HookVersion(cause=cause) if cause else _compile(hook, body, freezer)
    return _versions[digest]


def _compile(hook: Hook, frozen: Body, freezer: Freezer) -> HookVersion:
    from workbench.engine.backend.jit import handles, messages

    for function in freezer.take_new():
        (allocating_rule if hook.is_custom else rule)(function)
    options = {"allocates": hook.is_custom, "cached": not hook.is_custom}
    try:
        if hook.is_custom:
            with compiler():
                handles.declare_handles()
        return HookVersion(compile_hook(frozen, hook.layout, hook.record, **options))
    except Exception as error:  # Numba's errors have no common base
        return HookVersion(cause=messages.summary_of(error))
