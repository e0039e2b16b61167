"""Hoarders, a race to a secret goal of tokens, by Jeremiah Faustino."""

from workbench.games.hoarders.custom.decorator import effect
from workbench.games.hoarders.game import Hoarders

__all__ = ["Hoarders", "effect"]
