"""Copies of a designer's functions that hold the values which they read at this moment.

Compiled code fixes every global, and a designer changes globals all day. So only frozen copies are
fingerprinted and compiled: a copy cannot change between the two, or after it was compiled.
"""

import enum
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any

from workbench.engine.backend.generators import with_lists
from workbench.engine.model.records import Record, is_numpy
from workbench.engine.plugins.inspection import place_of_name
from workbench.engine.plugins.references import Name, is_constant, is_library, is_ours, references


class NotCompilable(TypeError):
    """A function reads or does something that compiled code cannot."""


class Freezer:
    """Freezes functions that belong together, so that they share the copies of their helpers."""

    def __init__(self) -> None:
        self._copies: dict[FunctionType, FunctionType] = {}
        self._new: list[FunctionType] = []
        self._callers: list[FunctionType] = []

    def freeze(self, function: Any) -> FunctionType:
        """A copy of `function` that calls copies of the designer's other functions."""
        if function in self._callers:
            # Compiled code has no limit on depth, and would crash where Python raises an error.
            raise NotCompilable(f"{function.__name__} calls itself. Use a loop instead.")
        if function not in self._copies:
            self._callers.append(function)
            try:
                self._copies[function] = self._copy(function)
            finally:
                self._callers.pop()
            self._new.append(self._copies[function])
        return self._copies[function]

    def take_new(self) -> list[FunctionType]:
        """The copies that were made since this was last called."""
        new, self._new = self._new, []
        return new

    def _copy(self, function: FunctionType) -> FunctionType:
        code, holder = with_lists(function), ModuleType("frozen")
        for name, value in references(function).items():
            _store(holder, name, self._value(function, name, value))
        values = vars(holder) | {"__name__": function.__globals__.get("__name__", "__main__")}
        cells = tuple(CellType(values.get(name)) for name in code.co_freevars)
        defaults = tuple(
            self._value(function, ("a default",), v) for v in function.__defaults__ or ()
        )
        return FunctionType(code, values, None, defaults or None, cells)

    def _value(self, reader: FunctionType, name: Name, value: object) -> object:
        if is_constant(value):
            return _snapshot(value)
        if is_ours(value) or _is_fixed(value):
            return value
        if isinstance(value, FunctionType):
            return self.freeze(value)
        raise NotCompilable(
            f"{reader.__name__} uses {'.'.join(name)}, which is a {type(value).__name__}. Use"
            f" numbers, text or tuples instead.\n{place_of_name(reader.__code__, name[0])}"
        )


def _is_fixed(value: object) -> bool:
    """Whether it is a library's function, class or module, or a class that Numba understands."""
    if isinstance(value, type):
        return is_library(value) or issubclass(value, enum.Enum | tuple | Exception | Record)
    if isinstance(value, FunctionType | ModuleType):
        return is_library(value)
    numpy_function = callable(value) and type(value).__module__.startswith("numpy")
    return numpy_function or isinstance(value, BuiltinFunctionType | enum.Enum)


def _snapshot(constant: Any) -> object:
    if is_numpy(constant):
        return constant.copy()
    return tuple(map(_snapshot, constant)) if type(constant) is tuple else constant


def _store(holder: ModuleType, name: Name, value: object) -> None:
    """Set a dotted name, making a stand-in for each module on the way."""
    for attribute in name[:-1]:
        inner = vars(holder).setdefault(attribute, ModuleType("frozen"))
        if inner.__name__ != "frozen":  # the module is also used whole, so it is a library's
            return
        holder = inner
    vars(holder)[name[-1]] = value
