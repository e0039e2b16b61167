"""Vectors of single-precision numbers, on which compiled rules use SIMD instructions.

These are the Python forms; `jit.vectors` holds the compiled ones. Both round after every operation
and add in the same order, so they agree to the last bit.
"""

import ctypes
import math
import operator
from array import array
from collections.abc import Callable, Iterable
from typing import Annotated, cast

from workbench.engine.model.records import R, Record, ctype_of

WIDTH = 32

_CACHE_LINE = 64

Single = Annotated[float, ctypes.c_float]


class StoredVector(Record):
    """A vector as a field of a record."""

    lanes: Annotated[list[Single], WIDTH]


def blank_aligned(layout: type[R]) -> R:
    """A record of zeros that starts on a cache line, where its vectors are quickest to read."""
    structure = ctype_of(cast(type, layout))
    space = bytearray(ctypes.sizeof(structure) + _CACHE_LINE)
    offset = -ctypes.addressof(ctypes.c_char.from_buffer(space)) % _CACHE_LINE
    return cast(R, structure.from_buffer(space, offset))


class Vector:
    """Arithmetic goes lane by lane. The right operand may also be one number for all lanes."""

    __slots__ = ("lanes",)

    def __init__(self, lanes: Iterable[float]) -> None:
        self.lanes = array("f", lanes)

    def combined(
        self, operation: Callable[[float, float], float], other: "Vector | float"
    ) -> "Vector":
        right = other if isinstance(other, Vector) else filled(other)
        return Vector(map(operation, self.lanes, right.lanes))

    def __add__(self, other: "Vector | float") -> "Vector":
        return self.combined(operator.add, other)

    def __sub__(self, other: "Vector | float") -> "Vector":
        return self.combined(operator.sub, other)

    def __mul__(self, other: "Vector | float") -> "Vector":
        return self.combined(operator.mul, other)

    def __truediv__(self, other: "Vector | float") -> "Vector":
        return self.combined(operator.truediv, other)


def filled(number: float) -> Vector:
    return Vector([number] * WIDTH)


def load(stored: StoredVector) -> Vector:
    return Vector(stored.lanes[:])


def store(stored: StoredVector, vector: Vector) -> None:
    stored.lanes[:] = vector.lanes.tolist()


def maximum(left: Vector, right: Vector | float) -> Vector:
    return left.combined(lambda one, other: one if one > other else other, right)


def at_least(left: Vector, right: Vector | float) -> Vector:
    """1 in each lane where `left` is at least `right`, and else 0."""
    return left.combined(operator.ge, right)


def square_root(vector: Vector) -> Vector:
    return Vector(map(math.sqrt, vector.lanes))


def total(vector: Vector) -> float:
    """The sum of the lanes, found by adding the upper half to the lower until one is left."""
    lanes = vector.lanes
    while half := len(lanes) // 2:
        lanes = array("f", map(operator.add, lanes[:half], lanes[half:]))
    return lanes[0]
