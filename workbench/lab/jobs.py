"""What threads and workers are given to do, and what tells one such job from another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import FunctionType
from typing import Generic, TypeVar

from workbench.bots import roster, search
from workbench.engine import machine
from workbench.engine.custom import CustomRule, in_use
from workbench.engine.fingerprint import fingerprint
from workbench.engine.records import to_bytes
from workbench.lab import playing
from workbench.lab.arms import Arm
from workbench.odds.batches import Desk

T = TypeVar("T")

_SLICE = 1024


class Job(ABC, Generic[T]):
    """Games to play under each of `arms`. The result must not depend on how they are cut up."""

    @property
    @abstractmethod
    def arms(self) -> Sequence[Arm]: ...

    @abstractmethod
    def play(self, desk: Desk, games: range) -> T:
        """Play the games with these numbers."""

    @abstractmethod
    def join(self, parts: Iterable[T]) -> T:
        """The results of consecutive games as one."""

    @abstractmethod
    def asked(self) -> tuple[object, ...]:
        """What it notes of each game, in a form that `fingerprint` takes."""

    def work(self, desk: Desk, games: range) -> T:
        """Like `play`, a few games at a time. With no games it still readies every arm."""
        starts = range(0, len(games) or 1, _SLICE)
        return self.join(self.play(desk, games[start : start + _SLICE]) for start in starts)

    def custom_rules(self) -> list[CustomRule]:
        return [each for arm in self.arms for each in in_use(arm.setup.empty_state()).values()]

    def identity(self) -> dict[str, str]:
        """A digest of each thing on which the results depend."""
        traits = [_traits(arm) for arm in self.arms]
        digests = {name: fingerprint(*(each[name] for each in traits)) for name in traits[0]}
        return digests | {"measures": fingerprint(self.asked())}


def _traits(arm: Arm) -> dict[str, object]:
    setup, position = arm.setup, arm.origin.position
    game = setup.game
    engine = (each for module in (machine, roster, search) for each in vars(module).values())
    return {
        "game": game.name,
        "players": setup.names,
        "rules": _plain(setup.switches),
        "deck": tuple((card.name, card.kind, card.count, card.text) for card in setup.cards),
        "bots": (arm.lineup.names, arm.lineup.specs),
        "seed": arm.seed,
        "position": position and (to_bytes(position.state), arm.origin.knowing),
        "cards given": repr(arm.intervention),
        "rules in Python": tuple(each.digest() for each in in_use(setup.empty_state()).values()),
        "code": (
            tuple(vars(game.program).values()),
            tuple(measure.function for measure in game.measures),
            tuple(each for each in engine if isinstance(each, FunctionType)),
            playing.play.interpreted,
            to_bytes(setup.boxed_state()),  # how the cards' text and the switches were read
        ),
    }


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return tuple((name, _plain(value[name])) for name in sorted(value))
    return value
