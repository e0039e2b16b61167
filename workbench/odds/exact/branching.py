"""Choices by chance, made so that running the same code again takes the next way through."""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction

from workbench.errors import WorkbenchError


class Uncountable(WorkbenchError):
    """The answer cannot be counted, and has to be sampled."""


class Branch:
    """One way through. With `rng` it takes a random way; else the first that is not yet taken."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._rng = rng
        self._script: list[int] = []
        self._widths: list[int] = []
        self._numerator = self._denominator = 1

    def choose(self, weights: Sequence[int]) -> int:
        """An index into `weights`."""
        if len(weights) == 1:
            return 0
        depth = len(self._widths)
        if depth == len(self._script):
            drawn = self._rng.choices(range(len(weights)), weights)[0] if self._rng else 0
            self._script.append(drawn)
        self._widths.append(len(weights))
        self._numerator *= weights[self._script[depth]]
        self._denominator *= sum(weights)
        return self._script[depth]

    @property
    def chance(self) -> Fraction:
        """The chance of the choices made so far."""
        return Fraction(self._numerator, self._denominator)

    @property
    def breadth(self) -> int:
        """How many ways there would be if all were as likely as this one (Knuth's estimate)."""
        return self._denominator // self._numerator

    def __iter__(self) -> Iterator["Branch"]:
        """Itself, set up for each way in turn."""
        while True:
            yield self
            while self._script and self._script[-1] + 1 == self._widths[len(self._script) - 1]:
                self._script.pop()
            if not self._script:
                return
            self._script[-1] += 1
            self._widths, self._numerator, self._denominator = [], 1, 1
