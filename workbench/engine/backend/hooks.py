"""Hooks: a game's functions behind C addresses, compiled where that is safe and plain where not."""

import ctypes
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from workbench.engine.backend.code_cache import cache_folder
from workbench.engine.backend.compiling import allocating_rule, compile_hook, compiler, rule
from workbench.engine.backend.primitives import HOOK
from workbench.engine.model.records import at_address, dtype_of
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.engine.plugins.freezing import Freezer, NotCompilable
from workbench.engine.plugins.inspection import place
from workbench.engine.plugins.references import is_ours
from workbench.tasks.stopping import stoppable

Body = Callable[[Any, Any, int], int]

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_LOCATION = re.compile(r'File "([^"]+)", line (\d+):\s+(?:def (\w+))?')
_NOISE = ("Failed in ", "Internal error at", "During:")


class SlowRuleWarning(UserWarning):
    """A rule cannot be compiled, and runs as plain Python."""


@dataclass(eq=False)
class Version:
    """One version of a hook's code. With a `cause` it runs as plain Python, for that reason."""

    compiled: Any = None
    cause: str = ""
    announced: bool = False


_versions: dict[object, Version] = {}  # never dropped: a running game may hold an address


@dataclass(eq=False)
class Hook:
    """`body(state, record, number)`, which calls `functions` of the game or the rule `owner`."""

    owner: str
    body: Body
    functions: tuple[Callable[..., Any], ...]
    layout: type
    record: type
    is_custom: bool = False  # it is given handles, may make lists, and changes too often to keep
    version: Version | None = None  # the one that was last brought up to date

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
        return address_of_callback(self._callback) if self.cause else self.version.compiled.address

    def interpret(self, state: BaseState, record: Any, number: int) -> int:
        return int(stoppable(self.body, state, record, number))

    @cached_property
    def _callback(self) -> Any:
        def plain(state_address: int, record_address: int, number: int) -> int:
            state: BaseState = at_address(self.layout, state_address)
            try:
                return self.interpret(state, at_address(self.record, record_address), number)
            except BaseException:  # nothing may cross into compiled code
                state.fault = True
                return 0

        return HOOK(plain)


def address_of_callback(callback: Any) -> int:
    """The address of a `HOOK`, which must stay alive while that is in use."""
    return ctypes.cast(callback, ctypes.c_void_p).value or 0


def update(hooks: Iterable[Hook]) -> None:
    """Give each hook the version of its code as it is now, compiling what is new."""
    freezer = Freezer()
    for hook in hooks:
        if hook.is_designers or hook.version is None:
            hook.version = _version(hook, freezer)


def _version(hook: Hook, freezer: Freezer) -> Version:
    try:
        frozen = freezer.freeze(hook.body)
    except NotCompilable as error:
        return _versions.setdefault(_key(hook, hook.body), Version(cause=str(error)))
    key = _key(hook, frozen)
    if key not in _versions:
        _versions[key] = _compile(hook, frozen, freezer) if key is not hook else _unreadable()
    return _versions[key]


def _key(hook: Hook, body: Body) -> object:
    digest = fingerprint(body, dtype_of(hook.layout), dtype_of(hook.record))
    return digest if is_known(digest) else hook


def _unreadable() -> Version:
    return Version(cause="It reads a value in which a change could not be noticed.")


def _compile(hook: Hook, frozen: Body, freezer: Freezer) -> Version:
    for function in freezer.take_new():
        (allocating_rule if hook.is_custom else rule)(function)
    options = {"allocates": hook.is_custom, "keep": not hook.is_custom}
    with compiler():
        try:
            if hook.is_custom:
                from workbench.engine.backend.jit.handles import declare_handles

                declare_handles()
            return Version(compile_hook(frozen, hook.layout, hook.record, **options))
        except Exception as error:  # Numba's errors have no common base
            return Version(cause=_cause(error))


def _cause(error: Exception) -> str:
    """The gist of a compiler's error, and the innermost line outside the workbench and Numba."""
    text = _COLOURS.sub("", str(error))
    lines = (line.strip() for line in text.splitlines())
    gist = next((line for line in lines if line and not line.startswith(_NOISE)), repr(error))
    advice = ["Write a loop in place of the generator."] if "yield in a closure" in text else []
    places = [
        place(function or "a function", file, int(line))
        for file, line, function in _LOCATION.findall(text)
        if not re.search(r"(^|[\\/])(workbench|numba)[\\/]\w+[\\/]", file)
        and not Path(file).is_relative_to(cache_folder())
    ]
    return "\n".join([gist, *places[:1], *advice])
