"""A digest of a function and of everything that it reads.

It fails closed. A value of a kind that is not known here is never skipped: it counts as changed.
"""

import builtins
import ctypes
import enum
import functools
import hashlib
import secrets
import sys
from collections.abc import Iterator
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MethodType,
    ModuleType,
)
from typing import Any

from workbench.engine.model.records import Record, ctype_of, is_numpy
from workbench.engine.plugins.references import (
    imports,
    is_constant,
    is_dtype,
    is_library,
    is_ours,
    package_of,
    references,
)

_MOST_VALUES = 1_000_000
_UNKNOWN = "unknown-"
_LITERALS = (bool, int, float, complex, str, bytes, type(None), range)
# What these read is named only while the code runs.
_OPEN_ENDED = (eval, exec, globals, input, builtins.open, __import__)


class _UnknownError(Exception):
    """A value whose contents cannot be told."""


def fingerprint(*roots: object) -> str:
    """A digest of `roots`. If any part cannot be read, it equals no other digest."""
    try:
        return _Hasher().digest(roots)
    except (_UnknownError, RecursionError):
        return _UNKNOWN + secrets.token_hex(10)


def is_known(digest: str) -> bool:
    """Whether `digest` would be the same again, as long as nothing changes."""
    return not digest.startswith(_UNKNOWN)


class _Hasher:
    def __init__(self) -> None:
        self._values = 0
        self._parents: list[int] = []
        self._definitions: dict[object, int] = {}  # functions, classes and modules, as they are met

    def digest(self, value: object) -> str:
        self._values += 1
        if self._values > _MOST_VALUES:
            raise _UnknownError
        if type(value) in _LITERALS:
            return _text_of(value)
        if id(value) in self._parents:
            return f"parent {self._parents.index(id(value))}"
        if isinstance(value, FunctionType | type | ModuleType):
            if value in self._definitions:
                return f"definition {self._definitions[value]}"
            self._definitions[value] = len(self._definitions)
        self._parents.append(id(value))
        parts = [self.digest(part) for part in _parts(value)]
        self._parents.pop()
        if type(value) in (set, frozenset):
            parts.sort()
        return _hash(repr((type(value).__name__, parts)).encode())


def _text_of(literal: object) -> str:
    if isinstance(literal, bytes):
        return _hash(literal)
    return hex(literal) if type(literal) is int else repr(literal)  # repr refuses a very long int


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _parts(value: Any) -> Any:
    """All that makes `value` what it is."""
    if any(value is function for function in _OPEN_ENDED):
        raise _UnknownError
    if type(value) in (tuple, list, set, frozenset):
        return list(value)
    if type(value) in (dict, MappingProxyType):
        return list(value.items())
    if is_numpy(value):
        return _array_parts(value)
    if is_dtype(value):
        return [str(value)]
    for kind, parts in _PARTS:
        if isinstance(value, kind):
            return parts(value)
    return _pickled_parts(value)


def _function_parts(function: FunctionType) -> Iterator[object]:
    code = function.__code__
    if is_library(function):
        yield _library_name(function)
        # Only a decorator's wrapper can hold anything of the designer's.
        yield from (value for name, value in references(function).items() if _encloses(code, name))
        return
    yield from (code, function.__defaults__, function.__kwdefaults__)
    if is_ours(function):  # whatever else our rules name is used only while they are interpreted
        read = references(function).items()
        compiled = (FunctionType, enum.EnumType, type(Record))
        yield from ((n, v) for n, v in read if isinstance(v, compiled) or is_constant(v))
        return
    yield from (vars(function), references(function))
    for name in imports(code):
        if name not in sys.modules and name.rpartition(".")[0] not in sys.modules:
            raise _UnknownError
        yield sys.modules.get(name)


def _encloses(code: CodeType, name: tuple[str, ...]) -> bool:
    return name[0] in code.co_freevars


def _code_parts(code: CodeType) -> tuple[object, ...]:
    counts = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount
    names = code.co_name, code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars
    return repr((counts, names)), code.co_code, code.co_exceptiontable, code.co_consts


def _module_parts(module: ModuleType) -> Iterator[object]:
    if is_library(module) or is_ours(module):
        yield _library_name(module)
    else:
        yield from (pair for pair in vars(module).items() if not pair[0].startswith("__"))


def _class_parts(kind: Any) -> Iterator[object]:
    is_enum = issubclass(kind, enum.Enum)
    if is_enum:
        yield [(name, member.value) for name, member in kind.__members__.items()]
    if issubclass(kind, Record):
        yield _layout_text(ctype_of(kind))
    if is_library(kind) or is_ours(kind):
        yield _library_name(kind)
        return
    yield from (kind.__name__, kind.__bases__)
    for name, value in vars(kind).items():
        if isinstance(value, FunctionType | staticmethod | classmethod):
            if not name.startswith("__annot"):
                yield name, value
        elif not (name.startswith(("__", "_abc_")) or (is_enum and _is_enum_detail(kind, name))):
            yield name, value


@functools.cache
def _layout_text(ctype: Any) -> str:
    """The names, types and order of a record's fields."""
    if issubclass(ctype, ctypes.Array):
        return f"{_layout_text(ctype._type_)} * {ctype._length_}"
    fields = (f"{name}: {_layout_text(kind)}" for name, kind in getattr(ctype, "_fields_", ()))
    return f"{ctype.__name__}({', '.join(fields)})"


def _is_enum_detail(kind: Any, name: str) -> bool:
    return name in kind.__members__ or (name.startswith("_") and name.endswith("_"))


def _library_name(value: Any) -> str:
    package = package_of(value)
    version = getattr(sys.modules.get(package), "__version__", "") if is_library(value) else ""
    return f"{package} {version} {getattr(value, '__qualname__', value.__name__)}"


def _array_parts(array: Any) -> tuple[object, ...]:
    return (
        str(array.dtype),
        array.shape,
        array.tolist() if array.dtype.hasobject else array.tobytes(),
    )


def _builtin_parts(function: BuiltinFunctionType) -> tuple[object, ...]:
    return function.__qualname__, function.__self__


def _pickled_parts(value: Any) -> Iterator[object]:
    """An object's class and state, as pickle would be given them."""
    yield type(value)
    if hasattr(type(value), "cache_info"):  # from `functools.cache`
        yield value.__wrapped__
        return
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # an open file, a lock, a generator
        raise _UnknownError from None
    if isinstance(reduced, str):  # only a name, which tells nothing of a designer's object
        if not is_library(type(value)):
            raise _UnknownError
        yield reduced, getattr(value, "__wrapped__", None)
    else:
        yield from (*reduced[:3], *(list(items or ()) for items in reduced[3:5]))
        if not (is_library(type(value)) or is_ours(type(value))):
            yield getattr(value, "__dict__", None)  # its own `__getstate__` may leave some out


_PARTS: tuple[tuple[Any, Any], ...] = (
    (FunctionType, _function_parts),
    (CodeType, _code_parts),
    (ModuleType, _module_parts),
    (type, _class_parts),
    (BuiltinFunctionType, _builtin_parts),
    (enum.Enum, lambda member: (type(member), member.value)),
    (MethodType, lambda method: (method.__func__, method.__self__)),
    (staticmethod | classmethod, lambda method: [method.__func__]),
    (property, lambda field: (field.fget, field.fset)),
    (functools.cached_property, lambda field: [field.func]),
)
