"""A game's history: the tree of moves, edits and triggers, and ways to examine and save it."""

from workbench.history.base import BaseTable

__all__ = ["BaseTable"]
