"""Turning all the rows into a game's cards, or finding all that is wrong with them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.game import Game
from workbench.engine.plugins.custom import NOT_DEFINED
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks.cards import LONGEST_NAME, RowReading, kind_in, read_row
from workbench.formats.decks.cells import tidy
from workbench.formats.decks.columns import kinds_of
from workbench.formats.decks.rows import MOST_CARDS, DeckRow, DeckRows, RawDeck, too_many_cards
from workbench.text import fold, listing, plural

OWN_EFFECT_ADVICE = f"Does a card use an effect of your own? {NOT_DEFINED}"


class UnreadCards(InvalidInput):
    """A deck whose only problem is cards that the game cannot read, beside `read` that it can."""

    def __init__(self, problems: Iterable[Problem], source: str = "", read: int = 0) -> None:
        super().__init__(problems, source)
        self.read, self.args = read, (self.problems, source, read)

    def advice(self, how: str = "manual=True or --manual") -> str:
        total = plural(self.read + len(self.problems), "card")
        return (
            f"Read {self.read} of {total}. Reword the others, or say what each does in a column "
            f'"logic"; wb.CardEditor helps with that. Or load the deck with {how}, which keeps '
            f"them as manual cards that are not simulated.\n{OWN_EFFECT_ADVICE}"
        )

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.advice()}"


@dataclass(frozen=True)
class Unread:
    """Why a card was taken as manual, and what its logic cell holds."""

    reason: str
    logic: str = ""


@dataclass
class CheckedCards:
    """`rows` and `unread` go by card name. `left_out` are faulty rows with a count of 0."""

    cards: list[Card] = field(default_factory=list)
    rows: dict[str, list[DeckRow]] = field(default_factory=dict)
    unread: dict[str, Unread] = field(default_factory=dict)
    left_out: list[Problem] = field(default_factory=list)


def game_for(raw: RawDeck, games: Sequence[Game[Any]]) -> Game[Any]:
    """The game that knows the kinds of the most rows, and then the most of the columns."""
    fits = [_fit(raw.rows(game).rows, game) for game in games]
    best = [game for game, fit in zip(games, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and max(fits) > (0, 0):
        names = listing((game.name for game in best), "or")
        raise WorkbenchError(f"These cards could be for {names}. Say which game they are for.")
    return best[0]


def _fit(rows: Sequence[DeckRow], game: Game[Any]) -> tuple[int, int]:
    kinds, given = kinds_of(game), {column for row in rows for column in row.cells}
    known = sum(kind_in(row.cells.get("kind")) in kinds for row in rows)
    return known, sum(1 if c.name in given else -(c.default is None) for c in game.columns)


def check_cards(
    typed: DeckRows,
    game: Game[Any],
    manual: bool | Collection[str] = False,
    earlier: Iterable[Problem] = (),
) -> CheckedCards:
    """The cards, or an error with the `earlier` problems and those of every row.

    `manual` says whether a card that the game cannot read is taken as manual, or names those that
    are. One with a count of 0 always is.
    """
    if typed.problems:
        raise InvalidInput(typed.problems)
    if len(typed.rows) > MOST_CARDS:
        raise too_many_cards()
    problems, refused, checked = list(earlier), 0, CheckedCards()
    for rows, reading in _with_copies_joined(typed.rows, game):
        card, row = reading.card, rows[0]
        faults = [_problem(row, *fault) for fault in reading.faults]
        if card.count == 0 and faults:
            checked.left_out.append(faults[0])
            continue
        if reading.unread:
            checked.unread[card.name] = Unread(reading.unread, reading.typed_logic)
            if card.count and not (manual if isinstance(manual, bool) else card.name in manual):
                faults.append(
                    _problem(row, "logic" if reading.typed_logic else "text", reading.unread)
                )
                refused += 1
        problems += faults
        checked.cards.append(card)
        checked.rows[card.name] = rows
    if sum(card.count for card in checked.cards) > MOST_CARDS:
        problems += too_many_cards().problems
    if not checked.cards:
        problems += checked.left_out or [Problem("The deck has no cards.")]
    if refused and refused == len(problems):
        raise UnreadCards(problems, read=sum(c.simulated and c.count > 0 for c in checked.cards))
    if problems:
        raise InvalidInput(problems)
    return checked


def _with_copies_joined(
    rows: Sequence[DeckRow], game: Game[Any]
) -> list[tuple[list[DeckRow], RowReading]]:
    """Each card with its rows. Rows without a count that say the same are copies of one card.

    Any other row with an earlier one's name is faulty. A row with a count of 0 gives way.
    """
    readings = {index: ([row], read_row(row, game)) for index, row in enumerate(rows)}
    first_with: dict[str, int] = {}
    for index in sorted(readings, key=lambda index: readings[index][1].card.count == 0):
        (row,), reading = readings[index]
        name = fold(reading.card.name)
        if not name or (first := first_with.setdefault(name, index)) == index:
            continue
        copies, joined = readings[first]
        counted = "count" in row.cells or "count" in copies[0].cells
        if counted or reading.faults or _face(reading.card) != _face(joined.card):
            reading.faults.insert(0, ("name", f"The card in {copies[0].place} has the same name."))
            continue
        extras = _joined_extras(joined.card.extras, reading.card.extras)
        card = replace(joined.card, count=len(copies) + 1, extras=extras)
        readings[first] = [*copies, row], replace(joined, card=card)
        del readings[index]
    return list(readings.values())


def _face(card: Card) -> Card:
    return replace(card, count=1, extras={})


def _joined_extras(first: Mapping[str, str], second: Mapping[str, str]) -> dict[str, str]:
    """Copies may differ in their other columns, as in a serial number."""
    joined = dict(first)
    for key, text in second.items():
        if f"; {text}; " not in f"; {joined.setdefault(key, text)}; ":
            joined[key] += f"; {text}"
    return joined


def _problem(row: DeckRow, column: str, fault: str) -> Problem:
    name = tidy(row.cells.get("name"))
    label = f"{name}: " if name.isprintable() and 0 < len(name) <= LONGEST_NAME else ""
    return row.problem(label + fault.removeprefix(label), column)
