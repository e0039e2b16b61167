"""Turning plain rule functions into machine code, on first need and with a cache on disk.

A *hook* is a function `(state, record, number) -> int` behind a C address. Each game compiles to
a few hooks. A *kernel* is a game-neutral loop that calls hooks, so it compiles once for all games.
"""

import contextlib
import ctypes
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal, ParamSpec, TypeVar

import numpy as np
import platformdirs
from filelock import FileLock

from workbench.engine.fingerprint import fingerprint
from workbench.engine.records import dtype_of, layout_of
from workbench.engine.state import Common

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

# Rules never allocate, so they do without Numba's reference counting: quicker to compile and run.
_OPTIONS = {"boundscheck": True, "error_model": "numpy", "_nrt": False}

_compiler = threading.RLock()
_undeclared: dict[Callable[..., Any], Literal["plain", "allocating", "skipped"]] = {}


def rule(function: F) -> F:
    """Leave `function` plain Python, which pdb can enter, and let compiled code call it too."""
    _undeclared[function] = "plain"
    return function


def allocating_rule(function: F) -> F:
    """Like `rule`, for a function that makes arrays or lists."""
    _undeclared[function] = "allocating"
    return function


def interpreted_only(function: F) -> F:
    """Compiled code may call `function`, and nothing happens."""
    _undeclared[function] = "skipped"
    return function


def _numba() -> Any:
    """Import Numba, which stepping never needs, and tell it about every rule so far."""
    import numba

    from workbench.engine import lowering, native  # noqa: F401

    while _undeclared:
        function, kind = _undeclared.popitem()
        if kind == "skipped":
            lowering.declare_nothing(function)
        else:
            lowering.declare_rule(function, allocates=kind == "allocating")
    return numba


@cache
def cache_folder() -> Path:
    """Where machine code is kept: `WORKBENCH_CACHE`, or the user's cache folder."""
    folder = Path(
        os.environ.get("WORKBENCH_CACHE") or platformdirs.user_cache_dir("card-workbench")
    )
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(tempfile.mkdtemp(prefix="workbench-"))


def _digest(*roots: object) -> str:
    backend = tuple(
        Path(__file__).with_name(f"{n}.py").read_bytes() for n in ("native", "lowering")
    )
    return fingerprint(backend, str(_OPTIONS), dtype_of(Common), *roots)


@contextlib.contextmanager
def compiler() -> Iterator[None]:
    """Sole use of Numba, which knows every rule so far."""
    with _compiler:
        _numba()
        yield


@contextlib.contextmanager
def _cached_as(digest: str) -> Iterator[Any]:
    """Point Numba's cache at a folder of its own, which one process at a time may fill."""
    folder = cache_folder() / digest
    with _compiler, FileLock(folder.with_suffix(".lock")):
        numba = _numba()
        config = numba.config
        previous = config.CACHE_DIR, config.LOOP_VECTORIZE
        # Loops over a few cards run slower when they are vectorised.
        config.CACHE_DIR, config.LOOP_VECTORIZE = str(folder), 0
        try:
            yield numba
        finally:
            config.CACHE_DIR, config.LOOP_VECTORIZE = previous


def _renamed(function: F, name: str) -> F:
    # Cached code is linked by name, so two hooks from one closure must not share one.
    function.__name__ = function.__qualname__ = name
    return function


def compile_hook(
    body: Callable[..., int], state: type, record: type, allocates: bool = False
) -> Any:
    """Compile `body(state, record, number)`. Keep the result alive while its `address` is in use.

    An error cannot cross a C call, so the hook sets `state.fault` and returns 0.
    """

    def hook(state: Any, record: Any, number: int) -> int:
        try:
            return body(state, record, number)
        except Exception:
            state.fault = True
            return 0

    _undeclared[body] = "allocating" if allocates else "plain"
    digest = _digest(hook, dtype_of(state), dtype_of(record))
    with _cached_as(digest) as numba:
        arguments = [numba.from_dtype(dtype_of(layout)) for layout in (state, record)]
        options = {**_OPTIONS, "_nrt": allocates}
        as_hook = numba.cfunc(numba.int64(*arguments, numba.int64), cache=True, **options)
        return as_hook(_renamed(hook, f"hook_{digest}"))


class Kernel(Generic[P, T]):
    """A function that is compiled when it is first called, and runs without the GIL.

    It takes records, arrays and numbers. Any game's state is passed as `Common`.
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
        with _cached_as(_digest(self.interpreted, kinds)) as numba:
            options = {**_OPTIONS, "_nrt": True}
            compiled = numba.njit(cache=True, nogil=True, **options)(self.interpreted)
            compiled.compile(tuple(numba.typeof(value) for value in values))
            return compiled


def _for_numba(argument: Any) -> Any:
    value: Any = argument
    if not isinstance(argument, ctypes.Structure):
        return value
    layout = layout_of(value)
    seen_as: type = Common if issubclass(layout, Common) else layout
    return np.frombuffer(value, dtype_of(seen_as), 1)[0]
