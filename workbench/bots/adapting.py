"""Bots that adapt to each variant of an experiment, starting from the baseline's bot."""

import dataclasses
from dataclasses import dataclass

from workbench.bots.base import Bot
from workbench.bots.learning.bot import LearnedBot
from workbench.bots.learning.on_demand import FEWEST_DECISIONS, BotToLearn, UntrainedBot
from workbench.bots.search.learned import LearnedSearch
from workbench.engine.backend.primitives import mix
from workbench.engine.model.setup import Setup

ADAPTATIONS = 5  # for each variant, so that their spread shows the luck of training

_SHARE = 10  # each takes one part in so many of the first training's decisions


@dataclass(frozen=True)
class BotToAdapt(UntrainedBot):
    """`parent`, as it plays `baseline`, trained further for each set-up that it is given."""

    parent: LearnedBot | BotToLearn
    baseline: Setup
    name: str
    number: int = 0  # among the `ADAPTATIONS`

    def check_game(self, setup: Setup) -> None:
        self.parent.check_game(setup)

    def trained(self, setup: Setup, threads: int | None = None) -> LearnedBot:
        start = self.parent.trained(self.baseline, threads)
        decisions = max(FEWEST_DECISIONS, start.header.checkpoints[-1].decisions // _SHARE)
        label = f"Adapting to a variant, {self.number + 1} of {ADAPTATIONS}"
        seed = mix(start.header.seed, -2 - self.number)
        return BotToLearn(decisions, seed, start, self.name, label).trained(setup, threads)


def adapting(bot: Bot, baseline: Setup) -> Bot:
    """The same bot, made to adapt to variants of `baseline` if it is one that learns."""
    if isinstance(bot, LearnedSearch):
        return LearnedSearch(adapting(bot.guide, baseline), bot.budget)
    if isinstance(bot, LearnedBot | BotToLearn):
        return BotToAdapt(bot, baseline, bot.name)
    return bot


def is_adapting(bot: object) -> bool:
    return isinstance(bot.guide if isinstance(bot, LearnedSearch) else bot, BotToAdapt)


def adaptation(bot: Bot, number: int) -> Bot:
    """One of the `ADAPTATIONS` of an adapting bot."""
    if isinstance(bot, LearnedSearch):
        return LearnedSearch(adaptation(bot.guide, number), bot.budget)
    return dataclasses.replace(bot, number=number) if isinstance(bot, BotToAdapt) else bot
