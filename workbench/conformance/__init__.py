"""One suite that every game must pass, run over random play and random switches."""

from workbench.conformance.suite import ConformanceError, check_game

__all__ = ["ConformanceError", "check_game"]
