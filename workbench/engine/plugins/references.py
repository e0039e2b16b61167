"""What a function reads from outside itself, and whose code it is."""

import builtins
import dis
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from workbench.engine.model.records import is_numpy

Name = tuple[str, ...]  # ("pkg", "cfg", "SIGN") for `pkg.cfg.SIGN`

LIBRARIES = sys.stdlib_module_names | {"numba", "numpy", "pandas", "scipy"}
_SCALAR = int | float | complex | str | bytes | None
_MISSING = object()


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of each function, lambda and comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def references(function: FunctionType) -> dict[Name, Any]:
    """The globals, built-ins and enclosed variables that `function` reads, as they are now.

    A name is followed through modules, so a module is listed only where it is used as a whole.
    """
    code, enclosed = function.__code__, {}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            enclosed[name] = cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    found = {}
    for is_enclosed, (first, *attributes) in _names_read(code):
        for scope in [enclosed] if is_enclosed else [function.__globals__, vars(builtins)]:
            if first in scope:
                path, value = _follow((first,), scope[first], attributes)
                found[path] = value
                break
    return found


@lru_cache(maxsize=2048)
def imports(code: CodeType) -> tuple[str, ...]:
    """The modules that `code` imports while it runs, and each `module.name` that it takes."""
    found, module = [], ""
    for step in (step for each in codes_in(code) for step in dis.get_instructions(each)):
        if step.opname == "IMPORT_NAME":
            found.append(module := step.argval)
        elif step.opname == "IMPORT_FROM":
            found.append(f"{module}.{step.argval}")
    return tuple(found)


def _follow(name: Name, value: object, attributes: list[str]) -> tuple[Name, object]:
    for attribute in attributes:
        inner = getattr(value, attribute, _MISSING) if isinstance(value, ModuleType) else _MISSING
        if inner is _MISSING:
            break
        name, value = (*name, attribute), inner
    return name, value


@lru_cache(maxsize=2048)
def _names_read(code: CodeType) -> list[tuple[bool, Name]]:
    """Each outside name with the attributes that follow it, and whether it is enclosed."""
    names: list[tuple[bool, list[str]]] = []
    for each in codes_in(code):
        name: list[str] = []
        for step in dis.get_instructions(each):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF"):
                names.append((step.opname == "LOAD_DEREF", name := [step.argval]))
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                name.append(step.argval)
            elif step.opname != "EXTENDED_ARG":
                name = []
    return list(dict.fromkeys((is_enclosed, tuple(name)) for is_enclosed, name in names))


def package_of(value: object) -> str:
    """The top-level package in which a module, class or function was written."""
    if isinstance(value, FunctionType):  # `functools.wraps` overwrites `__module__`
        module = value.__globals__.get("__name__")
    else:
        module = getattr(value, "__name__" if isinstance(value, ModuleType) else "__module__", "")
    return str(module).partition(".")[0]


def is_library(value: object) -> bool:
    """Whether it is part of Python or of a numerical library, which nobody edits between runs."""
    return package_of(value) in LIBRARIES


def is_ours(value: object) -> bool:
    """Whether it is a module of the workbench, or a function or class at the top of one."""
    if isinstance(value, FunctionType) and "<locals>" in value.__code__.co_qualname:
        return False
    return isinstance(value, FunctionType | type | ModuleType) and package_of(value) == "workbench"


def is_constant(value: Any) -> bool:
    """Whether it is plain data that compiled code can hold."""
    if isinstance(value, tuple):
        return all(map(is_constant, value))
    if is_numpy(value):
        return not value.dtype.hasobject
    return isinstance(value, _SCALAR) or is_dtype(value)


def is_dtype(value: object) -> bool:
    """Whether it is a NumPy type. This does not import NumPy."""
    return isinstance(value, getattr(sys.modules.get("numpy"), "dtype", ()))
