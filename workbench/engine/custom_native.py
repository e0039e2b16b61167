"""Compiling a designer's rule into a hook of its own. Importing this module imports Numba.

Nothing here is kept on disk: a rule takes seconds to compile, and changes often.
"""

import functools
import inspect
import operator
from collections.abc import Callable
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

from workbench.engine import lowering
from workbench.engine.custom import CustomRule, unpack
from workbench.engine.generators import with_lists
from workbench.engine.handles import Handle
from workbench.engine.inspection import is_ours, outside_values
from workbench.engine.records import dtype_of
from workbench.engine.state import Common

# Unlike the games' own rules, a designer's must fail on a division by zero, as in Python.
_OPTIONS = {"boundscheck": True, "error_model": "python"}
_FIELDS = (("address", types.voidptr), ("number", types.int64), ("asked", types.int64))
_CONSTANT = int | float | str | None | np.generic | np.ndarray | ModuleType | BuiltinFunctionType


class NotConstant(TypeError):
    """A function reads something that compiled code cannot hold."""


def compile_rule(custom: CustomRule, layout: type) -> Any:
    """Call it within `compiling.compiler()`. Keep the result alive while its `address` is used."""
    handles: list[Any] = Handle.__subclasses__()
    for handle in handles:
        _declare(handle)
    answer = _frozen(custom.answer, {})

    def hook(state: Any, _: Any, question: int) -> Any:
        asked, seat, target, amount, detail = unpack(question)
        try:
            return answer(state, asked, seat, target, amount, detail)
        except Exception:
            state.fault = True
            return 0

    records = [numba.from_dtype(dtype_of(each)) for each in (layout, Common)]
    signature = types.int64(*records, types.int64)
    # Typed apart from the hook, whose `try` would hide the line of an error.
    answer.compile((records[0], *[types.int64] * 5))
    return numba.cfunc(signature, **_OPTIONS)(hook)


def _frozen(function: Any, copies: dict[FunctionType, Any]) -> Any:
    """A compilable copy of `function` and of the helpers that it calls, with today's values."""
    if function not in copies:
        code, values = with_lists(function), outside_values(function)
        namespace = {"__name__": function.__module__ or "__main__"}
        cells = {name: CellType() for name in code.co_freevars}
        copy = FunctionType(code, namespace, None, function.__defaults__, tuple(cells.values()))
        copies[function] = numba.njit(**_OPTIONS)(copy)
        for name, value in values.items():
            if isinstance(value, FunctionType) and not is_ours(value):
                value = _frozen(value, copies)
            elif not (is_ours(value) or _is_constant(value)):
                raise NotConstant(
                    f"{function.__name__} uses {name}, which is a {type(value).__name__}. Numbers,"
                    " text and tuples can be compiled."
                )
            if name in cells:
                cells[name].cell_contents = value
            else:
                namespace[name] = value
    return copies[function]


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, _CONSTANT)


@functools.cache
def _declare(handle: Any) -> None:
    """Teach Numba a subclass of `Handle`, as a pointer and two numbers."""
    name = f"{handle.__module__}.{handle.__name__}"
    kind: Any = type(name, (types.Type,), {})
    instance, record = kind(name), numba.from_dtype(dtype_of(handle._layout))

    def model(manager: Any, of: Any) -> Any:
        return extending.models.StructModel(manager, of, _FIELDS)

    def construct(context: Any, builder: Any, _: Any, args: Any) -> Any:
        made = cgutils.create_struct_proxy(instance)(context, builder)
        made.address = builder.bitcast(args[0], cgutils.voidptr_t)
        made.number, made.asked = args[1:]
        return made._getvalue()

    def state(context: Any, builder: Any, _: Any, value: Any) -> Any:
        return builder.bitcast(builder.extract_value(value, 0), context.get_value_type(record))

    def typed(_: Any, args: Any, __: Any) -> Any:
        return instance(record, types.int64, types.int64)

    def compared(same: bool) -> Callable[[Any, Any], Any]:
        def typer(a: Any, b: Any) -> Any:
            return (lambda a, b: (a._number == b._number) == same) if a == b == instance else None

        return typer

    extending.register_model(kind)(model)
    lowering._declare(handle, typed, construct)
    template = {"key": kind, "resolve__state": lambda *_: record}
    extending.infer_getattr(type(f"State_{name}", (AttributeTemplate,), template))
    extending.lower_getattr(kind, "_state")(state)
    extending.make_attribute_wrapper(kind, "number", "_number")
    extending.make_attribute_wrapper(kind, "asked", "_asked")
    extending.overload(operator.eq, strict=False)(compared(True))
    extending.overload(operator.ne, strict=False)(compared(False))
    for word, member in inspect.getmembers(handle):
        if isinstance(member, property):
            _offer(extending.overload_attribute, kind, word, member.fget)
        elif isinstance(member, FunctionType) and not word.startswith("_"):
            _offer(extending.overload_method, kind, word, member)


def _offer(overload: Any, kind: type, word: str, function: Any) -> None:
    @functools.wraps(function)
    def implementation(*args: Any, **keywords: Any) -> Any:
        return function

    overload(kind, word, strict=False, jit_options=_OPTIONS)(implementation)
