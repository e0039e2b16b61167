"""A bot that learns any game by playing it."""

from workbench.bots.learning.bot import LearnedBot

__all__ = ["LearnedBot"]
