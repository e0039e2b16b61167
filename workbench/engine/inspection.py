"""Looking into a designer's function: what it takes, what it reads, and where it is written."""

import dis
import inspect
import linecache
import pickle
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from types import CodeType, FunctionType

import numpy as np

from workbench.engine.fingerprint import codes_in, fingerprint
from workbench.errors import WorkbenchError
from workbench.spelling import quote

_DEEPEST = 8  # levels of lists within lists that a digest follows


def checked_function(function: object, parameters: Sequence[str]) -> FunctionType:
    """`function`, if it can be called with `parameters` and gives the same game each time."""
    wanted = f"({', '.join(parameters)})"
    if not isinstance(function, FunctionType):
        raise WorkbenchError(f"A rule is a function of {wanted}, not {quote(function)}.")
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise WorkbenchError(
            f"{function.__name__} must be a plain function, without yield or async."
        )
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        raise WorkbenchError(f"{function.__name__} must take {wanted}.") from None
    for name, value in outside_values(function).items():
        numpy = value is np and "random" in function.__code__.co_names
        if numpy or value is random or isinstance(getattr(value, "__self__", 0), random.Random):
            raise WorkbenchError(
                f"{function.__name__} uses {name} for chance, so its games could not be played"
                " again. Use player.roll(sides)."
            )
    return function


def _global_names(code: CodeType) -> Iterator[str]:
    steps = (step for each in codes_in(code) for step in dis.get_instructions(each))
    return (step.argval for step in steps if step.opname == "LOAD_GLOBAL")


def outside_values(function: FunctionType) -> dict[str, object]:
    """The globals and enclosed variables that `function` reads, as they are now."""
    code, known = function.__code__, function.__globals__
    values = {name: known[name] for name in _global_names(code) if name in known}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            values[name] = cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    return values


def is_ours(value: object) -> bool:
    """Whether `value` is a function or class at the top of one of the workbench's modules."""
    return (
        isinstance(value, FunctionType | type)
        and str(value.__module__).startswith("workbench.")
        and "<locals>" not in value.__qualname__
    )


def digest(function: object) -> str:
    """Like `fingerprint`, and also of the lists, dicts and objects that the code reads."""
    return fingerprint(function, _contents(function, set(), 0))


def _contents(value: object, visited: set[int], depth: int) -> object:
    def each(items: Iterable[object]) -> tuple[object, ...]:
        return tuple(_contents(item, visited, depth + 1) for item in items)

    if is_ours(value) or id(value) in visited or depth > _DEEPEST:
        return None
    if isinstance(value, FunctionType):
        visited.add(id(value))
        read = (*outside_values(value).values(), value.__defaults__, value.__kwdefaults__)
        return value, tuple(_contents(item, visited, 0) for item in read)
    if isinstance(value, Mapping):
        return each(value.items())
    if isinstance(value, Set):
        return each(sorted(value, key=repr))
    if isinstance(value, list | tuple):
        return each(value)
    if isinstance(value, type):
        return each(pair for pair in vars(value).items() if not pair[0].startswith("__"))
    try:
        return pickle.dumps(value)
    except Exception:  # a module, an open file, or anything else that has no value to keep
        return None


def last_line(code: CodeType) -> int:
    return max(line for *_, line in code.co_lines() if line)


def place(function: str, file: str, line: int) -> str:
    """Where a line is, and its text if that can be found."""
    name = Path(file).name
    in_cell = "ipykernel" in file or name.startswith("<ipython")
    text = linecache.getline(file, line).strip()
    where = f"In {function}, line {line} of {'its cell' if in_cell else name}"
    return f"{where}: {text}" if text else f"{where}."
