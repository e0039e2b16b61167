"""Restoring a table's unsaved work."""

from workbench.markup import Content, Html, h
from workbench.ui.controls import button
from workbench.widgets.bench.autosave import TableAutosave
from workbench.widgets.bench.fragments import problem_list
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState
from workbench.widgets.core.draft_views import offer_buttons


class DraftRestorer(Section):
    """A section with buttons that restore drafts."""

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self.autosave = TableAutosave.of(self.table)

    def restore_button(self, content: Content, draft: str, look: str) -> Html:
        return button(content, self.restore, draft, look=look)

    @anytime
    def restore(self, draft: str) -> None:
        self.autosave.restore(draft)
        self.tell_failures()

    def tell_failures(self) -> None:
        """A failure may name any card, so a seat is told only that there is one."""
        if failures := self.table.failures:
            details = problem_list(failures) if self.state.seat is None else None
            self.state.say("Some of what this scenario expects is no longer true.", details)


class RestoreOffer(DraftRestorer):
    """Keeps drafts while the bench is open, and offers earlier ones without a card or a title."""

    name = "offer"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        with state.lock:
            super().__init__(state)
            self.autosave.attach(state)
        self.autosave.find_offers()

    def draw(self) -> Content:
        if not (restores := offer_buttons(self.autosave, self.restore_button)):
            return None
        offer = h("div", "There is unsaved work on this table from before.")
        buttons = h("div.wrap", restores, button("Discard", self.discard))
        return h("div.toast.offer", offer, buttons, role="status")

    @anytime
    def discard(self) -> None:
        self.autosave.discard()

    def close(self) -> None:
        self.autosave.flush()
        with self.table.lock:
            self.autosave.detach(self.state)
