"""Pairs, a pair-collecting game for the Heckadeck by matt."""

from workbench.games.pairs.custom.decorators import award_rule, ending_rule, special, tie_break
from workbench.games.pairs.game import Pairs

__all__ = ["Pairs", "award_rule", "ending_rule", "special", "tie_break"]
