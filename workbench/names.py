"""Reading names as people type them, and suggesting the one that they meant."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from workbench.errors import WorkbenchError
from workbench.text import fold, listing, quote

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,19}|[1-9][0-9]{0,2}(?:[,_][0-9]{3}){1,6})(?:\.00?)?")


def nearest(text: str, options: Iterable[str], count: int = 1, cutoff: float = 0.5) -> list[str]:
    """The options most like `text`, best first."""
    folded = {fold(option): option for option in options}
    matches = difflib.get_close_matches(fold(text[:200]), folded, count, cutoff)
    return [folded[match] for match in matches]


def _completions(text: str, options: Iterable[str]) -> list[str]:
    """The options of which `text` is a whole word or more, if they are few enough to list."""
    part = re.compile(rf"(?<![^ .]){re.escape(fold(text[:200]))}(?![^ .])")
    found = [option for option in options if part.search(fold(option))]
    return found if len(found) <= 3 else []


def _longer_forms(text: str, aliases: Iterable[str]) -> list[str]:
    """The aliases that begin with `text`, if they are few enough to list."""
    found = [alias for alias in aliases if fold(alias).startswith(fold(text))]
    return found if len(found) <= 3 else []


def unknown(what: str, text: str, options: Iterable[str], aliases: Sequence[str] = ()) -> str:
    """The message for a name that is not among `options` or their `aliases`."""
    choices = list(options)
    message = f"Unknown {what} {quote(text)}."
    close = _completions(text, choices) or nearest(text, choices)
    if close := close or _longer_forms(text, aliases) or nearest(text, aliases):
        return f"{message} Did you mean {listing(map(quote, close), 'or')}?"
    if 0 < len(choices) <= 12:
        return f"{message} Choose from {listing(choices, 'or')}."
    return " ".join(
        [message, *(f"The nearest is {quote(n)}." for n in nearest(text, choices, 1, 0))]
    )


def whole_number(value: object) -> int | None:
    """`value` as an int if it is one, or is written as one (`"3"`, `3.0`, `10,000`); else None."""
    text = fold(str(value))
    return int(text.partition(".")[0].replace(",", "")) if _WHOLE_NUMBER.fullmatch(text) else None


def number_between(what: str, value: object, low: int, high: int) -> int:
    """`value` as an int, or an error that names `what` and its range."""
    number = whole_number(value)
    if number is None or not low <= number <= high:
        raise WorkbenchError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quote(value)}."
        )
    return number


def truth(value: object) -> bool | None:
    """`value` as a bool if it is written as one; else None."""
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    return words.get(fold(str(value)))


class Names(Generic[T]):
    """A look-up that forgives case and spacing, and names the nearest entry when it fails."""

    def __init__(
        self, what: str, entries: Mapping[str, T], aliases: Mapping[str, T] | None = None
    ) -> None:
        self.what = what
        self.names, self._aliases = tuple(entries), tuple(aliases or ())
        self._entries = {
            fold(name): value for name, value in {**(aliases or {}), **entries}.items()
        }

    def __contains__(self, text: object) -> bool:
        return fold(str(text)) in self._entries

    def __getitem__(self, text: object) -> T:
        try:
            return self._entries[fold(str(text))]
        except KeyError:
            raise WorkbenchError(unknown(self.what, str(text), self.names, self._aliases)) from None

    def spellings(self) -> list[str]:
        """Every accepted spelling, folded, longest first."""
        return sorted(self._entries, key=len, reverse=True)


def numbered(what: str, names: Iterable[str]) -> Names[int]:
    """A look-up from each name to its place in `names`."""
    return Names(what, {name: index for index, name in enumerate(names)})
