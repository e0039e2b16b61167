"""Experiments over many games. Each returns a table that draws itself and opens its games."""

from workbench.lab.comparison import compare
from workbench.lab.flips import rulings
from workbench.lab.health import report
from workbench.lab.simulation import simulate
from workbench.lab.sweeps import sweep
from workbench.lab.worth import card_worth

__all__ = ["card_worth", "compare", "report", "rulings", "simulate", "sweep"]
