"""The deck that a designer holds in a notebook."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from workbench.engine.model.cards import DECK_COLUMNS, Card, Deck
from workbench.engine.model.registry import find_game
from workbench.errors import WorkbenchError
from workbench.formats.decks.checking import read_cards
from workbench.formats.decks.rows import rows_of_list
from workbench.names import Names, unknown

if TYPE_CHECKING:
    import pandas as pd


class EditableDeck(Deck):
    """A checked deck. It never changes: `add`, `change` and `remove` each return a new one."""

    def __getitem__(self, name: str) -> Card:
        return Names("card", {card.name: card for card in self.cards})[name]

    def __contains__(self, card: object) -> bool:
        """Whether this card, or one of this name, is in the deck."""
        return card in self.cards or card in Names("card", {c.name: c for c in self.cards})

    def add(
        self, name: str, kind: str, text: str, *, count: int = 1, source: str = ""
    ) -> EditableDeck:
        """This deck with a new card at its end."""
        return self._with([*self.rows(), Card(name, kind, count, text, source).row()])

    def change(self, card: str, /, **cells: str | int) -> EditableDeck:
        """This deck with another `name`, `kind`, `count`, `text` or `source` for one card.

        A card that now does something else loses its `source`, which would credit the wrong author.
        """
        old = self[card]
        for column in cells.keys() - set(DECK_COLUMNS):
            raise WorkbenchError(unknown("column", column, DECK_COLUMNS))
        new = old.row() | cells
        if (new["kind"], new["text"]) != (old.kind, old.text):
            new["source"] = cells.get("source", "")
        return self._with([new if other is old else other.row() for other in self.cards])

    def remove(self, *cards: str) -> EditableDeck:
        """This deck without any copy of these cards."""
        gone = [self[name] for name in cards]
        return self._with([card.row() for card in self.cards if card not in gone])

    def to_frame(self) -> pd.DataFrame:
        """One row a card. Every `deck` argument takes such a DataFrame back."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(DECK_COLUMNS))

    @property
    def notice(self) -> str:
        """What must be said wherever this deck is shown."""
        return find_game(self.game).deck_notice(self)

    def _with(self, rows: Sequence[Mapping[str, str | int]]) -> EditableDeck:
        return EditableDeck(self.game, read_cards(rows_of_list(rows), find_game(self.game)))

    def _repr_html_(self) -> str:
        from html import escape

        def line(tag: str, cells: Sequence[object]) -> str:
            drawn = (f'<{tag} style="text-align:left">{escape(str(c))}</{tag}>' for c in cells)
            return f"<tr>{''.join(drawn)}</tr>"

        body = "".join(line("td", list(row.values())) for row in self.rows())
        table = f"<table><thead>{line('th', DECK_COLUMNS)}</thead><tbody>{body}</tbody></table>"
        caption = escape(f"{self.summary} {self.notice}".strip())
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}<p>{caption}</p></div>'

    @property
    def summary(self) -> str:
        cards = "1 card" if len(self) == 1 else f"{len(self)} cards"
        return f"{find_game(self.game).title}: {cards}, {len(self.cards)} different."
