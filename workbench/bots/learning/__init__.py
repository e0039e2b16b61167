"""A bot that learns any game by playing it."""

from workbench.bots.learning.bot import LearnedBot
from workbench.bots.learning.on_demand import BotToLearn

__all__ = ["BotToLearn", "LearnedBot"]
