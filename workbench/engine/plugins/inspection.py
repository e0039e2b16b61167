"""Looking into a designer's function: what it takes, whether it uses chance, and where it is."""

import dis
import functools
import inspect
import itertools
import linecache
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from workbench.engine.plugins.references import codes_in, imports, is_library, is_ours, references
from workbench.errors import WorkbenchError
from workbench.text import quote

_CHANCE_MODULES = ("random.", "numpy.random.", "secrets.", "uuid.")
_DEEPEST, _WIDEST = 3, 30  # how far into lists and objects a generator is looked for


def checked_function(function: object, parameters: Sequence[str]) -> FunctionType:
    """`function`, if it can be called with `parameters` and gives the same game each time."""
    wanted = f"({', '.join(parameters)})"
    if not isinstance(function, FunctionType):
        raise WorkbenchError(
            f"A rule must be a function that takes {wanted}, not {quote(function)}."
        )
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise WorkbenchError(
            f"{function.__name__} must be a plain function, without yield or async."
        )
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        raise WorkbenchError(f"{function.__name__} must take {wanted}.") from None
    refuse_outside_chance(function)
    return function


def refuse_outside_chance(*functions: object) -> None:
    """Raise an error if any of `functions`, or a helper of theirs, uses chance of its own."""
    waiting, seen = list(functions), set[int]()
    while waiting:
        function = waiting.pop()
        if not isinstance(function, FunctionType) or id(function) in seen:
            continue
        seen.add(id(function))
        for name, value in _values_read(function):
            for held in _held_by(value):
                if _is_chance(held):
                    raise WorkbenchError(
                        f"{function.__name__} uses {name} for chance, so its games could not be"
                        " played again. Use player.roll(sides), or in a game of your own,"
                        " pick(state, bound)."
                    )
                waiting.append(held)


def _values_read(function: FunctionType) -> Iterator[tuple[str, object]]:
    if is_library(function) or is_ours(function):
        return
    yield from ((".".join(name), value) for name, value in references(function).items())
    yield from ((name, ModuleType(name)) for name in imports(function.__code__))
    yield "a default value", (function.__defaults__, function.__kwdefaults__)


def _held_by(value: Any, depth: int = 0) -> Iterator[object]:
    """`value`, and what lies a few levels within it. The cross-check finds any chance beyond."""
    yield value
    if depth == _DEEPEST or isinstance(value, ModuleType | FunctionType) or is_ours(type(value)):
        return
    within = [getattr(value, name, None) for name in ("__self__", "__func__", "__wrapped__")]
    if isinstance(value, functools.partial):
        within += [value.func, value.args, value.keywords]
    elif isinstance(value, dict | list | tuple):
        within += itertools.islice(value.values() if isinstance(value, dict) else value, _WIDEST)
    elif isinstance(value, SimpleNamespace) or not is_library(type(value)):
        within += getattr(value, "__dict__", {}).values()
    for each in within:
        if each is not None:
            yield from _held_by(each, depth + 1)


def _is_chance(value: object) -> bool:
    if isinstance(value, ModuleType):
        module = value.__name__
    else:
        module = getattr(value, "__module__", None) or type(value).__module__
    return value is os.urandom or f"{module}.".startswith(_CHANCE_MODULES)


def last_line(code: CodeType) -> int:
    return max(line for *_, line in code.co_lines() if line)


def place_of_name(code: CodeType, name: str) -> str:
    """Where `code` first uses `name`, or else where it begins."""
    steps = (step for each in codes_in(code) for step in dis.get_instructions(each))
    lines = (step.positions.lineno for step in steps if step.argval == name and step.positions)
    return place(code.co_name, code.co_filename, next(lines, None) or code.co_firstlineno)


def place(function: str, file: str, line: int) -> str:
    """Where a line is, and its text if that can be found."""
    name = Path(file).name
    in_cell = "ipykernel" in file or name.startswith("<ipython")
    text = linecache.getline(file, line).strip()
    where = f"In {function}, line {line} of {'its cell' if in_cell else name}"
    return f"{where}: {text}" if text else f"{where}."
