"""Fitting the network, so that it prefers each true deal to those that differ by one swap."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from workbench.inference.blas import one_blas_thread
from workbench.inference.network import BeliefNetwork, Floats, Inputs
from workbench.inference.self_play import Examples
from workbench.inference.slots import Slots

_BATCH = 128
_PASSES, _FEWEST_STEPS = 3, 300
_RATE, _DECAY = 0.012, 0.1
_MOMENTUM, _SMOOTHING = 0.9, 0.99  # Adam's
_HELD_OUT_ONE_IN = 10
_SIGNS = np.array([-1, -1, 1, 1], np.float32)  # a swap empties two slots, and fills two


def step_count(examples: Examples) -> int:
    return max(_FEWEST_STEPS, _PASSES * len(examples.seeds) // _BATCH)


@one_blas_thread()
def fit(
    examples: Examples, inputs: Inputs, slots: Slots, advance: Callable[[], None]
) -> BeliefNetwork:
    """Train by Adam with weight decay. `advance` is called after each of `step_count` steps."""
    rng, values = np.random.default_rng(0), examples.features[:, inputs.columns].astype(np.float32)

    def inputs_at(rows: NDArray[np.intp]) -> tuple[Floats, Floats]:
        return inputs.split(values[rows].toarray())

    is_held_out = examples.seeds % _HELD_OUT_ONE_IN == 0
    shared = len(slots.names) - inputs.seats * slots.per_seat
    network = BeliefNetwork.untrained(*inputs_at(np.arange(1)), slots.per_seat, shared, rng)
    means, squares = ([np.zeros_like(each) for each in network] for _ in range(2))
    steps, batches = step_count(examples), _batches(np.flatnonzero(~is_held_out), rng)
    for step, rows in enumerate(itertools.islice(batches, steps), start=1):
        own, table = inputs_at(rows)
        outputs, units = network.forward(own, table)
        gradient = network.gradient(own, table, units, _slopes(outputs, examples.swaps[rows]))
        rate = _RATE * (1 - step / (steps + 1))
        unbiased = rate * (1 - _SMOOTHING**step) ** 0.5 / (1 - _MOMENTUM**step)
        for value, slope, mean, square in zip(network, gradient, means, squares, strict=True):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SMOOTHING) * (slope * slope - square)
            value -= unbiased * mean / (np.sqrt(square) + 1e-3) + rate * _DECAY * value
        advance()
    held_out = np.array_split(np.flatnonzero(is_held_out), _HELD_OUT_ONE_IN)
    gains = [
        _gains(network.forward(*inputs_at(rows))[0], examples.swaps[rows])
        for rows in held_out
        if len(rows)
    ]
    trust = _trust(np.concatenate(gains)) if gains else 0
    return network._replace(to_seat=network.to_seat * trust, to_shared=network.to_shared * trust)


def _batches(rows: NDArray[np.intp], rng: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    while True:
        yield from np.array_split(rng.permutation(rows), max(1, len(rows) // _BATCH))


def _flat(outputs: Floats, swaps: NDArray[np.int32]) -> NDArray[np.intp]:
    return swaps + np.arange(0, outputs.size, outputs.shape[1])[:, None, None]


def _gains(outputs: Floats, swaps: NDArray[np.int32]) -> Floats:
    """The log odds of each swapped deal against the true one."""
    return outputs.take(_flat(outputs, swaps)) @ _SIGNS


def _slopes(outputs: Floats, swaps: NDArray[np.int32]) -> Floats:
    """How the log loss of picking the true deals grows with each output."""
    shares = special.expit(_gains(outputs, swaps))[:, :, None] * _SIGNS
    sums = np.bincount(_flat(outputs, swaps).ravel(), shares.ravel(), outputs.size)
    return sums.reshape(outputs.shape).astype(np.float32)


def _trust(gains: Floats) -> float:
    """The factor on the outputs that suits games which were not learned from.

    It is near 0 where the network has learned only the luck of a few games.
    """
    gains = gains[gains != 0].astype(np.float64)
    best = optimize.minimize_scalar(lambda x: np.logaddexp(0, x * gains).sum(), bounds=(0, 1.25))
    return float(best.x)
