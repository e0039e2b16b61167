"""Trying every combination of the unknown things that a step reads, as far as that can be done."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from workbench.paper.guessing import Guess, Guesser, Variable, values_of
from workbench.paper.trials import StepTrial, first_difference

MOST_COMBINATIONS = 400

Guesses = Mapping[Variable, Guess]


class Coverage(NamedTuple):
    """No guesses could lead to other sights than the trials showed, among the first `sights`.

    It is infinite if all were tried. Otherwise the trials differed, or the search `gave_up`.
    """

    sights: float
    gave_up: bool


_COMPLETE = Coverage(math.inf, gave_up=False)


class _Branch(NamedTuple):
    """The trials that begin with the `kept` guesses, the last of them made at `moment`."""

    kept: dict[Variable, int]
    moment: int


def try_combinations(
    first: StepTrial, attempt: Callable[[Guesser], tuple[StepTrial | None, Guesses]]
) -> Coverage:
    """Search the tree of guesses, up to the first sight in which any two trials differ.

    `attempt` makes a trial, and gives its guesses even if they contradict the record.
    """
    coverage, tried, has_left_out = _COMPLETE, 0, False
    waiting = deque[_Branch]()
    kept, guesses = dict[Variable, int](), first.guesses
    while True:
        if (crowded := _crowded_moment(guesses)) < coverage.sights:
            coverage = Coverage(crowded, gave_up=True)
        waiting += _branches(kept, guesses)
        has_left_out |= any(branch.moment >= coverage.sights for branch in waiting)
        waiting = deque(branch for branch in waiting if branch.moment < coverage.sights)
        if not waiting:
            return coverage if has_left_out else _COMPLETE
        if (tried := tried + 1) > MOST_COMBINATIONS:
            return Coverage(min(branch.moment for branch in waiting), gave_up=True)
        kept = waiting.popleft().kept
        trial, guesses = attempt(Guesser(values_of(first.guesses) | kept))
        if trial and trial.sights != first.sights:
            known = first_difference([first, trial]) + 1
            coverage = Coverage(known, gave_up=False) if known <= coverage.sights else coverage


def _branches(kept: Mapping[Variable, int], guesses: Guesses) -> Iterator[_Branch]:
    """For each new guess, its other values, with the guesses before it as they were."""
    earlier = dict(kept)
    for variable, guess in guesses.items():
        if variable not in kept and guess.combines:
            others = (value for value in guess.values if value != guess.value)
            yield from (_Branch(earlier | {variable: value}, guess.moment) for value in others)
            earlier[variable] = guess.value


def _crowded_moment(guesses: Guesses) -> float:
    """The first moment with too many combinations. No sight between its guesses rules any out."""
    counts = defaultdict[int, int](lambda: 1)
    for guess in guesses.values():
        counts[guess.moment] *= len(guess.values) if guess.combines else 1
    return min((at for at, count in counts.items() if count > MOST_COMBINATIONS), default=math.inf)
