"""The deck that a designer holds in a notebook."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from workbench.engine.model.cards import Card, Deck, ability_column
from workbench.engine.model.registry import find_game
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks.checking import OWN_EFFECT_ADVICE, Unread, UnreadCards, check_cards
from workbench.formats.decks.columns import READING_COLUMNS, optional_columns
from workbench.formats.decks.lists import CardList
from workbench.formats.decks.origin import DeckOrigin
from workbench.markup import NO_MATH, h
from workbench.names import Names, unknown
from workbench.text import listing, quote

if TYPE_CHECKING:
    import pandas as pd

FRAME_NOTE = "workbench"  # the key in a DataFrame's `attrs`


@dataclass(frozen=True, eq=False, repr=False)
class EditableDeck(Deck):
    """A checked deck. It never changes: `add`, `change` and `remove` each return a new one.

    `unread` names the cards that are manual only because the game could not read them. `headings`
    gives the column that each heading of the deck's file stood for, or None if it was not read.
    """

    _: KW_ONLY
    origin: DeckOrigin | None = None
    unread: Mapping[str, Unread] = field(default_factory=dict)
    headings: Sequence[tuple[str, str | None]] = ()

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
        """This deck with a new card at its end. `values` fill further columns, such as `cost`."""
        row = Card(name, kind, count, text, source).row() | self._cells(values)
        return self.with_rows([*self.typed_rows(), row], self._in_play_unread)

    def change(self, card: str, /, **cells: str | int) -> EditableDeck:
        """This deck with other values in some of one card's columns.

        A card that now does something else loses its `source`, which would credit the wrong author.
        """
        old = self[card]
        rows, place = self.typed_rows(), self.cards.index(old)
        new = rows[place] | self._cells(cells)
        meaning = ("kind", "text", "cost", *old.values, *self._ability_columns())
        changed = {name for name in meaning if new.get(name, "") != rows[place].get(name, "")}
        if changed:
            new["source"] = cells.get("source", "")
        manual = self._in_play_unread
        if "logic" in cells:
            manual.discard(old.name)
        elif old.name in manual:
            manual.add(str(new["name"]))
        rows[place] = new
        deck = self.with_rows(rows, manual)
        if old.simulated and old.logic and "logic" not in cells:
            # Logic replaces the words, and also the cost if it states one of its own.
            is_reworded = changed & {"text", *self._ability_columns()}
            if is_reworded or ("cost" in changed and deck.cards[place].reads_as == old.reads_as):
                message = f"{old.name} still does what its logic says: {old.logic}"
                warnings.warn(message, stacklevel=2)
        return deck

    def remove(self, *cards: str) -> EditableDeck:
        """This deck without any copy of these cards."""
        gone = [self[name].name for name in cards]
        rows = [row for row in self.typed_rows() if row["name"] not in gone]
        return self.with_rows(rows, self._in_play_unread)

    def with_rows(
        self, rows: Sequence[Mapping[str, object]], manual: Collection[str] = ()
    ) -> EditableDeck:
        """A deck of other cards from the same file. Those named in `manual` may be unreadable."""
        game = find_game(self.game)
        try:
            checked = check_cards(CardList(rows).rows(game), game, manual)
        except UnreadCards as error:  # without the advice on loading a file
            raise InvalidInput([*error.problems, Problem(OWN_EFFECT_ADVICE)]) from None
        if checked.left_out:
            raise InvalidInput(checked.left_out)
        return replace(self, cards=tuple(checked.cards), unread=checked.unread)

    def as_typed(self) -> Deck:
        """The cards for writing down: an unread one has its own logic cell, and not "manual"."""
        cards = (
            replace(card, logic=self.unread[card.name].logic) if card.name in self.unread else card
            for card in self.cards
        )
        return Deck(self.game, tuple(cards), other_columns=self.other_columns)

    def typed_rows(self) -> list[dict[str, str | int]]:
        return self.as_typed().rows()

    def to_frame(self) -> pd.DataFrame:
        """One row a card. Every `deck` argument takes such a DataFrame back.

        If the game reads text, `simulated` and `reads_as` show what it makes of each card.
        """
        from workbench.formats.text_frame import TextFrame  # pandas is slow to import

        columns, *rows = self._table()
        frame = TextFrame(rows, columns=columns)
        origin = self.origin and {**vars(self.origin), "path": str(self.origin.path)}
        frame.attrs[FRAME_NOTE] = {
            "folder": self.folder and str(self.folder),
            "origin": origin,
            "unread": {name: self.unread[name].logic for name in self._in_play_unread},
        }
        return frame

    @property
    def notice(self) -> str:
        """What must be said wherever this deck is shown."""
        return find_game(self.game).deck_notice(self)

    @property
    def summary(self) -> str:
        """The game, the number of cards, and how many of them are manual."""
        title = find_game(self.game).title
        manual = sum(card.count > 0 and not card.simulated for card in self.cards)
        size = f"{title}: {self.size_text}."
        verb = "is" if manual == 1 else "are"
        return f"{size} {manual} of these {verb} manual, and not simulated." if manual else size

    @property
    def column_summary(self) -> str:
        """Which columns of the deck's file were used, and which were ignored."""
        used = [
            heading if heading.casefold() == column else f"{heading} (as {column})"
            for heading, column in self.headings
            if column
        ]
        ignored = [quote(heading) for heading, column in self.headings if not column]
        parts = {"Columns used": used, "Ignored": ignored}
        return " ".join(f"{what}: {listing(which)}." for what, which in parts.items() if which)

    @property
    def _in_play_unread(self) -> set[str]:
        """A card that is unread with a count of 0 has not been accepted as a manual one."""
        return {card.name for card in self.cards if card.count and card.name in self.unread}

    def _ability_columns(self) -> list[str]:
        """Those that the deck has, and the next one."""
        most = max(len(card.abilities) for card in self.cards)
        return [ability_column(n) for n in range(most + 1) if find_game(self.game).reads_text]

    def _cells(self, given: Mapping[str, str | int]) -> dict[str, str | int]:
        """`given` under the names of its columns, for which the sheet's headings may stand.

        A keyword has `_` for a space.
        """
        optional = optional_columns(find_game(self.game))
        columns = list(dict.fromkeys([*self.columns(), *optional, *self._ability_columns()]))
        known = {head: c for head, c in self.headings if c and c in columns}
        known |= {c: c for c in columns}
        proper = {name.replace(" ", "_"): c for name, c in known.items()} | known
        for name in given.keys() - proper.keys():
            raise WorkbenchError(unknown("column", name, columns))
        return {proper[name]: cell for name, cell in given.items()}

    def _table(self) -> list[list[Any]]:
        """The headings and the rows, with the game's reading of each card."""
        game = find_game(self.game)
        columns, *cells_of_cards = self.grid()
        shown = [c for c in READING_COLUMNS if game.reads_text and c not in columns]
        rows = zip(cells_of_cards, self.cards, strict=True)
        return [
            [*columns, *shown],
            *([*cells, *(getattr(card, column) for column in shown)] for cells, card in rows),
        ]

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Iterable[object]) -> str:
            style = "text-align:left;white-space:pre-line"
            return h("tr", (h(tag, str(cell), style=style) for cell in cells))

        columns, *rows = self._table()
        body = h("tbody", (line("td", row) for row in rows))
        table = h("table", h("thead", line("th", columns)), body)
        return str(h("div", table, h("p", f"{self.summary} {self.notice}".strip()), class_=NO_MATH))
