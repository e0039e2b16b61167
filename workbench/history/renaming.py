"""Keeping conditions and fact names true to their players after a rename."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.text import fold

# A player is named before one of their facts, or as the value of a fact that is a player.
_BEFORE_A_FACT = r"(?=\.\w)"
_AS_A_VALUE = r"""(?:turn|to_move|winner)(?:\s*(?:==?|!=|≠)\s*|\s+is\s+(?:not\s+)?)["'“‘]?"""


class Phrased(NamedTuple):
    """A condition or a fact's name, and what the players were called when it was written."""

    text: str
    names: tuple[str, ...]


def fits(check: Callable[[Setup, str], object], setup: Setup, text: str) -> bool:
    """Whether `check` accepts `text` for `setup`."""
    try:
        check(setup, text)
    except WorkbenchError:
        return False
    return True


def rename_players(text: str, old: Sequence[str], new: Sequence[str]) -> str:
    """`text` with each player in `old` called by the name of the same seat in `new`.

    The text need not be valid. A card or phase that has a player's name is left as it is.
    """
    renamed = {fold(one): other for one, other in zip(old, new, strict=False) if one != other}
    if not renamed:
        return text
    spellings = sorted({*old, *map(fold, old)}, key=len, reverse=True)
    name = "|".join(map(_forgiving, spellings))
    mention = rf"(?<![\w.])({_AS_A_VALUE})?({name})(?(1)(?![\w.])|{_BEFORE_A_FACT})"
    return re.sub(
        mention,
        lambda found: (found[1] or "") + renamed.get(fold(found[2]), found[2]),
        text,
        flags=re.IGNORECASE,
    )


def _forgiving(name: str) -> str:
    """A pattern for `name` with any spacing, and with straight or curly apostrophes."""
    return r"\s+".join(re.sub("['‘’]", "['‘’]", re.escape(word)) for word in name.split())
