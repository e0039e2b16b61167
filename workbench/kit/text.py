"""Reading and wording text, for a game that has its own notation or card language."""

from workbench.names import Names, nearest, number_between, numbered, truth, unknown
from workbench.text import fold, listing, plural, quote

__all__ = [
    "Names",
    "fold",
    "listing",
    "nearest",
    "number_between",
    "numbered",
    "plural",
    "quote",
    "truth",
    "unknown",
]
