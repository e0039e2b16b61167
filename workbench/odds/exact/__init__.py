"""Exact answers, by following every way that chance and the bots can go."""

from workbench.odds.exact.counting import count
from workbench.odds.exact.forks import Uncountable

__all__ = ["Uncountable", "count"]
