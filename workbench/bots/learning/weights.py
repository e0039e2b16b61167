"""The weights: a vector for each feature that training has met, found by the feature's key.

A feature that was never met has no row, and counts for nothing.
"""

from enum import auto
from typing import Annotated, Any

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.vectors import (
    StoredVector,
    Vector,
    at_least,
    filled,
    load,
    maximum,
    store,
)
from workbench.engine.model.records import Enum, Medium, Record, Small

KEYS = 2**16  # of one layer; so many that few features share one
MAX_ROWS = 2**14
NO_ROW = 0  # it stays zero

_MAX_NEW_ROWS = 256  # that one gradient asks for
_LEAK = 0.1


class Layer(Enum):
    """The uses of a feature, each with a row of its own."""

    MOVE = auto()
    POSITION = auto()
    TARGET = auto()
    CRITIC = auto()


SLOTS = len(Layer) * KEYS


class Weights(Record):
    """A slot is a layer and a key. `row_of` and `slot_of` lead from slots to rows and back."""

    rows: Annotated[list[StoredVector], MAX_ROWS]
    count: int  # of the rows in use, without NO_ROW
    row_of: Annotated[list[Small], SLOTS]
    slot_of: Annotated[list[Medium], MAX_ROWS]


class Gradient(Record):
    """The way in which each row should move, and the slots that were wanted but have no row."""

    rows: Annotated[list[StoredVector], MAX_ROWS]
    wanted_count: int
    wanted: Annotated[list[Medium], _MAX_NEW_ROWS]


@rule
def _slot(layer: int, key: int) -> int:
    return layer * KEYS + (key & KEYS - 1)


@rule
def row_number(weights: Weights, layer: int, key: int) -> int:
    # The masks change no number, and spare compiled code its bounds checks.
    return weights.row_of[_slot(layer, key) & SLOTS - 1] & MAX_ROWS - 1


@rule
def row(weights: Weights, layer: int, key: int) -> Vector:
    return load(weights.rows[row_number(weights, layer, key)])


@rule
def summed(weights: Weights, layer: int, features: Any, start: int, end: int) -> Vector:
    """The rows of a run of `features`, each times its scale, added up."""
    result = filled(0.0)
    for index in range(start, end):
        feature = features.items[index & len(features.items) - 1]
        result += row(weights, layer, feature.key) * feature.scale
    return result


@rule
def add_to_row(gradient: Gradient, weights: Weights, layer: int, key: int, change: Vector) -> None:
    number = row_number(weights, layer, key)
    if number != NO_ROW:
        store(gradient.rows[number], load(gradient.rows[number]) + change)
    elif gradient.wanted_count < _MAX_NEW_ROWS:
        gradient.wanted[gradient.wanted_count] = _slot(layer, key)
        gradient.wanted_count += 1


@rule
def add_to_rows(
    gradient: Gradient,
    weights: Weights,
    layer: int,
    features: Any,
    start: int,
    end: int,
    change: Vector,
) -> None:
    """Pass the gradient `change` of a `summed` run back to its rows."""
    for index in range(start, end):
        feature = features.items[index & len(features.items) - 1]
        add_to_row(gradient, weights, layer, feature.key, change * feature.scale)


@rule
def activation(inputs: Vector) -> Vector:
    """The leaky rectifier."""
    return maximum(inputs, inputs * _LEAK)


@rule
def activation_slope(inputs: Vector) -> Vector:
    return at_least(inputs, 0.0) * (1 - _LEAK) + _LEAK


@rule
def exponential(power: float) -> float:
    """Nearly e to a `power` of at most 0. Unlike `math.exp`, it is the same on every machine."""
    result = max(0.0, 1 + power / 256)
    for _ in range(8):
        result *= result
    return result
