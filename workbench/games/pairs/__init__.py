"""Pairs, a pair-collecting game for the Heckadeck by matt."""

from workbench.games.pairs.custom.decorators import award_rule, special
from workbench.games.pairs.game import Pairs

__all__ = ["Pairs", "award_rule", "special"]
