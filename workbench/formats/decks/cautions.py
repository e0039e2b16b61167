"""What a designer is warned of when a deck loads.

Every column but a card's name, kind, count and text is optional. So a sheet that can be read from
those alone always loads, and is told what its further columns and line breaks make of its cards.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.game import Game
from workbench.formats.decks.cards import read_row, reading_of
from workbench.formats.decks.cells import number_in, tidy, tidy_lines
from workbench.formats.decks.checking import CheckedCards
from workbench.formats.decks.columns import ColumnMap
from workbench.formats.decks.rows import DeckRow, DeckRows
from workbench.text import fold, listing, plural, quote

_PRICE = re.compile(r"[$€£¥]? ?[-+]?[\d.,]+ ?[$€£¥]?")
_RULES_HEADING = re.compile(
    r"\b(?:costs?|price|upkeep|abilit(?:y|ies)|effects?|rules?|logic|triggers?|passive|active"
    r"|anytime|conditions?|requires|requirements?|timing|duration|keywords?|reaction|bonus"
    r"|penalty|drawback)(?![a-z])"
)
_NOTES_HEADING = re.compile(r"\b(?:notes?|comments?|remarks?|ideas?|old|previous|unused)\b")
_COUNT_HEADING = re.compile(r"#|n[or]?\.?|num\.?|number")
_MOST_NAMED = 5


def read_from_text_alone(typed: DeckRows, game: Game[Any]) -> dict[str, Card] | None:
    """The cards as their text alone gives them, on one line, if there is more to any of them.

    It is None if there is not, or if the text alone would not do.
    """
    more = ["logic", "cost", *typed.columns.abilities] if game.reads_text else []
    more = [column for column in more if column not in {own.name for own in game.columns}]
    has_more = game.reads_text and any(
        "\n" in str(row.cells.get("text")) or any(tidy(row.cells.get(c)) for c in more)
        for row in typed.rows
    )
    if not has_more or not typed.columns.guessed.isdisjoint(("name", "kind", "text")):
        return None
    cards = {}
    for row in typed.rows:
        cells = {column: tidy(cell) for column, cell in row.cells.items() if column not in more}
        reading = read_row(DeckRow(cells), game)
        if reading.unread and reading.card.count:
            return None
        cards[reading.card.name] = reading.card
    return cards


def has_no_numbers_for_count(typed: DeckRows) -> bool:
    """Whether the count was sought under a heading such as "Frequency", which holds words."""
    counts = (number_in(row.cells.get("count")) for row in typed.rows)
    return "count" in typed.columns.guessed and all(count is None for count in counts)


def has_prices(typed: DeckRows, plain: Mapping[str, Card], game: Game[Any]) -> bool:
    """Whether the costs are all bare numbers that mean nothing to the game."""
    costs = {tidy(row.cells.get("name")): read_row(row, game).card.cost for row in typed.rows}
    cards = [
        replace(plain[name], cost=cost) for name, cost in costs.items() if cost and name in plain
    ]
    return bool(cards) and all(
        _PRICE.fullmatch(card.cost) and not reading_of(card, game) for card in cards
    )


def change_cautions(
    checked: CheckedCards, plain: Mapping[str, Card], columns: ColumnMap
) -> Iterator[str]:
    """Each column that makes cards do something other than their text alone."""
    changed: dict[str, list[str]] = {}
    for card in checked.cards:
        if card.count and card.name not in checked.unread and _differs(card, plain[card.name]):
            cause = _cause(checked.rows[card.name][0], card, columns)
            changed.setdefault(cause, []).append(card.name)
    for cause, names in changed.items():
        yield f"{cause} what {_named(names)} {'does' if len(names) == 1 else 'do'}."


def unread_cautions(checked: CheckedCards, columns: ColumnMap) -> Iterator[str]:
    """Each column that keeps cards from being read, though their text alone could be."""
    unread: dict[str, list[str]] = {}
    for card in (card for card in checked.cards if card.count and card.name in checked.unread):
        typed = replace(card, logic=checked.unread[card.name].logic)
        sources = listing(_sources(checked.rows[card.name][0], typed, columns))
        unread.setdefault(sources, []).append(card.name)
    for sources, names in unread.items():
        yield (
            f"With {sources}, {_named(names)} cannot be read, and will be manual and not simulated."
            f" {checked.unread[names[0]].reason} If a column holds no rules, rename it."
        )


def row_cautions(checked: CheckedCards) -> Iterator[str]:
    for problem in checked.left_out:
        yield f"{problem} Its count is 0, so the row was left out."
    for card in checked.cards:
        if card.count and re.match(r"(?:#|//)(?!\d)", card.name):
            yield (
                f"{checked.rows[card.name][0].place}: {quote(card.name)} is still dealt."
                " A count of 0 keeps it out."
            )


def column_cautions(cards: Sequence[Card], typed: DeckRows, game: Game[Any]) -> Iterator[str]:
    """Each of the other columns that looks like rules, or like the count that the deck lacks."""
    for key in typed.columns.others:
        heading = typed.columns.heading(key)
        filled = [card for card in cards if card.count and key in card.extras and not card.logic]
        if filled and game.reads_text and _looks_like_rules(heading, key, filled, game):
            yield (
                f"The column {quote(heading)} looks like rules, but cannot be read as such. It has"
                f" no effect on {_named([card.name for card in filled])}. Put the rules in the text"
                ' or in a column "logic", or else put "notes" in its heading.'
            )
        numbers = any(number_in(row.extras.get(key)) is not None for row in typed.rows)
        if "count" not in typed.columns.known and numbers and _COUNT_HEADING.fullmatch(fold(key)):
            yield f'There is no "count". If {quote(heading)} gives the copies, rename it.'


def _looks_like_rules(heading: str, key: str, cards: Sequence[Card], game: Game[Any]) -> bool:
    words = fold(heading.replace("_", " "))
    if _NOTES_HEADING.search(words):
        return False
    if _RULES_HEADING.search(words):
        return True
    bare = (
        replace(card, text=tidy_lines(card.extras[key]), cost="", abilities=()) for card in cards
    )
    read = (reading_of(card, game) for card in bare)
    differing = sum(bool(r and _differs(r, card)) for r, card in zip(read, cards, strict=True))
    return 2 * differing >= len(cards)


def _differs(first: Card, second: Card) -> bool:
    return (first.reads_as, first.simulated) != (second.reads_as, second.simulated)


def _sources(row: DeckRow, card: Card, columns: ColumnMap) -> list[str]:
    """What the game reads of `card` besides its text on one line."""
    further = [c for c in columns.abilities if card.abilities and tidy(row.cells.get(c))]
    used = ["logic"] if card.logic else ["cost"] * bool(card.cost) + further
    breaks = [f"the line breaks in {quote(columns.heading('text'))}"]
    return [f"the column {quote(columns.heading(column))}" for column in used] or breaks


def _cause(row: DeckRow, card: Card, columns: ColumnMap) -> str:
    sources = listing(_sources(row, card, columns))
    is_one = sources.count("the column") == 1
    return f"T{sources[1:]} {'changes' if is_one else 'change'}"


def _named(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listing(names)
    return listing([*names[:_MOST_NAMED], plural(len(names) - _MOST_NAMED, "more card")])
