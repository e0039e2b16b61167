"""A card-game designer's workbench. The names in `__all__` are public; all else is internal."""

import importlib
from typing import TYPE_CHECKING, Any

from workbench.errors import (
    AmbiguousMove,
    AnswerNeeded,
    IllegalMove,
    InvalidInput,
    MoveError,
    RuleFault,
    UnreadableMove,
    WorkbenchError,
)

if TYPE_CHECKING:
    from workbench.formats.decks import load_deck, save_deck
    from workbench.lab import (
        card_worth,
        compare,
        find,
        learn,
        load_bot,
        playtests,
        report,
        rulings,
        secrecy,
        simulate,
        strong_play,
        sweep,
        tournament,
        tune,
    )
    from workbench.output.printing import print_cards
    from workbench.output.rulebook import rulebook
    from workbench.remote.page.writing import playtest
    from workbench.reviewing import review
    from workbench.table import Table, deal, load, record
    from workbench.widgets import Bench, CardEditor, Lab

__all__ = [
    "AmbiguousMove",
    "AnswerNeeded",
    "Bench",
    "CardEditor",
    "IllegalMove",
    "InvalidInput",
    "Lab",
    "MoveError",
    "RuleFault",
    "Table",
    "UnreadableMove",
    "WorkbenchError",
    "card_worth",
    "compare",
    "deal",
    "find",
    "learn",
    "load",
    "load_bot",
    "load_deck",
    "playtest",
    "playtests",
    "print_cards",
    "record",
    "report",
    "review",
    "rulebook",
    "rulings",
    "save_deck",
    "secrecy",
    "simulate",
    "strong_play",
    "sweep",
    "tournament",
    "tune",
]

# Imported on first use, so that checking a scenario does not wait for widgets or a PDF library.
_HOMES = {
    "formats.decks": ("load_deck", "save_deck"),
    "lab": (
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
    ),
    "output.printing": ("print_cards",),
    "output.rulebook": ("rulebook",),
    "reviewing": ("review",),
    "remote.page.writing": ("playtest",),
    "table": ("Table", "deal", "load", "record"),
    "widgets": ("Bench", "CardEditor", "Lab"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
