"""A bot that is trained when it is first needed, and the cache that spares a second training."""

import contextlib
import threading
import warnings
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from workbench.bots.base import Bot
from workbench.bots.learning.bot import SUFFIX, LearnedBot
from workbench.bots.learning.plan import feature_plan
from workbench.bots.learning.training import Training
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

DEFAULT_DECISIONS = 30_000_000

_FEWEST, _MOST = 100, 10**10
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
    return number_between("The decisions of training", decisions, _FEWEST, _MOST)


class WeakBotWarning(UserWarning):
    """A bot did worse than `greedy` after its training."""


@dataclass(frozen=True)
class BotToLearn(Bot):
    """Learns each set-up that it is asked to play, from nothing or from `start`."""

    decisions: int
    seed: int = 0
    start: "LearnedBot | None" = None
    name: str = "learned"
    threads: int | None = field(default=None, compare=False)
    label: str = field(default="", compare=False)  # for the progress bar

    @property
    def is_quick(self) -> bool:
        return True

    def trained(self, setup: Setup) -> LearnedBot:
        if self.start:
            self.start.check_game(setup)
        digest = fingerprint(_setup_digest(setup), self.decisions, self.seed, self.start)
        bot = _remembered.get(digest) or self._fetch(setup, digest)
        return LearnedBot(bot.header, bot.rows, self.name) if self.name != bot.name else bot

    def _fetch(self, setup: Setup, digest: str) -> LearnedBot:
        label = self.label or f"Learning {setup.game.title}"
        is_lasting = setup not in _unknown_digests
        with _turn_to_train(label):
            bot = _remembered.get(digest) or (_read_cached(digest) if is_lasting else None)
            if not bot:
                bot = self._train(setup, digest, label)
                if is_lasting:
                    _write_cached(digest, bot)
            _remembered[digest] = bot
            while len(_remembered) > _MOST_REMEMBERED:
                _remembered.popitem(last=False)
        return bot

    def _train(self, setup: Setup, digest: str, label: str) -> LearnedBot:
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
        bot = training.run(label, thread_count(self.threads))
        _interrupted.clear()
        if bot.is_weaker:
            message = f"The bot that learned {setup.game.title} is weaker than greedy."
            warnings.warn(f"{message} Train it for longer.", WeakBotWarning, stacklevel=1)
        return bot

    def choose(self, position: Position) -> int:
        return self.trained(position.setup).choose(position)

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        self.trained(setup).install(setup, state, seat)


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
    return fingerprint(setup.game.name, code, data, _learner_digest())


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
