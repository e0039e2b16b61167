"""Choosing values for the unknown things that rules read."""

import random
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Variable = tuple[str, int]  # a kind of unknown thing, such as "card" or "pick", and which one
Tried = defaultdict[Hashable, set[int]]

MOST_TRIALS = 600
_SPREADS = (1.5, 0, 3)  # of guesses that lie close together


class Guess(NamedTuple):
    """Variables of one `group`, such as the cards of a hand, play the same part in the rules.

    If it `combines`, the rules may treat some value specially only together with other guesses.
    """

    value: int
    values: Sequence[int]
    group: Hashable
    moment: int  # how much had been seen before it was made
    combines: bool


@dataclass
class Guesser:
    """Makes the guesses of one trial.

    It repeats those that are `kept`. For the rest it takes `preferred` values, and first of all
    those that no earlier trial has `tried`. With `near`, a share of the way through the values, its
    guesses lie within `spread` places of each other, which makes ties, sets and runs.
    """

    kept: Mapping[Variable, int] = field(default_factory=dict)
    preferred: Collection[int] = ()
    rng: random.Random = field(default_factory=lambda: random.Random(0))
    tried: Tried = field(default_factory=lambda: defaultdict(set))
    near: float | None = None
    spread: float = 0
    free_guesses: int = 0
    found_untried: bool = False

    def choose(self, variable: Variable, group: Hashable, values: Sequence[int]) -> int:
        if (value := self.kept.get(variable)) is not None and value in values:
            return value
        values = [value for value in values if value in self.preferred] or values
        untried = [value for value in values if value not in self.tried[group]]
        self.free_guesses += 1
        self.found_untried |= bool(untried)
        values = untried or values
        share, spread = (self.rng.random(), 0) if self.near is None else (self.near, self.spread)
        index = int(share * len(values) + spread * (2 * self.rng.random() - 1))
        value = values[min(max(index, 0), len(values) - 1)]
        self.tried[group].add(value)
        return value


@dataclass
class GuessSweep:
    """Guessers that between them try every value in every group, and then `patience` more.

    With `loosens`, all but the first keep only a random part of what is `kept`, or nothing.
    """

    patience: int
    kept: Mapping[Variable, int] = field(default_factory=dict)
    preferred: Collection[int] = ()
    loosens: bool = False

    def __iter__(self) -> Iterator[Guesser]:
        rng, tried, idle, most_guesses = random.Random(0), Tried(set), 0, 0
        for number in range(MOST_TRIALS):
            share = 2 * rng.random() - 1 if self.loosens and number else 1
            kept = {variable: n for variable, n in self.kept.items() if rng.random() < share}
            preferred = () if self.loosens and number % 3 == 2 else self.preferred
            near, spread = rng.random() if number % 2 else None, rng.choice(_SPREADS)
            guesser = Guesser(kept, preferred, rng, tried, near, spread)
            yield guesser
            idle = 0 if guesser.found_untried else idle + 1
            most_guesses = max(most_guesses, guesser.free_guesses)
            can_combine = most_guesses > 1 or (self.loosens and self.kept)
            if idle >= (self.patience if can_combine else 1):
                return


def values_of(guesses: Mapping[Variable, Guess]) -> dict[Variable, int]:
    return {variable: guess.value for variable, guess in guesses.items()}
