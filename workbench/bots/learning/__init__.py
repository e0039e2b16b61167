"""A bot that learns any game by playing it."""

from workbench.bots.learning.bot import LearnedBot
from workbench.bots.learning.on_demand import UntrainedBot
from workbench.bots.learning.search import LearnedSearch

LEARNING_BOTS = LearnedBot, LearnedSearch, UntrainedBot

__all__ = ["LEARNING_BOTS", "LearnedBot"]
