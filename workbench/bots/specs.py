"""The ways to name a bot."""

import os
import re

from workbench.bots.base import Bot
from workbench.bots.basic import GreedyBot, RandomBot
from workbench.bots.function import BotFunction, FunctionBot
from workbench.bots.learning.bot import SUFFIX, LearnedBot
from workbench.bots.learning.on_demand import BotToLearn, UntrainedBot, checked_decisions
from workbench.bots.search import Search, SearchBot
from workbench.bots.search.learned import LearnedSearch
from workbench.errors import WorkbenchError
from workbench.names import unknown
from workbench.text import fold, listing, quote

BotSpec = str | os.PathLike[str] | BotFunction | Search | Bot

BOT_NAMES = ("random", "greedy", "learned", "search", "learned+search")
LEARNING_BOTS = LearnedBot, LearnedSearch, UntrainedBot

_GUIDED_SEARCH = re.compile(r"(?P<guide>[^+].*)\+ *search(?: *:(?P<budget>.+))?", re.IGNORECASE)


def make_bot(spec: object) -> Bot:
    """The bot for a name such as `search:2000`, a `.bot` file, a function, or a `Search`."""
    if isinstance(spec, Bot):
        return spec
    if isinstance(spec, os.PathLike):
        return LearnedBot.load(spec)
    if isinstance(spec, Search):
        return SearchBot(spec)
    if callable(spec):
        return FunctionBot(spec)
    if not isinstance(spec, str):
        raise WorkbenchError(
            f"A bot is {listing(BOT_NAMES, 'or')}, or a function of a view and the legal moves,"
            f" not {quote(spec)}."
        )
    if spec.strip().lower().endswith(SUFFIX):
        return LearnedBot.load(spec.strip())
    if guided := _GUIDED_SEARCH.fullmatch(spec.strip()):
        guide = make_bot(guided["guide"])
        if not isinstance(guide, LearnedBot | BotToLearn):
            raise WorkbenchError(f"Only a learned bot guides a search, so {quote(spec)} is no bot.")
        return LearnedSearch(guide, *filter(None, [guided["budget"]]))
    name, colon, budget = (part.strip() for part in fold(spec).partition(":"))
    if name not in BOT_NAMES:
        raise WorkbenchError(unknown("bot", name, BOT_NAMES))
    if name == "search":
        return SearchBot(Search(budget) if colon else Search())
    if name == "learned":
        decisions = checked_decisions(budget if colon else None)
        return BotToLearn(decisions, name=f"{name}:{decisions}" if colon else name)
    if colon:
        raise WorkbenchError(f"Only search and learned take a budget, so {quote(spec)} is no bot.")
    return RandomBot() if name == "random" else GreedyBot()


def bot_key(spec: BotSpec) -> BotSpec:
    """The same bot in a form that is equal for any two ways of giving it."""
    bot = make_bot(spec)
    return bot if isinstance(bot, LEARNING_BOTS) else bot.name if isinstance(spec, str) else spec
