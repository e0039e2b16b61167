"""Rules, hooks and kernels, and the choice between compiling them and running them as they are.

A *hook* is a function `(state, record, number) -> int` behind an address. Each game has a few
hooks. A *kernel* is a game-neutral loop that calls hooks, so it compiles once for all games.
"""

import contextlib
import importlib
import os
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Generic, Literal, ParamSpec, Protocol, TypeVar

from workbench.engine.backend.callbacks import CallbackHook
from workbench.engine.backend.plain import Body, PlainHook, as_plain
from workbench.errors import WorkbenchError
from workbench.names import unknown

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

_VARIABLE, _BACKENDS = "WORKBENCH_BACKEND", ("compiled", "plain")

_lock = threading.RLock()
_undeclared: dict[Callable[..., Any], Literal["ordinary", "allocating", "skipped"]] = {}


class Addressed(Protocol):
    """A hook's code. It must be kept alive while its address is in use."""

    @property
    def address(self) -> int: ...


def rule(function: F) -> F:
    """Leave `function` plain Python, which pdb can enter, and let compiled code call it too."""
    _undeclared[function] = "ordinary"
    return function


def allocating_rule(function: F) -> F:
    """Like `rule`, for a function that makes arrays or lists, and so must count references."""
    _undeclared[function] = "allocating"
    return function


def interpreted_only(function: F) -> F:
    """Let compiled code call `function`, to no effect."""
    _undeclared[function] = "skipped"
    return function


@cache
def _jit() -> Any:
    """The module that compiles. It imports Numba, which stepping through a game never needs."""
    return importlib.import_module("workbench.engine.backend.jit.building")


@cache
def plain_reason() -> str:
    """Why this process compiles nothing, or "" if it does compile."""
    backend = os.environ.get(_VARIABLE) or "compiled"
    if backend not in _BACKENDS:
        raise WorkbenchError(unknown(_VARIABLE, backend, _BACKENDS))
    if backend == "plain":
        return f"{_VARIABLE} is set to plain"
    try:
        _jit()
    except (ImportError, OSError) as error:
        return f"Numba cannot be imported ({error})"
    return ""


@contextlib.contextmanager
def compiler() -> Iterator[Any]:
    """Hold the lock on the compiler, and tell it about the rules that it does not know yet."""
    with _lock:
        while _undeclared:
            _jit().declare(*_undeclared.popitem())
        yield _jit()


def python_hook(body: Body, layout: type, record: type) -> Addressed:
    """A hook that runs `body` as plain Python, whichever way the kernels run."""
    return PlainHook(body) if plain_reason() else CallbackHook(body, layout, record)


def compile_hook(
    body: Body, layout: type, record: type, *, allocates: bool = False, cached: bool = True
) -> Addressed:
    """A hook for the rule `body`, compiled if anything is. If `cached`, its code is kept on disk.

    An error cannot cross a C call, so a hook sets `state.fault` and returns 0.
    """
    if plain_reason():
        return PlainHook(body)
    with compiler() as jit:
        hook: Addressed = jit.build_hook(body, layout, record, allocates, cached)
        return hook


class Kernel(Generic[P, T]):
    """A function that is compiled when it is first called, and runs without the GIL.

    It takes records, numbers, and NumPy arrays of either. Compiled, it sees any game's state as
    `BaseState`. Under the plain backend it runs as it is, with the same results.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        self.interpreted = function
        self.__doc__ = function.__doc__
        self._compiled: dict[tuple[object, ...], Any] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        function: Callable[..., T] = self.interpreted
        if plain_reason():
            return function(*map(as_plain, args), **kwargs)
        values = [_jit().as_compiled(argument) for argument in args]
        kinds = tuple(getattr(value, "dtype", type(value).__name__) for value in values)
        if kinds not in self._compiled:
            with compiler() as jit:
                self._compiled[kinds] = jit.build_kernel(function, values, kinds)
        result: T = self._compiled[kinds](*values, **kwargs)
        return result
