"""Asking Optuna which settings to try next."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from workbench.lab.tuning.settings import Point
from workbench.lab.tuning.space import SearchSpace

_ATTEMPTS = 8  # a sampler may well propose what has been tried


def propose(
    space: SearchSpace, losses: Mapping[Point, float], seed: int, *, at_random: bool
) -> Point:
    """A point that is not among `losses`, and is like those with the lowest. One must be left.

    A point's loss changes as it gets more games, so the study is made anew for each proposal.
    """
    import optuna  # it takes a second to import

    axes: dict[str, Any] = {
        str(axis): optuna.distributions.IntDistribution(0, size - 1)
        if ordered
        else optuna.distributions.CategoricalDistribution(range(size))
        for axis, (size, ordered) in enumerate(zip(space.sizes, space.ordered, strict=True))
    }
    trials = [
        optuna.trial.create_trial(
            params=dict(zip(axes, point, strict=True)), distributions=axes, value=loss
        )
        for point, loss in losses.items()
    ]
    samplers = [
        *([] if at_random else [optuna.samplers.TPESampler(n_startup_trials=0, seed=seed)]),
        optuna.samplers.RandomSampler(seed),
    ]
    with _quiet(optuna.logging):
        study = optuna.create_study()
        study.add_trials(trials)
        for study.sampler, _ in itertools.product(samplers, range(_ATTEMPTS)):
            params = study.ask(axes).params
            if (point := tuple(params[axis] for axis in axes)) not in losses:
                return point
    return next(point for point in space.points() if point not in losses)


@contextlib.contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Optuna announces each study, and a designer may be using it with its messages on."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity(logging.ERROR)
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
