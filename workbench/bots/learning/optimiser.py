"""Adam (Kingma and Ba, 2015), for weights that gain a row for each feature as it turns up."""

from typing import Annotated

from workbench.bots.learning.hyperparameters import Hyperparameters
from workbench.bots.learning.weights import KEYS, MAX_ROWS, NO_ROW, Gradient, Weights
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.backend.primitives import mix
from workbench.engine.backend.vectors import WIDTH, StoredVector, filled, load, square_root, store
from workbench.engine.model.records import Record

WORKERS = 4  # whatever the number of threads, so that sums are taken in the same order

_TINY = 1e-15  # keeps the averages of idle rows from becoming denormal numbers, which are slow


class Optimiser(Record):
    gradients: Annotated[list[Gradient], WORKERS]
    means: Annotated[list[StoredVector], MAX_ROWS]
    squares: Annotated[list[StoredVector], MAX_ROWS]
    masses: Annotated[list[float], MAX_ROWS]  # what an average of ones would be by now
    seed: int


@rule
def _add_row(weights: Weights, slot: int, spread: float, seed: int) -> None:
    if weights.row_of[slot] == NO_ROW and weights.count < MAX_ROWS - 1:
        weights.count += 1
        weights.row_of[slot], weights.slot_of[weights.count] = weights.count, slot
        for lane in range(WIDTH):
            uniform = (mix(seed, slot * WIDTH + lane) >> 32) / 2**30 - 1
            weights.rows[weights.count].lanes[lane] = spread * uniform


@Kernel
def update(optimiser: Optimiser, weights: Weights, settings: Hyperparameters, pace: float) -> None:
    """Move the weights along the workers' gradients, at `pace` times the rates, and clear those."""
    for number in range(1, weights.count + 1):
        change = filled(_TINY)
        for worker in range(WORKERS):
            change += load(optimiser.gradients[worker].rows[number])
            store(optimiser.gradients[worker].rows[number], filled(0.0))
        mean = change + (load(optimiser.means[number]) - change) * settings.momentum
        square = load(optimiser.squares[number]) * settings.memory
        square += change * change * (1 - settings.memory)
        mass = optimiser.masses[number] * settings.memory + 1 - settings.memory
        store(optimiser.means[number], mean)
        store(optimiser.squares[number], square)
        optimiser.masses[number] = mass
        rate = pace * settings.rates[weights.slot_of[number] // KEYS]
        step = mean * rate / (square_root(square * (1 / mass)) + settings.epsilon)
        store(weights.rows[number], load(weights.rows[number]) + step)
    for worker in range(WORKERS):
        gradient = optimiser.gradients[worker]
        for index in range(gradient.wanted_count):
            slot = gradient.wanted[index]
            _add_row(weights, slot, settings.spreads[slot // KEYS], optimiser.seed)
        gradient.wanted_count = 0
