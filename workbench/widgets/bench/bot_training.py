"""Training the bench's bots in the background, since a click must not take a minute."""

from collections.abc import Callable
from functools import partial

from workbench.bots import Bots, Lineup
from workbench.engine.model.setup import Setup
from workbench.tasks.debouncing import Debouncer
from workbench.tasks.progress import send_progress_to

READY = "The bot has learned the game, and is ready to play."


class BotTrainer:
    """`tell` is given news of the training, and `fail` its error. Both are called on its thread."""

    def __init__(self, tell: Callable[[str], None], fail: Callable[[Exception], None]) -> None:
        self.debouncer, self._tell = Debouncer(0, fail), tell

    def prepare(self, setup: Setup, bots: Bots) -> bool:
        """Whether the bots can play at once. If not, they learn, in place of any that were."""
        lineup = Lineup(setup, bots)
        if lineup.is_trained:
            self.debouncer.cancel()
            return True
        self.debouncer.submit(partial(self._train, lineup))
        return False

    def _train(self, lineup: Lineup) -> None:
        with send_progress_to(lambda text: self._tell(text) if text else None):
            lineup.learn()
        self._tell(READY)
