"""Enumerating random choices by running the same code once for each way that they can go."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from workbench.engine.play.lazy_counters import Bag
from workbench.errors import WorkbenchError


class Uncountable(WorkbenchError):
    """The answer cannot be counted, and has to be sampled."""


class Branch:
    """One sequence of choices. With `rng` it is a random one; else iterating gives each in turn."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._rng = rng
        self._choices: list[int] = []
        self._option_counts: list[int] = []  # for each choice made so far in this run
        self._numerator = self._denominator = 1

    def draw(self, bag: Bag) -> tuple[int, Bag]:
        """One item of `bag`, and what is left. Equal items share a branch."""
        counts = Counter(bag)
        item = list(counts)[self.choose(list(counts.values()))]
        index = bag.index(item)
        return item, bag[:index] + bag[index + 1 :]

    def choose(self, weights: Sequence[int]) -> int:
        """An index, whose chance is in proportion to that entry of `weights`."""
        index = self._next(len(weights), weights)
        self._numerator *= weights[index]
        self._denominator *= sum(weights)
        return index

    def pick(self, bound: int) -> int:
        """One of the equally likely numbers below `bound`."""
        self._denominator *= bound
        return self._next(bound, None)

    def _next(self, options: int, weights: Sequence[int] | None) -> int:
        if options == 1:
            return 0
        depth = len(self._option_counts)
        if depth == len(self._choices):
            self._choices.append(self._rng.choices(range(options), weights)[0] if self._rng else 0)
        self._option_counts.append(options)
        return self._choices[depth]

    @property
    def chance(self) -> Fraction:
        """The chance of the choices made so far."""
        return Fraction(self._numerator, self._denominator)

    @property
    def breadth(self) -> int:
        """How many branches there would be if all were as likely as this one (Knuth's estimate)."""
        return self._denominator // self._numerator

    def __iter__(self) -> Iterator["Branch"]:
        """Itself, set up for each branch in turn."""
        choices = self._choices
        while True:
            yield self
            while choices and choices[-1] + 1 == self._option_counts[len(choices) - 1]:
                choices.pop()
            if not choices:
                return
            choices[-1] += 1
            self._option_counts, self._numerator, self._denominator = [], 1, 1


class OnlyBranch(Branch):
    """For a move that must not depend on chance: it refuses a choice that has several options."""

    def _next(self, options: int, weights: Sequence[int] | None) -> int:
        if options > 1:
            raise Uncountable("The move can go more than one way.")
        return 0
