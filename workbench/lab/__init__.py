"""Experiments over many games. Each returns a table that draws itself and opens its games."""

from workbench.lab.experiments.card_worth import card_worth
from workbench.lab.experiments.compare import compare
from workbench.lab.experiments.find import find
from workbench.lab.experiments.learn import learn, load_bot
from workbench.lab.experiments.playtests import playtests
from workbench.lab.experiments.report import report
from workbench.lab.experiments.rulings import rulings
from workbench.lab.experiments.secrecy import secrecy
from workbench.lab.experiments.simulate import simulate
from workbench.lab.experiments.strong_play import strong_play
from workbench.lab.experiments.sweep import sweep
from workbench.lab.experiments.tournament import tournament
from workbench.lab.experiments.tune import tune

__all__ = [
    "card_worth",
    "compare",
    "find",
    "learn",
    "load_bot",
    "playtests",
    "report",
    "rulings",
    "secrecy",
    "simulate",
    "strong_play",
    "sweep",
    "tournament",
    "tune",
]
