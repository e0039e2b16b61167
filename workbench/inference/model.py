"""What has been learned of how some bots give their secrets away, and the cache that keeps it."""

import contextlib
import dataclasses
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.bots import Lineup
from workbench.engine.backend.code_cache import cache_entry
from workbench.engine.backend.compiling import plain_reason
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import write_atomically
from workbench.inference import budget, fitting
from workbench.inference.blas import one_blas_thread
from workbench.inference.features import FeatureLayout
from workbench.inference.network import BeliefNetwork, Inputs
from workbench.inference.ranges import Ranges
from workbench.inference.self_play import Examples, SelfPlay
from workbench.inference.slots import Slots
from workbench.sim.runner import Batch
from workbench.sim.simulation import Origin, Simulation
from workbench.tasks.progress import Progress

_SEED = 2**62  # far from those that people choose, so that their games are not among these
_QUICK_PILOT, _SLOW_PILOT = 64, 8
_LARGEST_LOG, _LOG_STEPS = 12, 256
_FILE = "inference.npz"
_MOST_IN_MEMORY = 8

_in_memory: dict[str, "BeliefModel"] = {}


@dataclass(frozen=True)
class BeliefModel:
    games: int  # that it was learned from
    features: FeatureLayout
    inputs: Inputs
    network: BeliefNetwork
    ranges: Ranges

    @one_blas_thread()
    def log_weights(self, observations: NDArray[np.int16]) -> NDArray[np.float64]:
        """The logarithm of each slot's weight, with a row for each of `observations`."""
        values = self.features.encode(observations).toarray()[:, self.inputs.columns]
        outputs, _ = self.network.forward(*self.inputs.split(values.astype(np.float64)))
        # Rounded, because the last digits depend on how many rows are multiplied at once.
        steps = np.round(outputs.clip(-_LARGEST_LOG, _LARGEST_LOG) * _LOG_STEPS)
        return np.asarray(steps / _LOG_STEPS, np.float64)


def model_of(lineup: Lineup, threads: int | None = None) -> BeliefModel:
    """The model for these bots and their set-up. It is learned unless a cache has it."""
    job = SelfPlay(Simulation(Origin(lineup.setup), lineup, _SEED))
    identity = job.identity()
    if not all(map(is_known, identity.values())):
        return _learn(job, threads)
    digest = fingerprint(identity, bool(plain_reason()), budget.POSITIONS)
    model = _in_memory.pop(digest, None) or _read(digest, job)
    if model is None:
        model = _learn(job, threads)
        _write(digest, model)
    _in_memory[digest] = model
    for oldest in list(_in_memory)[:-_MOST_IN_MEMORY]:
        _in_memory.pop(oldest, None)
    return model


def _learn(job: SelfPlay, threads: int | None) -> BeliefModel:
    lineup, features = job.simulation.lineup, job.features
    size = _QUICK_PILOT if job.simulation.is_quick else _SLOW_PILOT
    if budget.searches(lineup):  # even a pilot may take too long, so the refusal comes first
        quick = SelfPlay(Simulation(job.simulation.origin, Lineup(lineup.setup, "greedy"), _SEED))
        budget.game_count(lineup, _play(quick, size, threads).moves / size)
    pilot = _play(job, size, threads)
    games = budget.game_count(lineup, pilot.moves / size)
    each = min(budget.POSITIONS / games, budget.MOST_POSITIONS_A_GAME)
    examples = _play(job.keeping(each, pilot, size), games, threads)
    with Progress("Learning to read the table", fitting.step_count(examples), "steps") as progress:
        inputs = Inputs.of(examples.features, features.seats, features.per_seat)
        network = fitting.fit(examples, inputs, Slots.of(lineup.setup), lambda: progress.advance(1))
    return BeliefModel(games, features, inputs, network, Ranges.of(examples, features))


def _play(job: SelfPlay, games: int, threads: int | None) -> Examples:
    with Batch("Watching the bots play", games, unit="games", threads=threads) as batch:
        return job.join(batch.run(job.simulations, job.work, range(games)))


def _write(digest: str, model: BeliefModel) -> None:
    parts = dataclasses.asdict(model.inputs), model.network._asdict(), vars(model.ranges)
    arrays: dict[str, Any] = {
        f"{number}.{name}": value
        for number, part in enumerate(parts)
        for name, value in part.items()
    }
    np.savez_compressed(data := io.BytesIO(), games=model.games, **arrays)
    with contextlib.suppress(OSError, WorkbenchError), cache_entry(digest) as entry:
        write_atomically(_file_of(entry), data.getvalue())


def _read(digest: str, job: SelfPlay) -> BeliefModel | None:
    try:
        with cache_entry(digest) as entry, np.load(_file_of(entry)) as file:
            arrays = {name: each if each.ndim else each.item() for name, each in file.items()}
    except OSError:
        return None
    inputs, network, ranges = (
        {name[2:]: value for name, value in arrays.items() if name.startswith(f"{number}.")}
        for number in range(3)
    )
    parts = Inputs(**inputs), BeliefNetwork(**network), Ranges(**ranges)
    return BeliefModel(arrays["games"], job.features, *parts)


def _file_of(entry: Path) -> Path:
    return entry.with_name(_FILE)
