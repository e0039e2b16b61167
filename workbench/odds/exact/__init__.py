"""Exact answers, by following every way that chance and the bots can go."""

from workbench.odds.exact.branching import Uncountable
from workbench.odds.exact.counting import count

__all__ = ["Uncountable", "count"]
