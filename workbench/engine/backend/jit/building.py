"""Turning hooks and kernels into machine code, through the cache on disk."""

import contextlib
import ctypes
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np

from workbench.engine.backend.code_cache import cache_entry
from workbench.engine.backend.jit import declaring, primitives, vectors  # noqa: F401 (registers)
from workbench.engine.model.records import dtype_of, layout_of
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.fingerprint import fingerprint, is_known

_OPTIONS = {"boundscheck": True, "error_model": "numpy"}
# A full disk, or damage to a cache that the user has moved with NUMBA_CACHE_DIR.
_CACHE_ERRORS = (OSError, EOFError, pickle.PickleError)


def declare(function: Callable[..., Any], kind: str) -> None:
    """Let compiled code call a function that one of the decorators in `compiling` has marked."""
    if kind == "skipped":
        declaring.declare_nothing(function)
    else:
        declaring.declare_rule(function, allocates=kind == "allocating")


def as_compiled(argument: Any) -> Any:
    """A kernel's argument in the form that Numba expects. Writes reach the original."""
    value: Any = argument
    if not isinstance(argument, ctypes.Structure):
        return value
    layout = layout_of(value)
    seen_as: type = BaseState if issubclass(layout, BaseState) else layout
    return np.frombuffer(value, dtype_of(seen_as), 1)[0]


def build_kernel(function: Callable[..., Any], values: list[Any], kinds: object) -> Any:
    """`function` compiled for arguments like `values`, whose types `kinds` tells apart."""

    def make(function: Any, cached: bool) -> Any:
        compiled = numba.njit(cache=cached, nogil=True, **_OPTIONS)(function)
        compiled.compile(tuple(numba.typeof(value) for value in values))
        return compiled

    return _through_cache(function, make, kinds)


def build_hook(
    body: Callable[..., int], layout: type, record: type, allocates: bool, cached: bool
) -> Any:
    """A C function that calls `body`, and turns an error into `state.fault`."""
    # Not a closure, because Numba would pickle what that holds to make its own cache key.
    hook = FunctionType(_hook.__code__, {"__name__": __name__, "_body": body})
    dtypes = dtype_of(layout), dtype_of(record)
    signature = numba.int64(*map(numba.from_dtype, dtypes), numba.int64)

    def make(function: Any, cached: bool) -> Any:
        return numba.cfunc(signature, cache=cached, _nrt=allocates, **_OPTIONS)(function)

    return _through_cache(hook, make, dtypes, allocates) if cached else make(hook, False)


def _body(state: Any, record: Any, number: int) -> int:
    """Each copy of `_hook` has its own function under this name."""
    raise NotImplementedError


def _hook(state: Any, record: Any, number: int) -> int:
    try:
        return _body(state, record, number)
    except Exception:
        state.fault = True
        return 0


@cache
def _compiler_digest() -> str:
    """A fingerprint of what turns rules into machine code."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return fingerprint([path.read_bytes() for path in sources], BaseState, sys.version)


def _through_cache(function: Any, make: Callable[[Any, bool], Any], *traits: object) -> Any:
    """The result of `make(function, cached)`, using the cache on disk where that works."""
    digest = fingerprint(_compiler_digest(), function, traits)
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
