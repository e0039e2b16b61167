"""The deck that a designer holds in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from workbench.engine.model.cards import Card, Deck
from workbench.engine.model.registry import find_game
from workbench.errors import WorkbenchError
from workbench.formats.decks.checking import read_cards
from workbench.formats.decks.columns import columns_of
from workbench.formats.decks.lists import CardList
from workbench.markup import NO_MATH, h
from workbench.names import Names, unknown
from workbench.text import plural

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
        self,
        name: str,
        kind: str,
        text: str,
        *,
        count: int = 1,
        source: str = "",
        **values: str | int,
    ) -> EditableDeck:
        """This deck with a new card at its end. `values` fill the game's own columns."""
        self._check_columns(values)
        return self._with([*self.rows(), Card(name, kind, count, text, source).row() | values])

    def change(self, card: str, /, **cells: str | int) -> EditableDeck:
        """This deck with other values in some of one card's columns.

        A card that now does something else loses its `source`, which would credit the wrong author.
        """
        old = self[card]
        self._check_columns(cells)
        new = old.row() | cells
        if any(new[column] != old.row()[column] for column in ("kind", "text", *old.values)):
            new["source"] = cells.get("source", "")
        return self._with([new if other is old else other.row() for other in self.cards])

    def remove(self, *cards: str) -> EditableDeck:
        """This deck without any copy of these cards."""
        gone = [self[name] for name in cards]
        return self._with([card.row() for card in self.cards if card not in gone])

    def to_frame(self) -> pd.DataFrame:
        """One row a card. Every `deck` argument takes such a DataFrame back."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=columns_of(self))

    @property
    def notice(self) -> str:
        """What must be said wherever this deck is shown."""
        return find_game(self.game).deck_notice(self)

    @property
    def summary(self) -> str:
        """The game, and the number of cards."""
        title = find_game(self.game).title
        return f"{title}: {plural(len(self), 'card')}, {len(self.cards)} different."

    def _check_columns(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in columns_of(self):
                raise WorkbenchError(unknown("column", name, columns_of(self)))

    def _with(self, rows: Sequence[Mapping[str, str | int]]) -> EditableDeck:
        return EditableDeck(self.game, read_cards(CardList(rows), find_game(self.game)))

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Iterable[object]) -> str:
            return h("tr", (h(tag, str(cell), style="text-align:left") for cell in cells))

        body = h("tbody", (line("td", row.values()) for row in self.rows()))
        table = h("table", h("thead", line("th", columns_of(self))), body)
        return str(h("div", table, h("p", f"{self.summary} {self.notice}".strip()), class_=NO_MATH))
