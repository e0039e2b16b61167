"""Making a deck of a sheet or a list, with all that its designer should be told."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.engine.model.game import Game
from workbench.errors import Problem
from workbench.formats.decks import cautions
from workbench.formats.decks.checking import CheckedCards, check_cards, game_for
from workbench.formats.decks.deck import EditableDeck
from workbench.formats.decks.rows import DeckRows, RawDeck
from workbench.text import quote


@dataclass(frozen=True)
class Reading:
    """A deck with the rows that it was read from, and the warnings about them.

    `changes` say where a card does more than its text, and `cautions` say all the rest.
    """

    deck: EditableDeck
    typed: DeckRows
    checked: CheckedCards
    changes: list[str]
    cautions: list[str]

    @property
    def digest(self) -> str:
        """The same for the same cells, whether or not the game can read them."""
        rows = [(row.cells, row.extras) for row in self.typed.rows]
        return hashlib.sha256(ascii(rows).encode()).hexdigest()


def read_deck(
    raw: RawDeck,
    games: Sequence[Game[Any]],
    manual: bool | Collection[str] = False,
    problems: Iterable[Problem] = (),
) -> Reading:
    """The deck, for whichever of `games` it fits. `check_cards` explains the other arguments."""
    game = games[0] if len(games) == 1 else game_for(raw, games)
    typed, unread, doubts = raw.rows(game), [], []
    if cautions.has_no_numbers_for_count(typed):
        heading = quote(typed.columns.heading("count"))
        doubts.append(f"The column {heading} holds no numbers, so each row is one copy.")
        unread.append("count")
        typed = raw.rows(game, unread)
    plain = cautions.read_from_text_alone(typed, game)
    if plain and cautions.has_prices(typed, plain, game):
        typed = raw.rows(game, [*unread, "cost"])
    checked = check_cards(typed, game, bool(plain) or manual, problems)
    columns = typed.columns
    meanings = {place: column for column, place in columns.known.items()}
    headings = [(columns.headings[p], meanings.get(p)) for p in sorted(columns.places.values())]
    deck = EditableDeck(
        game.name,
        tuple(checked.cards),
        other_columns=tuple(columns.others),
        unread=checked.unread,
        headings=(*headings, *((heading, None) for heading in typed.aside)),
    )
    changes = list(cautions.change_cautions(checked, plain, columns)) if plain else []
    others = [
        *doubts,
        *typed.cautions,
        *cautions.row_cautions(checked),
        *cautions.column_cautions(checked.cards, typed, game),
        *(cautions.unread_cautions(checked, columns) if plain and not manual else ()),
    ]
    return Reading(deck, typed, checked, changes, others)
