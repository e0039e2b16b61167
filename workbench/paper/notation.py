"""Reading a line of a record: who moves, the move, and the names of hidden cards that come up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.engine.model.setup import Setup
from workbench.engine.query.facts import UNSEEN
from workbench.text import fold

CardNames = tuple[int | None, ...]  # faces, with None for a card that stays unknown

_SEPARATOR = re.compile(r"$|(?:, and|,| and)? ")
_MOST_NAMES = 64


class NamedMove(NamedTuple):
    """`draw Assassin` is the move `draw` with one name."""

    text: str
    names: CardNames = ()


def split_player(setup: Setup, line: str) -> tuple[int | None, str]:
    """`Bo: draw` is Bo's seat and `draw`."""
    for colon in re.finditer(":", line):
        if (name := line[: colon.start()]) in setup.seat_of:
            return setup.seat_of[name], line[colon.end() :].strip()
    return None, line.strip()


def with_names(setup: Setup, text: str) -> Iterator[NamedMove]:
    """Each way to take the last words of `text` as cards, from the longest move to the shortest."""
    text = fold(text)
    for space in reversed(list(re.finditer(",? ", text))):
        rest = text[space.end() :]
        is_bracketed = rest.startswith("(") and rest.endswith(")")
        if names := card_names(setup, rest[1:-1] if is_bracketed else rest):
            yield NamedMove(text[: space.start()], names)


def card_names(setup: Setup, text: str) -> CardNames:
    """The cards that `text` lists, or none if it holds anything else."""
    spellings, text = [*setup.face_of.spellings(), UNSEEN], fold(text)
    names: list[int | None] = []
    while text and len(names) < _MOST_NAMES:
        starts = ((s, _SEPARATOR.match(text, len(s))) for s in spellings if text.startswith(s))
        name, gap = next(((s, gap) for s, gap in starts if gap), ("", None))
        if gap is None:
            return ()
        names.append(None if name == UNSEEN else setup.face_of[name])
        text = text[gap.end() :]
    return () if text else tuple(names)


def written(setup: Setup, move: str, names: CardNames) -> str:
    """The text that `with_names` reads."""
    cards = ", ".join(UNSEEN if face is None else setup.cards[face].name for face in names)
    return f"{move} ({cards})" if cards and " " in move else f"{move} {cards}".strip()
