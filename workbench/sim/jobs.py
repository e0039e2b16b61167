"""What threads and workers are given to do, and the fingerprints that identify it."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from workbench.engine.model.records import to_bytes
from workbench.engine.plugins.custom import CustomRule, in_use
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.sim.provenance import game_digest, rules_digest
from workbench.sim.simulation import Simulation, WorkerBuffers

T = TypeVar("T")

RELEASE = "release"  # the part of an identity without which the others cannot be compared

_GAMES_AT_ONCE = 1024


class Job(ABC, Generic[T]):
    """Games to play in each of `simulations`. The result must not depend on their chunks."""

    @property
    @abstractmethod
    def simulations(self) -> Sequence[Simulation]: ...

    @abstractmethod
    def play(self, buffers: WorkerBuffers, games: range) -> T:
        """Play the games with these numbers."""

    @abstractmethod
    def join(self, parts: Iterable[T]) -> T:
        """The results of consecutive games as one."""

    @abstractmethod
    def readings(self) -> tuple[object, ...]:
        """What it reads from each game, in a form that `fingerprint` takes."""

    def work(self, buffers: WorkerBuffers, games: range) -> T:
        """Like `play`, a few games at a time. With no games it still compiles what it needs."""
        starts = range(0, len(games) or 1, _GAMES_AT_ONCE)
        slices = (games[start : start + _GAMES_AT_ONCE] for start in starts)
        return self.join(self.play(buffers, some) for some in slices)

    def custom_rules(self) -> list[CustomRule]:
        states = (simulation.setup.empty_state() for simulation in self.simulations)
        return [each for state in states for each in in_use(state).values()]

    def identity(self) -> dict[str, str]:
        """A digest of each thing on which the results depend."""
        traits = [_digests_of(simulation) for simulation in self.simulations]
        digests = {name: _combined_digest([each[name] for each in traits]) for name in traits[0]}
        return digests | {"measures": fingerprint(self.readings()), RELEASE: _release()}


def _digests_of(simulation: Simulation) -> dict[str, str]:
    setup, position = simulation.setup, simulation.origin.position
    settings = {
        "game": setup.game.name,
        "players": setup.names,
        "rules": _sorted_items(setup.switches),
        "deck": tuple(
            (c.name, c.kind, c.count, c.text, _sorted_items(c.values)) for c in setup.cards
        ),
        "bots": (simulation.lineup.names, simulation.lineup.specs),
        "seed": simulation.seed,
        "position": position and (to_bytes(position.state), simulation.origin.knowing),
        "inference": simulation.origin.weights and simulation.origin.weights.digest,
        "cards given": repr(simulation.intervention),
    }
    # The undealt state shows how the cards' text and the switches were read.
    undealt = fingerprint(to_bytes(setup.undealt_state()), [e.stalled for e in setup.game.endings])
    return {name: fingerprint(value) for name, value in settings.items()} | {
        "rules in Python": rules_digest(setup),
        "code": _combined_digest([game_digest(setup), undealt]),
    }


def _combined_digest(digests: list[str]) -> str:
    return next((digest for digest in digests if not is_known(digest)), fingerprint(digests))


@cache
def _release() -> str:
    """A fingerprint of Python's version and of our whole package, so that no part is forgotten."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return fingerprint(sys.version_info[:2], [file.read_text("utf-8") for file in files])


def _sorted_items(value: object) -> object:
    if isinstance(value, Mapping):
        return tuple((name, _sorted_items(value[name])) for name in sorted(value))
    return value
