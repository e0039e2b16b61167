"""The grammar of card text. Parts name each other in patterns, so all are loaded together."""

from workbench.games.hoarders.text.parts import (
    answered,
    cards,
    clauses,
    costs,
    counts,
    effects,
    goals,
    notes,
    openings,
    players,
    sentences,
    standing,
    timing,
    tokens,
)

__all__ = [
    "answered",
    "cards",
    "clauses",
    "costs",
    "counts",
    "effects",
    "goals",
    "notes",
    "openings",
    "players",
    "sentences",
    "standing",
    "timing",
    "tokens",
]
