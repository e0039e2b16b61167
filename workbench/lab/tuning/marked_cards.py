"""A card whose numbers may vary, as in `Pay {1..5} red`.

A card with a logic cell says everything twice: once for the bots, and once in print. A marked
number must then be found in both, or the printed card would not be the one that was played.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from workbench.engine.model.cards import MANUAL, Card, ability_column
from workbench.engine.model.game import Game
from workbench.errors import WorkbenchError
from workbench.formats.decks.cards import reading_of
from workbench.lab.tuning.card_numbers import (
    Phrase,
    marks_in,
    neighbours,
    occurrences,
    phrases,
    with_numbers,
    without_marks,
)
from workbench.text import quote

Wording = tuple[str | None, str]  # a column, if one is named, and words with marks

_PAYING = ("pay", "cost", "spend")


class CellNumber(NamedTuple):
    column: str
    phrase: Phrase


@dataclass
class MarkedNumber:
    """One number that may vary, with each place where the card states it."""

    label: str
    options: range
    places: list[CellNumber]

    @property
    def present(self) -> int | None:
        return self.places[0].phrase.value

    @property
    def in_logic(self) -> set[bool]:
        """Holds True if it stands in the logic cell, and False if it stands in a printed one."""
        return {place.column == "logic" for place in self.places}


def worded_cells(card: Card) -> dict[str, str]:
    """The cells that say what a card does, by column."""
    further = {ability_column(index): text for index, text in enumerate(card.abilities)}
    return {"text": card.text, **further, "cost": card.cost, "logic": card.logic}


class MarkedCard:
    """Each wording marks numbers where the card says the same, or else replaces a whole cell."""

    def __init__(self, card: Card, game: Game[Any], wordings: Sequence[Wording]) -> None:
        self._card, self._game = card, game
        self._cells = worded_cells(card)
        self.numbers: list[MarkedNumber] = []
        self.replaced: list[str] = []  # the columns whose words are new
        for column, wording in wordings:
            for number in self._numbers_of(column, wording):
                self._add(number)
        if self._cells["logic"] == MANUAL:
            raise WorkbenchError(f"{card.name} is manual, so its numbers change nothing.")
        for number in self.numbers if self._cells["logic"] else ():
            self._complete(number)
        places = [place for number in self.numbers for place in number.places]
        if len(set(places)) < len(places):
            raise WorkbenchError(f"One number of {card.name} is marked twice.")

    def cells(self, values: Sequence[int]) -> dict[str, str]:
        """The card's worded cells, with a value for each of `numbers`."""
        pairs = zip(self.numbers, values, strict=True)
        filled = [(place, value) for number, value in pairs for place in number.places]
        return {
            column: with_numbers(text, ((p.phrase, v) for p, v in filled if p.column == column))
            for column, text in self._cells.items()
        }

    def _numbers_of(self, column: str | None, wording: str) -> Iterator[MarkedNumber]:
        if not (marks := marks_in(wording)):
            raise WorkbenchError(
                f"No number is marked in {quote(wording)}. Mark one like this: {{1..5}}."
            )
        found = self._occurrences(column, wording) or [(self._replace(column, wording), marks)]
        for index, mark in enumerate(marks):
            places = [CellNumber(where, numbers[index]) for where, numbers in found]
            assert mark.options
            yield MarkedNumber(_label(wording, mark), mark.options, places)

    def _occurrences(self, column: str | None, wording: str) -> list[tuple[str, list[Phrase]]]:
        """At most one in the logic cell, and one in all the printed cells."""
        found = [
            (where, numbers)
            for where, text in self._cells.items()
            if column in (None, where) and where not in self.replaced
            for numbers in occurrences(wording, text)
        ]
        if len({where == "logic" for where, _ in found}) < len(found):
            raise WorkbenchError(
                f"{self._card.name} says {quote(wording)} more than once. Quote more of its words."
            )
        return found

    def _replace(self, column: str | None, wording: str) -> str:
        column = column or ("logic" if self._card.logic else "text")
        if any(place.column == column for number in self.numbers for place in number.places):
            raise WorkbenchError(f"{self._card.name} does not say {quote(wording)}.")
        self._cells[column] = wording
        self.replaced.append(column)
        return column

    def _add(self, new: MarkedNumber) -> None:
        """The same mark in the logic and in print is one number."""
        for number in self.numbers:
            is_other_half = number.options == new.options and not number.in_logic & new.in_logic
            if is_other_half and not self._is_played_cost(*number.places, *new.places):
                number.places += new.places
                return
        self.numbers.append(new)

    def _is_played_cost(self, *places: CellNumber) -> bool:
        return any(place.column == "cost" for place in places) and self._cost_counts()

    def _cost_counts(self) -> bool:
        """Whether the cost cell is played, and not outranked by the logic."""
        logic, cost = (without_marks(self._cells[column]) for column in ("logic", "cost"))
        cards = (replace(self._card, logic=logic, cost=each) for each in (cost, ""))
        with_cost, without = (reading_of(card, self._game) for card in cards)
        return not (with_cost and without) or with_cost.reads_as != without.reads_as

    def _complete(self, number: MarkedNumber) -> None:
        """Find the same number in print, or in the logic."""
        if len(number.in_logic) == 2 or self._is_played_cost(*number.places):
            return
        unplayed = self._cells.keys() - {"logic", *(["cost"] if self._cost_counts() else [])}
        printed = [column for column, text in self._cells.items() if text and column in unplayed]
        (place,), name = number.places, self._card.name
        sides = (["logic"], printed) if place.column == "logic" else (printed, ["logic"])
        if twin := self._twin(place, *sides):
            number.places.append(twin)
        elif place.column != "logic" or set(printed) - {"cost"}:  # or else the logic is printed
            raise WorkbenchError(
                f"{name} has both a text and a logic cell, and it is not clear where"
                f" {quote(number.label)} stands in the other. Put the same mark in both:"
                f' {{"{name}": {{"text": "…", "logic": "…"}}}}.'
            )

    def _twin(self, place: CellNumber, ours: list[str], theirs: list[str]) -> CellNumber | None:
        """The only equal number on the other side, if need be by the words next to it."""

        def like_it(columns: list[str], side: int | None) -> list[CellNumber]:
            numbers = (CellNumber(c, p) for c in columns for p in phrases(self._cells[c]))
            equal = (n for n in numbers if n.phrase.value == place.phrase.value)
            return [n for n in equal if side is None or beside(n, side) == beside(place, side)]

        def beside(number: CellNumber, side: int) -> str | None:
            word = neighbours(self._cells[number.column], number.phrase)[side]
            if word is None and side == 0 and number.column == "cost":
                return "cost"  # as in the logic's `Cost: 2 red`
            return word.word if word else None

        for side in (None, 1, 0) if place.phrase.value is not None else ():
            if len(like_it(ours, side)) == len(twins := like_it(theirs, side)) == 1:
                return twins[0]
        return None


