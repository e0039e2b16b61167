"""The bar under the table: the next choice of a move, an event's rule, or a row of cards."""

from collections.abc import Iterable
from functools import lru_cache

from workbench.engine.model.cards import Card
from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place
from workbench.markup import Content, Html, h
from workbench.names import whole_number
from workbench.render import wording
from workbench.render.cards import art_folder, card_face, card_svg
from workbench.text import fold, plural
from workbench.widgets.bench.fragments import (
    pending_notes,
    problem_list,
    question_in,
    rule_dialog,
    rule_paragraph,
)
from workbench.widgets.bench.sections.base import action, anytime
from workbench.widgets.bench.sections.move_chooser import MoveChooser
from workbench.widgets.bench.sections.toolbar import LONGEST_RUN
from workbench.widgets.bench.state import BenchState
from workbench.widgets.core.controls import button, call, field, hint, select, submit


@lru_cache(maxsize=512)
def _small_card(card: Card, setup: Setup) -> Html:
    return card_svg(card_face(card, setup.game, art_folder(setup)), width=44)


class ChoiceBar(MoveChooser):
    name = "choices"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self._search = self._kind = ""

    def draw(self) -> Content:
        state = self.state
        if state.editing:
            selected = ".".join("" if n is None else str(n) for n in state.selected or ())
            shown = self._palette() if state.pile is None else self._pile()
            return h("div.editing", shown, data_chosen=selected)
        chosen = " ".join(card.key for card in state.builder.cards)
        return h("div", self._playing(), data_targets=self._targets(), data_chosen=chosen)

    def _playing(self) -> Content:
        state, table = self.state, self.table
        if state.pile is not None:
            return self._pile()
        if state.preview:
            return h("b", "This is a preview. Nothing changes until you fire.")
        if state.trigger:
            return hint(f"Triggering {state.trigger.name}. Choose in the tab, or click the table.")
        if table.event and table.cursor.event_index is not None and not state.builder.begun:
            return self._event()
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
        typed = field("Type a move", name="text", placeholder="or type a move", required=True)
        form = h("form.row.typed", typed, submit("Play", self.play), data_clears=True)
        options = self.draw_options(None if state.builder.begun else form)
        return [self._manual_reminder(), options, pending_notes(table.position)]

    def _manual_reminder(self) -> Content:
        """Straight after a manual card is played, ask for its effect."""
        reminder = "".join(event.reminder for event in self.table.node.events)
        if self.state.seat is not None or not reminder:
            return None
        return h("div.row", h("b.grow.ask", reminder), button("Edit the table", self.start_editing))

    def _targets(self) -> str:
        """The keys of the cards and seats that a click could choose next."""
        builder = self.state.builder
        parts = builder.open_parts()
        free = [card for card in self.state.card_refs() if card not in builder.cards]
        if not builder.begun:  # other players' cards are raised once they are asked for
            free = [card for card in free if card.place.seat in (None, self.table.position.to_move)]
        cards = [card.key for card in free if any(map(card.makes, parts))]
        seats = {part.seat for part in parts if part.face is None} if builder.begun else set()
        return " ".join([*cards, *sorted(f"@{seat}" for seat in seats - {None})])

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

    def _pile(self) -> Content:
        state = self.state
        place = state.position.setup.places[state.pile or 0]
        held = state.position.cards(place, state.seat)
        cards = [
            h(
                "span.card",
                _small_card(one.card, state.position.setup),
                h("small", "pin") if one.pinned else None,
                data_index=index,
            )
            for index, one in enumerate(held)
            if one.card
        ]
        unseen = f" ({len(held) - len(cards)} not seen)" if len(cards) < len(held) else ""
        title = f"{plural(len(held), 'card')} in {place.label}, top first{unseen}"
        close = button("Close", self.close_pile, aria_keyshortcuts="Escape")
        return [h("div.row", h("b.grow.clip", title), close), _strip(cards, place)]

    def _palette(self) -> Content:
        setup, words = self.state.position.setup, fold(self._search).split()
        kinds = {"": "all kinds"} | {kind: kind for kind in setup.kinds}
        kind = self._kind if self._kind in kinds else ""
        cards = [
            h("span.card", _small_card(card, setup), data_face=face)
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
        return [row, _strip(cards or [hint("No card matches.")])]

    @action
    def play(self, text: str) -> None:
        """A bare number stands for the one option that has that amount."""
        self.state.need_own_move()
        options, number = self.state.builder.options(), whole_number(text)
        meant = [one for one in options if one.amount and one.amount.value == number]
        if len(meant) == 1:
            self.state.choose(meant[0].moves)
        else:
            self.table.play(text)

    @action
    def wait_for_turn(self) -> None:
        for _ in range(LONGEST_RUN):
            if self.table.position.to_move in (None, self.state.seat) or self.table.problems:
                break
            self.table.step(bots=self.state.bots)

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
    def close_pile(self) -> None:
        self.state.pile = None

    @anytime
    def search(self, text: str) -> None:
        self._search = text

    @anytime
    def set_kind(self, kind: str) -> None:
        self._kind = kind


def _strip(cards: Iterable[Html], place: Place | None = None) -> Html:
    name = place.label if place else "Palette"
    number = place.number if place else None
    return h("div.strip.live", cards, tabindex=0, aria_label=name, data_place=number, data_key=name)
