"""The players of simulated games: `random`, `greedy`, `learned`, `search`, and a designer's own."""

from workbench.bots.basic import GreedyBot, RandomBot
from workbench.bots.learning import LearnedBot
from workbench.bots.lineup import Bots, Lineup, listed_bots
from workbench.bots.search import LookaheadBot, Search, SearchBot
from workbench.bots.specs import BOT_NAMES, BotSpec, make_bot
from workbench.bots.view import View

__all__ = [
    "BOT_NAMES",
    "BotSpec",
    "Bots",
    "GreedyBot",
    "LearnedBot",
    "Lineup",
    "LookaheadBot",
    "RandomBot",
    "Search",
    "SearchBot",
    "View",
    "listed_bots",
    "make_bot",
]