def cost_number(card: Card) -> CellNumber:
    """The one number in a card's cost cell, or else the one number that it says to pay."""
    found = [CellNumber("cost", phrase) for phrase in phrases(card.cost) if phrase.is_number]
    found = found or payments(card)
    if len(found) != 1:
        raise WorkbenchError(
            f"{card.name} has {'more than one number in its costs' if found else 'no cost to pay'}."
            " Mark the number to try in its words, like this: {1..5}."
        )
    return found[0]


def payments(card: Card) -> list[CellNumber]:
    """The numbers that a card says to pay."""
    cells = worded_cells(card)
    return [
        CellNumber(column, phrase)
        for column in (["logic"] if card.logic else cells)
        for phrase in phrases(cells[column])
        if phrase.is_number and _follows(cells[column], phrase, _PAYING)
    ]


def marking(card: Card, number: CellNumber, values: Sequence[int]) -> Wording:
    """The cell of `number`, with a mark in its place that spans `values`."""
    text, phrase = worded_cells(card)[number.column], number.phrase
    mark = f"{{{min(values)}..{max(values)}}} {phrase.icon}".strip()
    return number.column, text[: phrase.start] + mark + text[phrase.end :]


def _follows(text: str, number: Phrase, words: Sequence[str]) -> bool:
    before = neighbours(text, number)[0]
    return before is not None and before.word in words


def _label(wording: str, mark: Phrase) -> str:
    """The mark with the words next to it, as in `Pay {1..5} red`."""
    before, after = neighbours(wording, mark)
    start = before.start if before and not wording[before.end : mark.start].strip() else mark.start
    end = after.end if after and not wording[mark.end : after.start].strip() else mark.end
    return " ".join(wording[start:end].split())
