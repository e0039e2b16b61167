"""The ways to name a bot."""

from workbench.bots.base import Bot
from workbench.bots.basic import GreedyBot, RandomBot
from workbench.bots.function import BotFunction, FunctionBot
from workbench.bots.search import Search, SearchBot
from workbench.errors import WorkbenchError
from workbench.names import unknown
from workbench.text import fold, listing, quote

BotSpec = str | BotFunction | Search

BOT_NAMES = ("random", "greedy", "search")


def make_bot(spec: object) -> Bot:
    """The bot for a name such as `search:2000`, a function, or a `Search`."""
    if isinstance(spec, Search):
        return SearchBot(spec)
    if callable(spec):
        return FunctionBot(spec)
    if not isinstance(spec, str):
        raise WorkbenchError(
            f"A bot is {listing(BOT_NAMES, 'or')}, or a function of a view and the legal moves,"
            f" not {quote(spec)}."
        )
    name, colon, budget = (part.strip() for part in fold(spec).partition(":"))
    if name not in BOT_NAMES:
        raise WorkbenchError(unknown("bot", name, BOT_NAMES))
    if name == "search":
        return SearchBot(Search(budget) if colon else Search())
    if colon:
        raise WorkbenchError(f"Only search takes a budget, so {quote(spec)} is no bot.")
    return RandomBot() if name == "random" else GreedyBot()
