"""Looking back on a game for the decisions that cost one player most."""

from workbench.reviewing.report import Review, review

__all__ = ["Review", "review"]
