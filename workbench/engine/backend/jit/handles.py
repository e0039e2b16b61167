"""Telling Numba about the players and cards that a designer's rule is given."""

import functools
import inspect
import operator
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

from workbench.engine.backend.jit.declaring import typer_returning
from workbench.engine.model.records import dtype_of
from workbench.engine.plugins.handles import Handle

_OPTIONS = {"boundscheck": True, "error_model": "python"}
_FIELDS = (("address", types.voidptr), ("number", types.int64), ("request", types.int64))


def declare_handles() -> None:
    handles: list[Any] = Handle.__subclasses__()
    for handle in handles:
        _declare(handle)


@functools.cache
def _declare(handle: Any) -> None:
    """Declare a subclass of `Handle` as a pointer and two numbers."""
    name = f"{handle.__module__}.{handle.__name__}"
    kind: Any = type(name, (types.Type,), {})
    instance, record = kind(name), numba.from_dtype(dtype_of(handle._layout))

    def model(manager: Any, of: Any) -> Any:
        return extending.models.StructModel(manager, of, _FIELDS)

    def construct(context: Any, builder: Any, _: Any, args: Any) -> Any:
        made = cgutils.create_struct_proxy(instance)(context, builder)
        made.address = builder.bitcast(args[0], cgutils.voidptr_t)
        made.number, made.request = args[1:]
        return made._getvalue()

    def state(context: Any, builder: Any, _: Any, value: Any) -> Any:
        return builder.bitcast(builder.extract_value(value, 0), context.get_value_type(record))

    def typed(state: Any, number: Any, request: Any) -> Any:
        return instance(record, types.int64, types.int64)

    def compared(same: bool) -> Callable[[Any, Any], Any]:
        def typer(a: Any, b: Any) -> Any:
            return (lambda a, b: (a._number == b._number) == same) if a == b == instance else None

        return typer

    extending.register_model(kind)(model)
    extending.type_callable(handle)(lambda _: typed)
    extending.lower_builtin(handle, types.VarArg(types.Any))(construct)
    template = {"key": kind, "resolve__state": lambda *_: record}
    extending.infer_getattr(type(f"State_{name}", (AttributeTemplate,), template))
    extending.lower_getattr(kind, "_state")(state)
    extending.make_attribute_wrapper(kind, "number", "_number")
    extending.make_attribute_wrapper(kind, "request", "_request")
    extending.overload(operator.eq, strict=False)(compared(True))
    extending.overload(operator.ne, strict=False)(compared(False))
    for word, member in inspect.getmembers(handle):
        if isinstance(member, property):
            _declare_member(extending.overload_attribute, kind, word, member.fget)
        elif isinstance(member, FunctionType) and not word.startswith("_"):
            _declare_member(extending.overload_method, kind, word, member)


def _declare_member(overload: Any, kind: type, word: str, function: Any) -> None:
    overload(kind, word, strict=False, jit_options=_OPTIONS)(typer_returning(function, function))
