"""The bar under the table: the next choice of a move, an event's rule, or a row of cards."""

from workbench.markup import Content, h
from workbench.render import wording
from workbench.text import fold
from workbench.ui.controls import button, call, field, hint, select
from workbench.ui.drawing import card_strip, small_card
from workbench.ui.phrases import pending_notes, question_in, rule_paragraph
from workbench.widgets.bench.fragments import problem_list, rule_dialog
from workbench.widgets.bench.sections.base import action, anytime
from workbench.widgets.bench.sections.paper import PaperChooser
from workbench.widgets.bench.sections.toolbar import LONGEST_RUN
from workbench.widgets.bench.state import BenchState


class ChoiceBar(PaperChooser):
    name = "choices"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self._search = self._kind = ""

    def draw(self) -> Content:
        state = self.state
        if state.editing:
            selected = ".".join("" if n is None else str(n) for n in state.selected or ())
            shown = self._palette() if state.pile is None else self.draw_pile()
            return h("div.editing", shown, data_chosen=selected)
        return h("div", self._playing(), data_targets=state.targets(), data_chosen=state.chosen())

    def _playing(self) -> Content:
        state, table = self.state, self.table
        if state.pile is not None:
            return self.draw_pile()
        if state.preview:
            return h("b", "This is a preview. Nothing changes until you fire.")
        if state.trigger:
            return hint(f"Triggering {state.trigger.name}. Choose in the tab, or click the table.")
        if table.event and table.cursor.event_index is not None and not state.builder.begun:
            return self._event()
        if table.question:
            return self.draw_question(table.question)
        if table.problems:
            listed = problem_list(table.problems) if state.seat is None else None
            return [h("b", "This position cannot occur."), listed]
        if table.position.ending:
            over = h("b", f"{wording.headline(table.position)}.")
            return [over, rule_paragraph(table.position.setup, table.position.ending.rule)]
        if not state.may_move:
            waiting = f"Let bots play until {table.players[state.seat or 0]} is to move"
            go_on = button(waiting, self.wait_for_turn, look="move", aria_keyshortcuts="1")
            asked = question_in(table.position) or h("b", f"{wording.headline(table.position)}.")
            return [asked, h("div.wrap", go_on), pending_notes(table.position)]
        reminders = self.draw_paper_notes(), self._manual_reminder()
        return [reminders, self.draw_move(), pending_notes(table.position)]

    def _manual_reminder(self) -> Content:
        """Straight after a manual card is played, ask for its effect."""
        reminder = "".join(event.reminder for event in self.table.node.events)
        if self.state.seat is not None or not reminder:
            return None
        return h("div.row", h("b.grow.ask", reminder), button("Edit the table", self.start_editing))

    def _event(self) -> Content:
        table, event = self.table, self.table.event
        assert event is not None
        event = table.node.shown_to(self.state.seat, event)
        count = f"Event {(table.cursor.event_index or 0) + 1} of {len(table.node.events)}"
        heading = h("b.grow.ask", event.told_to(self.state.seat))
        source = button("Source", self.source) if event.source and self.state.seat is None else None
        rule = rule_paragraph(table.position.setup, event.rule) if event.rule else None
        row = h(
            "div.row", h("span.badge", count), heading, source, button("Play on", self.finish_move)
        )
        return [row, h("div.wrap", rule)]

    def _palette(self) -> Content:
        setup, words = self.state.position.setup, fold(self._search).split()
        kinds = {"": "all kinds"} | {kind: kind for kind in setup.kinds}
        kind = self._kind if self._kind in kinds else ""
        cards = [
            h("span.card", small_card(card, setup), data_face=face)
            for face, card in enumerate(setup.cards)
            if card.count and kind in ("", card.kind)
            if all(word in fold(f"{card.name} {card.short} {card.text}") for word in words)
        ]
        search = field(
            "Search cards",
            self._search,
            type="search",
            placeholder="Search cards",
            data_do=call(self.search),
        )
        advice = hint("Drag a card to any zone. Click a pile to open it.")
        row = h("div.row", search, select("Kind", kinds, kind, data_do=call(self.set_kind)), advice)
        return [row, card_strip(cards or [hint("No card matches.")])]

    @action
    def wait_for_turn(self) -> None:
        for _ in range(LONGEST_RUN):
            if self.table.position.to_move in (None, self.state.seat) or self.table.problems:
                break
            self.table.step(bots=self.state.ready_bots())

    @action
    def finish_move(self) -> None:
        self.table.cursor.arrive(self.table.node)

    @action
    def source(self) -> None:
        self.state.dialog = rule_dialog(self.table.node, self.table.cursor.event_index or 0)

    @anytime
    def start_editing(self) -> None:
        if self.state.seat is None:
            self.state.open_tab("edit")

    @anytime
    def search(self, text: str) -> None:
        self._search = text

    @anytime
    def set_kind(self, kind: str) -> None:
        self._kind = kind
