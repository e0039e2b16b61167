"""Breakpoints and watched facts: texts that follow their players through renames."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.history.cursor import Cursor, locked
from workbench.text import fold, quote

# A player is named before one of their facts, or as the value of a fact that is a player.
_BEFORE_A_FACT = r"(?=\.\w)"
_AS_A_VALUE = r"""(?:turn|to_move|winner)(?:\s*(?:==?|!=|≠)\s*|\s+is\s+(?:not\s+)?)["'“‘]?"""


Check = Callable[[Setup, str], object]  # raises `WorkbenchError` for a text that does not fit


class WatchEntry(NamedTuple):
    """A condition or a fact's name, and what the players were called when it was written."""

    text: str
    names: tuple[str, ...]

    def text_for(self, setup: Setup, check: Check) -> str:
        """The text with the names of `setup`. If it then fits no longer, it stays as written."""
        text = rename_players(self.text, self.names, setup.names)
        return text if text == self.text or fits(check, setup, text) else self.text


def texts_for(entries: Iterable[WatchEntry], setup: Setup, check: Check) -> list[str]:
    return list(dict.fromkeys(entry.text_for(setup, check) for entry in entries))


class WatchList:
    """`table.breakpoints` or `table.watch`. Each text is checked as it is added."""

    def __init__(self, cursor: Cursor, check: Check) -> None:
        self._cursor, self._check, self.lock = cursor, check, cursor.lock
        self.entries: tuple[WatchEntry, ...] = ()

    @property
    def texts(self) -> list[str]:
        return texts_for(self.entries, self._cursor.position.setup, self._check)

    @locked
    def add(self, *texts: str) -> None:
        setup, present = self._cursor.position.setup, self.texts
        for text in texts:
            if not isinstance(text, str):
                raise WorkbenchError(
                    f'Give each as a text of its own, as in add("a", "b"), not {quote(text)}.'
                )
            self._check(setup, text)
        self.entries += tuple(
            WatchEntry(text, setup.names) for text in texts if text not in present
        )
        self._cursor.changed()

    @locked
    def remove(self, text: str) -> None:
        if text not in self.texts:
            raise WorkbenchError(
                f"{quote(text)} cannot be removed, as it is not among {self.texts}."
            )
        setup = self._cursor.position.setup
        self.entries = tuple(e for e in self.entries if e.text_for(setup, self._check) != text)
        self._cursor.changed()

    @locked
    def clear(self) -> None:
        self.entries = ()
        self._cursor.changed()

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return repr(self.texts)


def fits(check: Check, setup: Setup, text: str) -> bool:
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
