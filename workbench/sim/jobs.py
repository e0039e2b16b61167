"""What threads and workers are given to do, and what tells one such job from another."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from workbench.engine.model.records import to_bytes
from workbench.engine.plugins.custom import CustomRule, in_use
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.sim.arms import Arm
from workbench.sim.provenance import game_digest, rules_digest
from workbench.sim.runner import WorkerBuffers

T = TypeVar("T")

RELEASE = "release"  # the part of an identity without which the others cannot be compared

_PLAYING = ("bots", "engine", "games", "kit", "lab", "sim")
_SLICE = 1024


class Job(ABC, Generic[T]):
    """Games to play under each of `arms`. The result must not depend on how they are cut up."""

    @property
    @abstractmethod
    def arms(self) -> Sequence[Arm]: ...

    @abstractmethod
    def play(self, buffers: WorkerBuffers, games: range) -> T:
        """Play the games with these numbers."""

    @abstractmethod
    def join(self, parts: Iterable[T]) -> T:
        """The results of consecutive games as one."""

    @abstractmethod
    def asked(self) -> tuple[object, ...]:
        """What it notes of each game, in a form that `fingerprint` takes."""

    def work(self, buffers: WorkerBuffers, games: range) -> T:
        """Like `play`, a few games at a time. With no games it still readies every arm."""
        starts = range(0, len(games) or 1, _SLICE)
        return self.join(self.play(buffers, games[start : start + _SLICE]) for start in starts)

    def custom_rules(self) -> list[CustomRule]:
        return [each for arm in self.arms for each in in_use(arm.setup.empty_state()).values()]

    def identity(self) -> dict[str, str]:
        """A digest of each thing on which the results depend."""
        traits = [_traits(arm) for arm in self.arms]
        digests = {name: _joined([each[name] for each in traits]) for name in traits[0]}
        return digests | {"measures": fingerprint(self.asked()), RELEASE: _release()}


def _traits(arm: Arm) -> dict[str, str]:
    setup, position = arm.setup, arm.origin.position
    settings = {
        "game": setup.game.name,
        "players": setup.names,
        "rules": _plain(setup.switches),
        "deck": tuple((card.name, card.kind, card.count, card.text) for card in setup.cards),
        "bots": (arm.lineup.names, arm.lineup.specs),
        "seed": arm.seed,
        "position": position and (to_bytes(position.state), arm.origin.knowing),
        "cards given": repr(arm.intervention),
    }
    # The undealt state shows how the cards' text and the switches were read.
    undealt = fingerprint(to_bytes(setup.undealt_state()), [e.stalled for e in setup.game.endings])
    return {name: fingerprint(value) for name, value in settings.items()} | {
        "rules in Python": rules_digest(setup),
        "code": _joined([game_digest(setup), undealt]),
    }


def _joined(digests: list[str]) -> str:
    return next((digest for digest in digests if not is_known(digest)), fingerprint(digests))


@cache
def _release() -> str:
    """A fingerprint of Python's version, and of the packages of ours that play and count games."""
    package = Path(__file__).parents[1]
    files = sorted(file for name in _PLAYING for file in (package / name).rglob("*.py"))
    return fingerprint(sys.version_info[:2], [file.read_text("utf-8") for file in files])


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return tuple((name, _plain(value[name])) for name in sorted(value))
    return value
