"""Typing a card, and trying, measuring and saving it."""

import threading
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets

from workbench.api import Table, deal
from workbench.decks import DeckSource, EditableDeck, load_deck, save_deck
from workbench.engine.cards import Deck
from workbench.engine.setup import Place, Setup
from workbench.errors import WorkbenchError
from workbench.files.paths import user_path
from workbench.games import all_games, find_game
from workbench.render.progress import watched
from workbench.spelling import number_between, plural
from workbench.widgets.bench import Panel
from workbench.widgets.card_editor_draft import DeckDraft
from workbench.widgets.card_editor_view import EditorView, action, card_parts, frame, offer
from workbench.widgets.drafts import PAUSE, Draft, Drafts
from workbench.widgets.errands import complaint
from workbench.widgets.later import Later
from workbench.widgets.markup import Content, Html, h, hint, join, select

Message = Mapping[str, Any]

_PLAYERS = 3  # on a table of its own


class CardEditor(ipywidgets.VBox):  # type: ignore[misc]
    """An editor for the deck of a table, for any other deck, or by default for a game's own.

    Cards are tried on that table. Without one, the editor deals its own and shows it.
    """

    def __init__(self, source: Table | DeckSource | None = None) -> None:
        if isinstance(source, Table):
            setup = source.position.setup
            self._table, deck = source, load_deck(setup.deck or setup.game.name)
        else:
            own = next(game.name for game in all_games() if game.deck is not None)
            deck = load_deck(own if source is None else source)
            seats = find_game(deck.game).seats
            self._table = deal(deck.game, _PLAYERS if _PLAYERS in seats else seats[0])
        self._own_table = self._table is not source
        self._draft = DeckDraft(deck)
        self._saved: tuple[Deck, Path | None, bytes] = deck, None, b""
        self._message: Content = None
        self._worth: Content = None
        self._progress: str | None = None
        self._lock = threading.RLock()
        self._lab = Later(0, self._failed)
        self._start = self._draft.typed()
        self._drafts, self._keeping = Drafts(Draft.of(self._start)), Later(PAUSE, self._failed)
        named = isinstance(source, str | PathLike) and user_path(source).is_file()
        file = str(source) if named else "my-deck.csv"
        self._view = EditorView(frame=join(frame(self._draft.kinds, file)))
        self._view.on_msg(lambda _, message, __: self._receive(message))
        super().__init__([self._view])
        self._redraw()

    @property
    def deck(self) -> EditableDeck:
        """The deck as it is typed. Raises `InvalidInput` while a card has a fault."""
        return self._draft.deck()

    @property
    def table(self) -> Table:
        """The table on which cards are tried."""
        return self._table

    def close(self) -> None:
        if lab := getattr(self, "_lab", None):
            lab.ask(None)
            for child in self.children:
                child.close()
        super().close()

    def __repr__(self) -> str:
        return f"<CardEditor: {self._draft.game.name}, {len(self._draft.entries)} different cards>"

    def _receive(self, message: Message) -> None:
        draft = self._draft
        changes: dict[str, Callable[[], None]] = {
            "type": lambda: draft.type(message["card"], message["fields"]),
            "add": draft.add,
            "remove": draft.remove,
            "restore": draft.restore,
            "resume": lambda: self._resume(int(message["index"])),
        }
        uses: dict[str, Callable[[], None]] = {
            "pick": lambda: self._pick(message["card"]),
            "try": lambda: self._try(message["fields"]["place"]),
            "measure": lambda: self._measure(message["fields"]["games"]),
            "stop": self._forget_worth,
            "discard": self._drafts.earlier.clear,
            "save": lambda: self._save(message["fields"]["file"], overwrite=False),
            "replace": lambda: self._save(message["path"], overwrite=True),
        }
        with self._lock:
            self._message = None
            try:
                if message["action"] in changes:
                    self._forget_worth()  # it was measured in another deck
                (changes | uses)[message["action"]]()
            except Exception as error:  # in a callback it would be lost
                self._complain(error)
            self._redraw()
        self._keeping.ask(lambda _: self._keep())

    @property
    def _unsaved(self) -> bool:
        return bool(self._draft.faults()) or self._draft.cards != self._saved[0].cards

    def _unsaved_work(self) -> Draft | None:
        typed = self._draft.typed()
        changed = sum(cells not in self._start for cells in typed)
        return Draft.of(typed, changed) if self._unsaved else None

    def _keep(self) -> None:
        with self._lock:
            self._drafts.write(self._unsaved_work())

    def _resume(self, index: int) -> None:
        for earlier in self._drafts.earlier[index : index + 1]:  # a second click may find none
            replaced = self._unsaved_work()
            self._draft.retype(earlier.content)
            self._drafts.exchange(earlier, replaced)

    def _pick(self, key: int) -> None:
        if key in self._draft.entries:
            self._draft.chosen = key

    def _try(self, place: str) -> None:
        deck, name = self.deck, self._card_in_play()
        table, target = self._table, self._setup.place_of[place]
        with table.as_one_change():
            if self._own_table and len(self.children) == 1:
                table.open(deal(deck.game, table.players, deck=deck).document())
            elif deck != self._setup.deck:
                table.edit.deck(deck)
            table.edit.move(name, target.name)
        if self._own_table and len(self.children) == 1:
            self.children += (Panel(table, "table"),)
        self._say(f"The table has this deck, and {name} is in {target.label}.")

    def _measure(self, games: object) -> None:
        deck, name, setup = self.deck, self._card_in_play(), self._setup
        count = number_between("The number of games", games, 1, 10**7)

        def job(replaced: Callable[[], bool]) -> None:
            from workbench.lab import card_worth  # the lab is slow to import

            def report(progress: str | None, worth: Content = None) -> None:
                with self._lock:
                    if not replaced():
                        self._progress, self._worth = progress, worth
                        self._redraw()

            with watched(lambda bar: report(bar or "Playing…"), replaced):
                result = card_worth(
                    deck.game,
                    players=len(setup.names),
                    rules=setup.chosen,
                    deck=deck,
                    cards=[name],
                    games=count,
                )
            report(None, h("div.worth", Html(result._repr_html_())))

        self._progress, self._worth = "Playing…", None
        self._lab.ask(job)

    def _forget_worth(self) -> None:
        self._lab.ask(None)
        self._progress = self._worth = None

    def _save(self, file: str, *, overwrite: bool) -> None:
        """The editor's own file is replaced unasked, unless something else has changed it."""
        deck, path = self.deck, user_path(file.strip())
        _, own_path, own_bytes = self._saved
        ours = path == own_path and path.is_file() and path.read_bytes() == own_bytes
        try:
            save_deck(deck, path, overwrite=overwrite or ours)
        except FileExistsError:
            warning = f"{path} already exists, and all else in it would be lost. "
            replace = action("Replace it", "replace", data_path=path)
            self._message = h("p.fault", f"⚠ {warning}", replace, role="alert")
        else:
            self._saved = deck, path, path.read_bytes()
            self._say(f"Saved {plural(len(deck), 'card')} in {path}.")

    def _card_in_play(self) -> str:
        card = self._draft.entry.card
        if not card.count:
            raise WorkbenchError(f"The deck has no copy of {card.name}. Raise its count.")
        return card.name

    @property
    def _setup(self) -> Setup:
        return self._table.position.setup

    def _places(self) -> list[Place]:
        """Where a player may have the chosen card. The hand of the player to move is first."""
        kind, position = self._draft.entry.card.kind, self._table.position
        mover = position.state.turn if position.to_move is None else position.to_move
        places = [p for p in self._setup.places if p.seat is not None and kind in p.zone.holds]
        return sorted(places, key=lambda p: (p.seat != mover, p.seat, -len(p.zone.holds)))

    def _say(self, text: str) -> None:
        self._message = h("p", f"✓ {text}", role="status")

    def _complain(self, error: Exception) -> None:
        self._message = h("p.fault", f"⚠ {complaint(error)}", role="alert")

    def _failed(self, error: Exception) -> None:
        with self._lock:
            self._progress = None
            self._complain(error)
            self._redraw()

    def _redraw(self) -> None:
        draft, faults = self._draft, self._draft.faults()
        blocked = {"disabled": bool(faults), "title": "Mend the faults first" if faults else None}
        places = {place.name: f"in {place.label}" for place in self._places()}
        parts = card_parts(draft, faults) | {
            "try": [
                select("Place", places, name="place"),
                action("Try it on the table", "try", "primary", **blocked),
            ],
            "measure": action("Measure its worth", "measure", **blocked)
            if self._progress is None
            else [action("Stop", "stop"), h("span.hint.grow.clip", self._progress)],
            "save": [
                action("Save the deck", "save", **blocked),
                hint("Not saved") if self._unsaved else None,
            ],
            "offer": offer(self._drafts.labels("changed card")),
            "message": self._message,
            "worth": self._worth,
        }
        with self._view.hold_sync():
            self._view.parts = {name: str(join(content)) for name, content in parts.items()}
            self._view.form = {"card": draft.chosen, **draft.entry.cells}
