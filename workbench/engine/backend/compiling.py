"""Turning plain rule functions into machine code, on first need and with a cache on disk.

A *hook* is a function `(state, record, number) -> int` behind a C address. Each game compiles to
a few hooks. A *kernel* is a game-neutral loop that calls hooks, so it compiles once for all games.
"""

import contextlib
import ctypes
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, Generic, Literal, ParamSpec, TypeVar

import numpy as np

from workbench.engine.backend.code_cache import cache_entry
from workbench.engine.model.records import dtype_of, layout_of
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.fingerprint import fingerprint, is_known

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

_OPTIONS = {"boundscheck": True, "error_model": "numpy"}
# A full disk, or damage to a cache that the user has moved with NUMBA_CACHE_DIR.
_CACHE_ERRORS = (OSError, EOFError, pickle.PickleError)

_compiler = threading.RLock()
_undeclared: dict[Callable[..., Any], Literal["plain", "allocating", "skipped"]] = {}


def rule(function: F) -> F:
    """Leave `function` plain Python, which pdb can enter, and let compiled code call it too."""
    _undeclared[function] = "plain"
    return function


def allocating_rule(function: F) -> F:
    """Like `rule`, for a function that makes arrays or lists, and so must count references."""
    _undeclared[function] = "allocating"
    return function


def interpreted_only(function: F) -> F:
    """Compiled code may call `function`, and nothing happens."""
    _undeclared[function] = "skipped"
    return function


def _numba() -> Any:
    """Import Numba, which stepping never needs, and tell it about every rule so far."""
    import numba

    from workbench.engine.backend.jit import declaring, primitives  # noqa: F401

    while _undeclared:
        function, kind = _undeclared.popitem()
        if kind == "skipped":
            declaring.declare_nothing(function)
        else:
            declaring.declare_rule(function, allocates=kind == "allocating")
    return numba


@contextlib.contextmanager
def compiler() -> Iterator[Any]:
    """Hold the lock on Numba's compiler, and give the `numba` module."""
    with _compiler:
        yield _numba()


@cache
def _backend() -> str:
    """A fingerprint of what turns rules into machine code."""
    sources = [Path(__file__), *sorted(Path(__file__).with_name("jit").glob("*.py"))]
    return fingerprint([path.read_bytes() for path in sources], dtype_of(BaseState), sys.version)


def _build(function: Any, make: Callable[[Any, bool], T], *traits: object) -> T:
    """The result of `make(function, cache)`, through the cache on disk where that works."""
    digest = fingerprint(_backend(), function, traits)
    if is_known(digest):
        with contextlib.suppress(*_CACHE_ERRORS), cache_entry(digest) as file:
            code = function.__code__.replace(co_filename=str(file))
            return make(_renamed(function, code, digest), True)
    return make(function, False)


def _renamed(function: FunctionType, code: CodeType, digest: str) -> FunctionType:
    # Cached code is linked by name, so two hooks from one function must not share one.
    copy = FunctionType(code, function.__globals__, None, None, function.__closure__)
    copy.__name__ = copy.__qualname__ = f"{function.__name__}_{digest}"
    return copy


def _body(state: Any, record: Any, number: int) -> int:
    """Each copy of `_hook` has its own function under this name."""
    raise NotImplementedError


def _hook(state: Any, record: Any, number: int) -> int:
    try:
        return _body(state, record, number)
    except Exception:
        state.fault = True
        return 0


def compile_hook(
    body: Callable[..., int],
    state: type,
    record: type,
    *,
    allocates: bool = False,
    keep: bool = True,
) -> Any:
    """Compile the rule `body(state, record, number)`, and `keep` its code on disk.

    An error cannot cross a C call, so the hook sets `state.fault` and returns 0. The result must
    stay alive while its `address` is in use.
    """
    # Not a closure, because Numba would pickle what that holds to make its own cache key.
    hook = FunctionType(_hook.__code__, {"__name__": __name__, "_body": body})
    dtypes = dtype_of(state), dtype_of(record)
    with compiler() as numba:
        signature = numba.int64(*map(numba.from_dtype, dtypes), numba.int64)

        def make(function: Any, cached: bool) -> Any:
            return numba.cfunc(signature, cache=cached, _nrt=allocates, **_OPTIONS)(function)

        return _build(hook, make, dtypes, allocates) if keep else make(hook, False)


class Kernel(Generic[P, T]):
    """A function that is compiled when it is first called, and runs without the GIL.

    It takes records, arrays and numbers. Any game's state is passed as `BaseState`.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        self.interpreted = function
        self.__doc__ = function.__doc__
        self._compiled: dict[tuple[object, ...], Any] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        values = [_for_numba(argument) for argument in args]
        kinds = tuple(getattr(value, "dtype", type(value).__name__) for value in values)
        if kinds not in self._compiled:
            self._compiled[kinds] = self._compile(values, kinds)
        result: T = self._compiled[kinds](*values, **kwargs)
        return result

    def _compile(self, values: list[Any], kinds: tuple[object, ...]) -> Any:
        with compiler() as numba:

            def make(function: Any, cached: bool) -> Any:
                compiled = numba.njit(cache=cached, nogil=True, **_OPTIONS)(function)
                compiled.compile(tuple(numba.typeof(value) for value in values))
                return compiled

            return _build(self.interpreted, make, kinds)


def _for_numba(argument: Any) -> Any:
    value: Any = argument
    if not isinstance(argument, ctypes.Structure):
        return value
    layout = layout_of(value)
    seen_as: type = BaseState if issubclass(layout, BaseState) else layout
    return np.frombuffer(value, dtype_of(seen_as), 1)[0]
