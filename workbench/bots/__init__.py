"""The players of simulated games: `random`, `greedy`, `search`, and a designer's own functions."""

from workbench.bots.lineup import Bots, Lineup, listed_bots
from workbench.bots.roster import BOT_NAMES, BotSpec, GreedyBot, RandomBot, SearchBot, make_bot
from workbench.bots.view import View

__all__ = [
    "BOT_NAMES",
    "BotSpec",
    "Bots",
    "GreedyBot",
    "Lineup",
    "RandomBot",
    "SearchBot",
    "View",
    "listed_bots",
    "make_bot",
]
