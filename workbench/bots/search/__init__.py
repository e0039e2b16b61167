"""The `search` bot: information-set Monte Carlo tree search (ISMCTS), for any game."""

from workbench.bots.search.bot import Search, SearchBot

__all__ = ["Search", "SearchBot"]
