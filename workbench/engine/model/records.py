"""Flat records, declared once as annotated classes.

Interpreted rules see a record as a ctypes structure, and compiled rules see the same bytes as a
NumPy record. Both read `state.players[seat].hand.size`.
"""

import ctypes
import enum
import sys
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)
from weakref import WeakKeyDictionary

from workbench.errors import WorkbenchError

if TYPE_CHECKING:
    import numpy as np

Small = Annotated[int, ctypes.c_int16]
Medium = Annotated[int, ctypes.c_int32]

_SCALARS = {int: ctypes.c_int64, bool: ctypes.c_bool, float: ctypes.c_double}

# The names around each class. Annotations that are text need them, and `runpy` leaves no module.
_scopes = WeakKeyDictionary[type, Mapping[str, Any]]()
_layouts: dict[object, type] = {}  # by NumPy type


class _RecordType(type):
    """Lets the compiler tell record classes from all others."""


class Record(metaclass=_RecordType):
    """A field is an `int`, `Small`, `bool`, `float`, record, or `Annotated[list[...], length]`."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        frame = sys._getframe(1)
        _scopes[cls] = ChainMap(frame.f_locals, frame.f_globals)


class Constants(Record):
    """A record that is filled before the deal and that no move changes. Playouts do not copy it."""


class _EnumType(enum.EnumType):
    """Lets the compiler tell our enums from all others."""


class Enum(enum.IntEnum, metaclass=_EnumType):
    """Named whole numbers, which rules use like any other. `enum.auto()` counts from 0."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> int:
        return int(last_values[-1]) + 1 if last_values else 0


R = TypeVar("R", bound=Record)


def _field_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        base, detail = get_args(hint)
        return _field_type(get_args(base)[0]) * detail if get_origin(base) is list else detail
    return _SCALARS.get(hint) or ctype_of(hint)


def hints_of(layout: type) -> dict[str, Any]:
    """The annotation of each field, those of a base class first."""
    names = ChainMap(*(dict(_scopes.get(base, {})) for base in layout.__mro__))
    return get_type_hints(layout, localns=names, include_extras=True)


@cache
def ctype_of(layout: type) -> type[ctypes.Structure]:
    """The structure for `layout`. A base class's fields come first, so it is a prefix."""
    fields = [(name, _field_type(hint)) for name, hint in hints_of(layout).items()]
    # With slots, writing to a misspelt field is an error, and not a value that is silently lost.
    slots = ("observer", "__weakref__")
    members = {"_fields_": fields, "_layout": layout, "__reduce__": _pickled, "__slots__": slots}
    return type(layout.__name__, (ctypes.Structure,), members)


def _pickled(record: Record) -> tuple[object, ...]:
    return from_bytes, (layout_of(record), to_bytes(record))


@cache
def dtype_of(layout: type) -> "np.dtype[np.void]":
    """The NumPy type with the same bytes as `ctype_of(layout)`."""
    import numpy as np

    dtype = cast("np.dtype[np.void]", np.dtype(ctype_of(layout)))
    _layouts[dtype] = layout
    return dtype


def layout_with(dtype: object) -> type:
    """The class for which `dtype_of` gave `dtype`."""
    return _layouts[dtype]


def is_numpy(value: object) -> bool:
    """Whether it is one of NumPy's arrays or scalars. This does not import NumPy."""
    numpy = sys.modules.get("numpy")
    return isinstance(value, (getattr(numpy, "ndarray", ()), getattr(numpy, "generic", ())))


def layout_of(record: Record) -> type:
    """The annotated class that `record` was made from."""
    return cast(type, cast(Any, record)._layout)


def blank(layout: type[R]) -> R:
    """A record of zeros."""
    return cast(R, ctype_of(cast(type, layout))())


def to_bytes(record: Record) -> bytes:
    return bytes(cast(Any, record))


def from_bytes(layout: type[R], data: bytes) -> R:
    return cast(R, ctype_of(cast(type, layout)).from_buffer_copy(data))


def clone(record: R) -> R:
    return cast(R, from_bytes(layout_of(record), to_bytes(record)))


def address_of(record: Record) -> int:
    return ctypes.addressof(cast(Any, record))


def field_offset(holder: Record, record: Record, field: str) -> int:
    """How many bytes into `holder` a field of one of its records lies."""
    return address_of(record) - address_of(holder) + int(getattr(type(record), field).offset)


def store_number(record: Record, field: str, value: int, index: int | None = None) -> None:
    """Write a field, or its entry `index`. ctypes would silently cut a number that is too large."""
    if index is None:
        setattr(record, field, value)
        stored = getattr(record, field)
    else:
        getattr(record, field)[index] = value
        stored = getattr(record, field)[index]
    if stored != value:
        raise WorkbenchError(
            f"The number {value:,} is more than the field `{field}` of {type(record).__name__} can"
            " hold. Use a smaller one, or declare that field as an int."
        )


def size_of(record: Record) -> int:
    return ctypes.sizeof(cast(Any, record))


def at_address(layout: type[R], address: int) -> R:
    """A view of memory that someone else owns, and must keep alive."""
    return cast(R, ctype_of(cast(type, layout)).from_address(address))
