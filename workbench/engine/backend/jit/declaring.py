"""Telling Numba which plain functions compiled code may call."""

import importlib
import inspect
import secrets
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from numba import types
from numba.extending import lower_builtin, overload, type_callable

from workbench.engine.plugins.references import package_of

# Cached code is linked by name, and another process may have given ours to another function.
_PROCESS = secrets.token_hex(4)


def _declare_publicly(
    function: Callable[..., Any], body: FunctionType, options: Mapping[str, Any]
) -> None:
    """The way that Numba documents. It gives the same games, and compiles several times slower."""
    overload(function, strict=False, jit_options=dict(options))(typer_returning(body, body))


def typer_returning(result: object, function: Callable[..., Any]) -> Callable[..., Any]:
    """A function with the parameters of `function` that returns `result`, for Numba's typing."""

    def typer(*args: Any, **keywords: Any) -> object:
        return result

    vars(typer)["__signature__"] = inspect.signature(function)
    return typer


try:
    _declare = importlib.import_module("workbench.engine.backend.jit.lowering").declare
except ImportError:
    _declare = _declare_publicly


def declare_rule(function: Callable[..., Any], allocates: bool) -> None:
    """Let compiled code call `function`. A designer's gets checks that ours do without."""
    options: dict[str, Any] = {"boundscheck": True, "error_model": "numpy", "_nrt": allocates}
    if package_of(function) != "workbench":
        from workbench.engine.backend.jit.guards import GuardedCompiler

        options |= {"error_model": "python", "pipeline_class": GuardedCompiler}
    _declare(function, _renamed(function), options)


def declare_nothing(function: Callable[..., Any]) -> None:
    """Let compiled code call `function`, to no effect."""
    type_callable(function)(lambda _: typer_returning(types.none, function))
    lower_builtin(function, types.VarArg(types.Any))(lambda context, *_: context.get_dummy_value())


def _renamed(function: Callable[..., Any]) -> FunctionType:
    """Loading cached code imports each rule's module, and a designer's may be gone by then."""
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__module__ = __name__
    copy.__qualname__ = f"{function.__module__}.{function.__qualname__}_{_PROCESS}"
    return copy
