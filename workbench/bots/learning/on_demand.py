"""A bot that is trained when it is first needed, and the cache that spares a second training."""

from __future__ import annotations

import contextlib
import threading
import warnings
from abc import abstractmethod
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from workbench.bots.base import Bot
from workbench.bots.learning.bot import SUFFIX, LearnedBot, deck_digest, switches_digest
from workbench.bots.learning.file_format import MOST_DECISIONS
from workbench.bots.learning.plan import feature_plan
from workbench.engine.backend.compiling import plain_reason
from workbench.engine.backend.game_hooks import hooks_of
from workbench.engine.backend.hooks import Hook
from workbench.engine.model.records import to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.play.position import Position
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.errors import WorkbenchError
from workbench.names import number_between
from workbench.tasks.executor import POLL_SECONDS, thread_count
from workbench.tasks.progress import Progress

if TYPE_CHECKING:
    from workbench.bots.learning.training import Training

DEFAULT_DECISIONS = 10_000_000
FEWEST_DECISIONS = 100

_MOST_PLAIN_DECISIONS = 100_000
_MOST_REMEMBERED = 32

_training_lock = threading.Lock()  # one training keeps all cores busy
_remembered = OrderedDict[str, LearnedBot]()
_interrupted: dict[str, Training] = {}  # at most one
_unknown_digests = WeakKeyDictionary[Setup, str]()


def checked_decisions(decisions: object = None) -> int:
    """The amount of training that a user asked for, or the usual one."""
    if decisions is None:
        return DEFAULT_DECISIONS
    return number_between("The decisions of training", decisions, FEWEST_DECISIONS, MOST_DECISIONS)


class WeakBotWarning(UserWarning):
    """A bot did worse than `greedy` after its training."""


class UntrainedBot(Bot):
    """Stands in for a learned bot until that is needed."""

    @property
    def is_quick(self) -> bool:
        return True

    def is_trained(self, setup: Setup) -> bool:
        return False

    @abstractmethod
    def trained(self, setup: Setup, threads: int | None = None) -> LearnedBot: ...

    def choose(self, position: Position) -> int:
        return self.trained(position.setup).choose(position)

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        raise AssertionError("a line-up trains its bots first, and so keeps their weights alive")


@dataclass(frozen=True)
class BotToLearn(UntrainedBot):
    """Learns each set-up that it is asked to play, from nothing or from `start`."""

    decisions: int
    seed: int = 0
    start: LearnedBot | None = None
    name: str = "learned"
    label: str = ""  # for the progress bar

    def is_trained(self, setup: Setup) -> bool:
        return self._digest(setup) in _remembered

    def trained(self, setup: Setup, threads: int | None = None) -> LearnedBot:
        if self.start:
            self.start.check_game(setup)
        digest = self._digest(setup)
        bot = _remembered.get(digest) or self._fetch(setup, digest, threads)
        return LearnedBot(bot.header, bot.rows, self.name) if self.name != bot.name else bot

    def _digest(self, setup: Setup) -> str:
        start = self.start.rows if self.start else b""
        return fingerprint(_setup_digest(setup), self.decisions, self.seed, start)

    def _fetch(self, setup: Setup, digest: str, threads: int | None) -> LearnedBot:
        label = self.label or f"Learning {setup.game.title}"
        is_lasting = setup not in _unknown_digests
        with _turn_to_train(label):
            bot = _remembered.get(digest) or (_read_cached(digest) if is_lasting else None)
            if not bot:
                bot = self._train(setup, digest, label, threads)
                if is_lasting:
                    _write_cached(digest, bot)
            _remembered[digest] = bot
            while len(_remembered) > _MOST_REMEMBERED:
                _remembered.popitem(last=False)
        return bot

    def _train(self, setup: Setup, digest: str, label: str, threads: int | None) -> LearnedBot:
        from workbench.bots.learning.training import Training  # a page starts sooner without it

        if plain_reason() and self.decisions > _MOST_PLAIN_DECISIONS:
            raise WorkbenchError(
                f"{plain_reason()}, so learning would take days. Use a bot that was saved"
                f" elsewhere, or learn from at most {_MOST_PLAIN_DECISIONS:,} decisions."
            )
        training = _interrupted.get(digest)
        if not training or training.has_failed:
            training = Training(setup, self.decisions, self.seed, self.start)
        _interrupted.clear()
        _interrupted[digest] = training
        bot = training.run(label, thread_count(threads))
        _interrupted.clear()
        if bot.is_weaker:
            message = f"The bot that learned {setup.game.title} is weaker than greedy."
            warnings.warn(f"{message} Train it for longer.", WeakBotWarning, stacklevel=1)
        return bot


@contextlib.contextmanager
def _turn_to_train(label: str) -> Iterator[None]:
    with Progress(f"{label} (waiting)") as progress:
        while not _training_lock.acquire(timeout=POLL_SECONDS):
            progress.advance()
    try:
        yield
    finally:
        _training_lock.release()


def _setup_digest(setup: Setup) -> str:
    """Of all that training reads. The players' names and the cards' looks are no part of it."""
    hooks = hooks_of(setup).values()
    code = [fingerprint(h.functions) if h.is_designers else _fixed_digest(h) for h in hooks]
    if not all(map(is_known, code)):  # a change could not be noticed, so trust only this set-up
        return _unknown_digests.setdefault(setup, fingerprint(code))
    data = to_bytes(setup.undealt_state()), to_bytes(feature_plan(setup))
    told = setup.game.name, switches_digest(setup), deck_digest(setup)  # in the bot's header
    return fingerprint(told, code, data, _learner_digest())


@cache
def _fixed_digest(hook: Hook) -> str:
    return fingerprint(hook.functions)


@cache
def _learner_digest() -> str:
    return fingerprint([file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))])


@contextlib.contextmanager
def _cached_file(digest: str) -> Iterator[Path]:
    from workbench.engine.backend.code_cache import cache_entry  # a page in a browser has no cache

    with cache_entry(digest) as beside:
        yield beside.with_name(f"learned{SUFFIX}")


def _read_cached(digest: str) -> LearnedBot | None:
    with contextlib.suppress(OSError, WorkbenchError), _cached_file(digest) as file:
        return LearnedBot.from_bytes(file.read_bytes())
    return None


def _write_cached(digest: str, bot: LearnedBot) -> None:
    with contextlib.suppress(OSError), _cached_file(digest) as file:
        file.write_bytes(bot.to_bytes())
