"""All combinations of some settings' values, and how far each is from the present design."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from workbench.lab.tuning.settings import Point, Setting, is_number

_SPREAD = 12  # of a long range, so many values are looked at from one point


class SearchSpace:
    """The values of a setting that is `ordered` are numbers, in rising order."""

    def __init__(self, settings: Sequence[Setting]) -> None:
        self.sizes = [len(setting.values) for setting in settings]
        self.ordered = [all(map(is_number, setting.values)) for setting in settings]
        # Changing one more setting always counts for more than any distances.
        self._costs = [
            [0 if d == 0 else 1 + d / (len(settings) + 1) for d in _distances(setting)]
            for setting in settings
        ]
        self.start: Point = tuple(map(_nearest, self._costs, self.ordered))

    @property
    def size(self) -> int:
        return math.prod(self.sizes)

    def points(self) -> Iterator[Point]:
        return itertools.product(*map(range, self.sizes))

    def change(self, point: Point) -> float:
        """The number of settings changed, plus a fraction for how far."""
        return round(sum(costs[at] for costs, at in zip(self._costs, point, strict=True)), 9)

    def variations(self, point: Point) -> Iterator[Point]:
        """Points that differ in one setting."""
        for axis, (size, at) in enumerate(zip(self.sizes, point, strict=True)):
            spread = np.linspace(0, size - 1, _SPREAD).round().astype(int).tolist()
            near = (at + side * 2**n for n in range(size.bit_length()) for side in (-1, 1))
            places = {*spread, *near, self.start[axis]} if self.ordered[axis] else range(size)
            yield from (moved(point, axis, place) for place in sorted(places) if 0 <= place < size)

    def simpler(self, point: Point) -> list[Point]:
        """The points with one setting put back, and then those with one a step nearer to that."""
        pairs = list(enumerate(zip(point, self.start, strict=True)))
        back = [moved(point, axis, start) for axis, (_, start) in pairs]
        nearer = [
            moved(point, axis, at + (1 if at < start else -1))
            for axis, (at, start) in pairs
            if self.ordered[axis] and at != start
        ]
        return [each for each in (*back, *nearer) if self.change(each) < self.change(point)]


def moved(point: Point, axis: int, place: int) -> Point:
    return (*point[:axis], place, *point[axis + 1 :])


def _distances(setting: Setting) -> list[float]:
    """From the present value to each, between 0 and 1."""
    values: Sequence[Any] = setting.values
    numbers = [value for value in values if is_number(value) and is_number(setting.present)]
    furthest = max((abs(number - setting.present) for number in numbers), default=0) or 1
    return [
        abs(value - setting.present) / furthest
        if numbers and is_number(value)
        else float(value != setting.present)
        for value in values
    ]


def _nearest(costs: Sequence[float], ordered: bool) -> int:
    """The place of the present value, or the nearest. Without either, the middle of a range."""
    places = [place for place, cost in enumerate(costs) if cost == min(costs)]
    return places[(len(places) - 1) // 2 if ordered else 0]
