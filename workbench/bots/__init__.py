"""The players of simulated games: `random`, `greedy`, `search`, and a designer's own functions."""

from workbench.bots.lineup import Bots, Lineup
from workbench.bots.roster import BOT_NAMES, BotSpec
from workbench.bots.view import View

__all__ = ["BOT_NAMES", "BotSpec", "Bots", "Lineup", "View"]
