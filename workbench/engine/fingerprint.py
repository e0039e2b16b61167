"""A digest of everything that a compiled function depends on.

Numba's own cache watches one source file, and would run old rules after a change in another.
"""

import hashlib
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np


def fingerprint(*roots: object) -> str:
    """Hash `roots`, following each function into the functions and constants that it names."""
    digest, visited = hashlib.sha256(), set[int]()
    for root in roots:
        for piece in _pieces(root, visited):
            digest.update(piece.encode())
    return digest.hexdigest()[:20]


def _pieces(value: Any, visited: set[int]) -> Iterator[str]:
    if isinstance(value, FunctionType):
        yield value.__qualname__
        if id(value) not in visited:
            visited.add(id(value))
            for part in (value.__code__, value.__defaults__, *_references(value)):
                yield from _pieces(part, visited)
    elif isinstance(value, CodeType):
        yield value.co_code.hex()
        yield from _pieces((value.co_names, value.co_consts), visited)
    elif isinstance(value, tuple):
        for item in value:
            yield from _pieces(item, visited)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}{value.tobytes().hex()}"
    elif value is None or isinstance(value, int | float | str | bytes | np.generic | np.dtype):
        yield f"{value!r},"


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of each function, lambda and comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _references(function: FunctionType) -> Iterator[object]:
    names = [name for code in codes_in(function.__code__) for name in code.co_names]
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    for value in values:
        if not isinstance(value, ModuleType):
            yield value
        elif value is not np:
            yield from (vars(value)[name] for name in names if name in vars(value))
