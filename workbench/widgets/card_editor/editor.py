"""Typing a card, and trying, measuring and saving it."""

import json
import warnings
from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any

import ipywidgets

from workbench.engine.model.cards import Card
from workbench.engine.model.registry import all_games, find_game
from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place
from workbench.errors import WorkbenchError
from workbench.formats.decks import DeckSource, EditableDeck, load_deck
from workbench.formats.decks.origin import file_and_sheet
from workbench.formats.decks.saving import is_origin
from workbench.formats.decks.sheets.delimited import write_delimited
from workbench.formats.files.paths import user_path
from workbench.lab import card_worth
from workbench.markup import Content, Html, h, join
from workbench.names import number_between
from workbench.render.front_end import is_served
from workbench.table import Table, deal
from workbench.tasks.cancelling import is_cancelled
from workbench.tasks.debouncing import Debouncer
from workbench.tasks.progress import send_progress_to
from workbench.text import listing, plural
from workbench.ui.controls import hint, select
from workbench.widgets.bench.bench import Panel
from workbench.widgets.card_editor.autosave import DeckAutosave
from workbench.widgets.card_editor.cells import marked_cells, without_others
from workbench.widgets.card_editor.draft import DeckDraft
from workbench.widgets.card_editor.fair_cost import FairCost, typed_bounds
from workbench.widgets.card_editor.file import DeckFile
from workbench.widgets.card_editor.logic_view import logic_parts
from workbench.widgets.card_editor.view import (
    EditorView,
    action,
    card_parts,
    draft_parts,
    frame,
    recent_button,
    replace_warning,
)
from workbench.widgets.core.errors import error_text
from workbench.widgets.core.file_names import download_link, shortened

Message = Mapping[str, Any]

_FILE = "my-deck.csv"
_PLAYERS = 3  # on a table of its own


def _opened(source: DeckSource | None) -> tuple[EditableDeck, list[str]]:
    """The deck, and the warnings about its sheet, which the editor shows among its own words."""
    own = next(game.name for game in all_games() if game.deck is not None)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        deck = load_deck(own if source is None else source, manual=True)
    return deck, [str(each.message) for each in caught if each.category is UserWarning]


def _number_of_games(games: object) -> int:
    return number_between("The number of games", games, 1, 10**7)


