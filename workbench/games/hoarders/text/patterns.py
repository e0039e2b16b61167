"""Parts of a grammar, and matching words against them.

A pattern is words with spaces between. `[...]` is optional, `(a|b)` is a choice, and a name in
capitals stands for another part, whose meaning the rule's function takes under that name in lower
case. A digit after the name tells two of them apart. `{` and `}` stand for round brackets.

Matching looks only at the words. Where several rules cover the same words, the first one wins.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from workbench.games.hoarders.text.limits import MAX_NESTING
from workbench.games.hoarders.text.words import Word

T = TypeVar("T")

_PIECE = re.compile(r"[\[\]()|]|[^\s\[\]()|]+")
_BRACKETS = {"{": "(", "}": ")"}
_SHORTHANDS: dict[str, str] = {}


def shorthands(**patterns: str) -> None:
    """Name patterns, so that others can include them."""
    _SHORTHANDS.update(patterns)


class Slot(NamedTuple):
    name: str
    part: "Part[Any]"


# A word, a part, or a choice of sequences.
Element = str | Slot | list[list["Element"]]


@dataclass(frozen=True, eq=False)
class Production(Generic[T]):
    """`meaning` takes a `Context`, and the meanings of the parts in `pattern`."""

    pattern: str
    meaning: Callable[..., T]

    @cached_property
    def elements(self) -> list[Element]:
        return _compile(self.pattern)

    @cached_property
    def openers(self) -> "_Openers":
        return _openers(self.elements)


class Part(Generic[T]):
    """A kind of phrase, such as an amount or a condition, whose meaning is a `T`."""

    named: ClassVar[dict[str, "Part[Any]"]] = {}

    def __init__(self, name: str, meanings: Mapping[str, T] | None = None) -> None:
        self.productions: list[Production[T]] = []
        Part.named[name] = self
        for pattern, meaning in (meanings or {}).items():
            self.means(pattern, meaning)

    @cached_property
    def openers(self) -> "_Openers":
        return frozenset({self}).union(*(each.openers for each in self.productions))

    def rule(self, *patterns: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """Decorate the function that gives the meaning of these patterns."""

        def add(meaning: Callable[..., T]) -> Callable[..., T]:
            self.productions += [Production(pattern, meaning) for pattern in patterns]
            return meaning

        return add

    def means(self, pattern: str, meaning: T) -> None:
        """Add a pattern whose meaning is always the same."""
        self.rule(pattern)(lambda context, **parts: meaning)

    def includes(self, *patterns: str) -> None:
        """Add patterns that each mean just what their one part means."""
        self.rule(*patterns)(lambda context, **parts: parts.popitem()[1])


# The words and parts with which something may begin. With `_NO_WORDS`, it may also be empty.
_Openers = frozenset[str | Part[Any]]
_NO_WORDS = ""


def _openers(elements: list[Element]) -> _Openers:
    found: _Openers = frozenset({_NO_WORDS})
    for element in elements:
        if _NO_WORDS not in found:
            break
        found -= {_NO_WORDS}
        if isinstance(element, str):
            found |= {element}
        elif isinstance(element, Slot):
            found |= element.part.openers
        else:
            found = found.union(*map(_openers, element))
    return found


def _compile(pattern: str) -> list[Element]:
    return _sequence(_choices(iter(_PIECE.findall(pattern))))


def _sequence(choices: list[list[Element]]) -> list[Element]:
    return choices[0] if len(choices) == 1 else [choices]


def _choices(pieces: Iterator[str]) -> list[list[Element]]:
    choices: list[list[Element]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            choices.append([])
        elif piece == "(":
            choices[-1] += _sequence(_choices(pieces))
        elif piece == "[":
            choices[-1].append([*_choices(pieces), []])
        elif piece in _SHORTHANDS:
            choices[-1] += _compile(_SHORTHANDS[piece])
        elif piece.isupper():
            choices[-1].append(Slot(piece.lower(), Part.named[piece.rstrip("0123456789")]))
        else:
            choices[-1].append(_BRACKETS.get(piece, piece))
    return choices


class Phrase(NamedTuple):
    """The words from `start` to `end`, as one production matched them."""

    production: Production[Any]
    start: int
    end: int
    parts: "_Parts"


_Parts = tuple[tuple[str, Phrase], ...]


class NestedTooDeeplyError(Exception):
    pass


class Matcher:
    """Matches parts against `words`. Each part is tried once in each place, which bounds the work.

    `added` holds further productions for some parts, which come before their own.
    """

    def __init__(
        self, words: Sequence[Word], added: Mapping[Part[Any], Sequence[Production[Any]]]
    ) -> None:
        self._forms = [word.forms for word in words]
        self._added = added
        self._openers = [self._opened_by(word) for word in words]
        self._found: dict[tuple[Part[Any], int], dict[int, Phrase]] = {}
        self._depth = 0

    def _opened_by(self, word: Word) -> _Openers:
        """Only a production that may begin with one of these is worth trying at this word."""
        parts = (
            part
            for part, productions in self._added.items()
            if any(word.forms & each.openers for each in productions)
        )
        return frozenset({_NO_WORDS, *word.forms, *parts})

    def match(self, part: Part[Any], start: int) -> dict[int, Phrase]:
        """The phrases of this kind that begin at `start`, by their ends."""
        if (part, start) not in self._found:
            self._depth += 1
            if self._depth > MAX_NESTING:
                raise NestedTooDeeplyError
            found: dict[int, Phrase] = {}
            for production in (*self._added.get(part, ()), *part.productions):
                if production.openers.isdisjoint(self._openers[start]):
                    continue
                for end, parts in self._advance(production.elements, {start: ()}).items():
                    found.setdefault(end, Phrase(production, start, end, parts))
            self._found[part, start] = found
            self._depth -= 1
        return self._found[part, start]

    def starts(self, part: Part[Any]) -> list[int]:
        """The places where `part` was looked for."""
        return [start for tried, start in self._found if tried is part]

    def _advance(self, elements: list[Element], places: dict[int, _Parts]) -> dict[int, _Parts]:
        """Where `elements` can lead from `places`, each with the parts matched on the way."""
        for element in elements:
            after: dict[int, _Parts] = {}
            if isinstance(element, str):
                for place, parts in places.items():
                    if element in self._forms[place]:
                        after[place + 1] = parts
            elif isinstance(element, Slot):
                for place, parts in places.items():
                    for end, phrase in self.match(element.part, place).items():
                        after.setdefault(end, (*parts, (element.name, phrase)))
            else:
                for choice in element:
                    after = self._advance(choice, places) | after
            if not after:
                return after
            places = after
        return places
