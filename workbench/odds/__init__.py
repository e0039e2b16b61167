"""Odds: sampled by compiled playouts, or counted exactly."""

from workbench.odds.tournaments import tournament

__all__ = ["tournament"]
