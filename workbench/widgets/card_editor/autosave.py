"""Keeping a card editor's unsaved cards across a kernel restart."""

import json
import threading
from collections.abc import Callable
from functools import partial

from workbench.engine.model.cards import Deck
from workbench.errors import WorkbenchError
from workbench.render.cards import card_face, card_svg
from workbench.widgets.card_editor.cells import main_cells
from workbench.widgets.card_editor.draft import DeckDraft
from workbench.widgets.card_editor.file import DeckFile
from workbench.widgets.core.autosave import Autosave, WorkState
from workbench.widgets.core.drafts import Draft, Work, file_origin, start_origin


class DeckAutosave(Autosave):
    kind, unit = "deck", "changed card"

    def __init__(
        self,
        typed: DeckDraft,
        file: DeckFile,
        lock: threading.RLock,
        report: Callable[[Exception | None], None],
    ) -> None:
        super().__init__(lock)
        self._typed, self._file, self._report = typed, file, report
        self._origins: set[str] = set()
        self.offer_with(file.saved)

    @property
    def unsaved(self) -> bool:
        return bool(self._typed.faults()) or self._typed.cards != self._file.saved.cards

    def offer_with(self, deck: Deck) -> None:
        """Offer the work to an editor that starts with `deck` or with the present file.

        After a deck is tried or saved, the same cell starts with that deck.
        """
        self._origins.add(start_origin([main_cells(card) for card in deck]))
        if self._file.path:
            self._origins.add(file_origin(self._file.path))

    def work_state(self) -> WorkState:
        typed, shown = self._typed, self._typed.entry.card
        changed = {card.name for card in set(typed.cards) ^ set(self._file.saved)}
        path = str(self._file.path or "")
        work = Work(self.kind, json.dumps(typed.rows()), len(changed), path, typed.game.name)
        picture = partial(card_svg, card_face(shown, typed.game))
        return WorkState(work, self.unsaved, frozenset(self._origins), picture)

    def load(self, draft: Draft) -> None:
        if draft.work.game not in ("", self._typed.game.name):
            raise WorkbenchError(f"Those cards are for {draft.work.game}.")
        self._typed.retype(draft.work.content)
        self._file.disown()

    def report(self, error: Exception | None) -> None:
        self._report(error)
