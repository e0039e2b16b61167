"""The `search` bot: information-set Monte Carlo tree search (ISMCTS), for any game."""

from workbench.bots.search.bot import Search, SearchBot
from workbench.bots.search.lookahead import LookaheadBot

__all__ = ["LookaheadBot", "Search", "SearchBot"]