class CardEditor(ipywidgets.VBox):  # type: ignore[misc]
    """An editor for the deck of a table, for any other deck, or by default for a game's own.

    Cards are tried on that table, and the editor follows other changes to its deck. Without one,
    the editor deals its own and shows it.
    """

    def __init__(self, source: Table | DeckSource | None = None) -> None:
        self._cautions: list[str] = []
        if isinstance(source, Table):
            setup = source.position.setup
            self._table, deck = source, load_deck(setup.deck or setup.game.name)
        else:
            deck, self._cautions = _opened(source)
            seats = find_game(deck.game).seats
            self._table = deal(deck.game, _PLAYERS if _PLAYERS in seats else seats[0])
        self._own_table = self._table is not source
        self._draft = DeckDraft(deck)
        opened = user_path(source) if isinstance(source, str | PathLike) else None
        opened = opened if opened and file_and_sheet(opened)[0].is_file() else None
        self._file = DeckFile(deck, opened)
        self._followed = deck
        self._message: Content = None
        self._worth: Content = None
        self._progress: str | None = None
        self._playing_for = ""  # the action whose games `_progress` is about
        self._listed = 0  # how many of the recent drafts are shown
        self._lock = self._table.lock  # one lock for both, as each may change the other
        self._worth_job = Debouncer(0, self._failed)
        self._autosave = DeckAutosave(self._draft, self._file, self._lock, self._autosaved)
        named = source if opened else shortened(self._file.sheet) if self._file.sheet else _FILE
        file = None if is_served() else str(named)
        self._view = EditorView(frame=join(frame(self._draft, file)))
        self._view.on_msg(lambda _, message, __: self._receive(message))
        super().__init__([self._view])
        self._autosave.find_offers()
        self._known_setup = self._setup
        self._unsubscribe: Callable[[], None] | None = self._table.subscribe(self._table_changed)
        self._redraw()

    @property
    def deck(self) -> EditableDeck:
        """The deck as it is typed. Raises `InvalidInput` while a card has a fault.

        A card that the game could not read when the deck was opened, and still cannot, is manual.
        """
        return self._draft.deck()

    @property
    def table(self) -> Table:
        """The table on which cards are tried."""
        return self._table

    def close(self) -> None:
        if unsubscribe := getattr(self, "_unsubscribe", None):
            self._unsubscribe = None
            unsubscribe()
            self._worth_job.cancel()
            self._autosave.flush()
            for child in self.children:
                child.close()
        super().close()

    def __repr__(self) -> str:
        return f"<CardEditor: {self._draft.game.name}, {len(self._draft.entries)} different cards>"

    def _receive(self, message: Message) -> None:
        draft = self._draft
        changes: dict[str, Callable[[], None]] = {
            "type": lambda: draft.type(message["card"], message["fields"]),
            "use": lambda: self._use(message["card"], json.loads(message["cells"])),
            "add": draft.add,
            "remove": lambda: draft.remove(message["card"]),
            "restore": draft.restore,
            "resume": lambda: self._autosave.restore(message["id"]),
        }
        uses: dict[str, Callable[[], None]] = {
            "pick": lambda: self._pick(message["card"]),
            "next": draft.choose_next_unread,
            "try": lambda: self._try(message["fields"]["place"]),
            "measure": lambda: self._measure(message["fields"]["games"]),
            "tune": lambda: self._find_fair_cost(message["fields"]),
            "stop": self._forget_worth,
            "discard": self._autosave.discard,
            "list": lambda: setattr(self, "_listed", int(message["most"])),
            "save": lambda: self._save(message["fields"]["file"], message.get("replacing")),
        }
        with self._lock:
            self._message = None
            try:
                if message["action"] in changes:
                    self._forget_worth()  # it was measured in another deck
                    self._autosave.changed()
                (changes | uses)[message["action"]]()
            except Exception as error:  # in a callback it would be lost
                self._show_error(error)
            self._redraw()

    def _table_changed(self) -> None:
        with self._lock:
            if self._setup is self._known_setup:
                return
            self._known_setup, deck = self._setup, self._setup.deck
            changed = not self._own_table and deck != self._followed
            if changed and deck and deck.game == self._followed.game:
                self._follow(load_deck(deck))
            self._redraw()

    def _follow(self, deck: EditableDeck) -> None:
        """Without this, trying a card would give the table back a deck that it has left."""
        untouched = not (self._autosave.unsaved or self._file.path)
        cards, old, self._followed = self._draft.cards, self._followed, deck
        kept = self._draft.follow(old, deck)
        self._autosave.offer_with(deck)
        if untouched:
            self._file.saved = deck.as_typed()
        if self._draft.cards != cards:
            self._forget_worth()
        ours = f" The editor keeps its own {listing(kept)}." if kept else ""
        self._message = h("p", f"The table's deck has changed.{ours}", role="status")

    def _pick(self, key: int) -> None:
        if key in self._draft.entries:
            self._draft.chosen = key

    def _try(self, place: str) -> None:
        deck, name = self.deck, self._card_in_play()
        table, target = self._table, self._setup.place_of[place]
        with table.cursor.as_one_change():
            if self._own_table and len(self.children) == 1:
                # The deck itself knows its folder for art, which its rows do not.
                table.open(deal(deck.game, table.players, deck=deck).document() | {"deck": deck})
            elif deck != self._setup.deck:
                table.edit.deck(deck)
            table.edit.move(name, target.name)
        if self._own_table and len(self.children) == 1:
            self.children += (Panel(table, "table"),)
        self._autosave.offer_with(deck)
        self._autosave.changed()
        manual = "" if deck[name].simulated else " It is manual: make its effect by editing."
        self._say(f"The table has this deck, and {name} is in {target.label}.{manual}")

    def _measure(self, games: object) -> None:
        deck, setup, count = self.deck, self._setup, _number_of_games(games)
        name = self._simulated_card(deck).name

        def measure() -> Content:
            players, rules = len(setup.names), setup.chosen
            result = card_worth(
                deck.game, players=players, rules=rules, deck=deck, cards=[name], games=count
            )
            return Html(result._repr_html_())

        self._play_in_background("measure", measure)

    def _find_fair_cost(self, fields: Mapping[str, str]) -> None:
        deck = self._draft.deck_without_marks()
        search = FairCost(
            self._setup.replace(deck=deck),
            self._simulated_card(deck),
            self._draft.chosen,
            marked_cells(self._draft.entry.cells),
            typed_bounds(fields["worth from"], fields["worth to"]),
            _number_of_games(fields["games"]),
        )
        self._play_in_background("tune", search.find)

    def _use(self, key: int, cells: Mapping[str, str]) -> None:
        if key in self._draft.entries:
            self._draft.overwrite(key, cells)
            self._say(f"{self._draft.entry.card.name} has the numbers that were found.")

    def _play_in_background(self, button: str, play: Callable[[], Content]) -> None:
        def report(progress: str | None, worth: Content = None) -> None:
            with self._lock:
                if not is_cancelled():
                    self._progress, self._worth = progress, worth
                    self._redraw()

        def job() -> None:
            with send_progress_to(lambda bar: report(bar or "Playing…")):
                found = play()
            report(None, h("div.worth", found))

        self._playing_for, self._progress, self._worth = button, "Playing…", None
        self._worth_job.submit(job)

    def _forget_worth(self) -> None:
        self._worth_job.cancel()
        self._progress = self._worth = None

    def _save(self, file: str, replacing: str | None) -> None:
        """Permission to replace holds only for the file that the warning named."""
        path, deck = self._file.named(file), self.deck
        try:
            written = self._file.save(deck, path, overwrite=str(path) == replacing)
        except FileExistsError:
            keeps_the_rest = is_origin(deck, path) or bool(file_and_sheet(path)[1])
            self._message = replace_warning(path, only_cards=keeps_the_rest)
            return
        self._autosave.offer_with(deck)
        self._autosave.changed()
        cards = plural(len(deck), "card")
        self._say(f"Saved {cards} in {path}." if written else f"{path} already holds these cards.")

    def _card_in_play(self) -> str:
        card = self._draft.entry.card
        if not card.count:
            raise WorkbenchError(f"The deck has no copy of {card.name}. Raise its count.")
        return card.name

    def _simulated_card(self, deck: EditableDeck) -> Card:
        card = deck[self._card_in_play()]
        if not card.simulated:
            raise WorkbenchError(
                f"{card.name} is manual, so bots do not play it. Give it its logic."
            )
        return card

    @property
    def _setup(self) -> Setup:
        return self._table.position.setup

    def _places(self) -> list[Place]:
        """Where the chosen card may lie. The mover's hand is first, and shared zones are last."""
        kind, position = self._draft.entry.card.kind, self._table.position
        mover = position.state.turn if position.to_move is None else position.to_move
        places = [p for p in self._setup.places if kind in p.zone.holds and p.name != "out"]
        return sorted(
            places, key=lambda p: (p.seat != mover, p.seat is None, p.seat or 0, -len(p.zone.holds))
        )

    def _say(self, text: str) -> None:
        self._message = h("p", f"✓ {text}", role="status")

    def _show_error(self, error: Exception) -> None:
        self._message = h("p.fault", f"⚠ {error_text(error)}", role="alert")

    def _failed(self, error: Exception) -> None:
        with self._lock:
            self._progress = None
            self._show_error(error)
            self._redraw()

    def _autosaved(self, error: Exception | None) -> None:
        with self._lock:
            if error:
                self._show_error(error)
            self._redraw()

    def _saving(self, blocked: Mapping[str, object]) -> Content:
        if not is_served():
            return [
                action("Save the deck", "save", **blocked),
                recent_button(self._listed),
                hint("Not saved") if self._autosave.unsaved else None,
            ]
        try:
            return download_link(_FILE, write_delimited(self.deck.as_typed(), ","))
        except WorkbenchError:
            return hint("Mend the faults, and the deck can be downloaded.")

    def _run_button(self, label: str, name: str, blocked: Mapping[str, object]) -> Html:
        is_running = self._progress is not None and self._playing_for == name
        return action("Stop", "stop") if is_running else action(label, name, **blocked)

    def _redraw(self) -> None:
        draft, faults = self._draft, self._draft.faults()
        blocked = {"disabled": bool(faults), "title": "Mend the faults first" if faults else None}
        places = {place.name: f"in {place.label}" for place in self._places()}
        parts = {
            **card_parts(draft, faults),
            **logic_parts(draft),
            "try": [
                select("Place", places, name="place"),
                action("Try it on the table", "try", "primary", **blocked),
            ],
            "measure": self._run_button("Measure its worth", "measure", blocked),
            "tune": self._run_button("Find a fair cost", "tune", {}),
            "save": self._saving(blocked),
            **draft_parts(self._autosave, self._listed),
            "message": self._message,
            "worth": self._worth if self._progress is None else h("p.hint.clip", self._progress),
            "cautions": [h("p.hint.caution", text) for text in self._cautions],
        }
        with self._view.hold_sync():
            self._view.parts = {name: str(join(content)) for name, content in parts.items()}
            self._view.autosaves = self._autosave.working
            self._view.form = {"card": draft.chosen, **without_others(draft.entry.cells)}
