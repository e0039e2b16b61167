"""The table itself, and what a click or a drop on it means."""

from workbench.errors import WorkbenchError
from workbench.history.differences import moved_cards
from workbench.markup import Content, Html, h, join
from workbench.render.table import table_svg
from workbench.text import plural
from workbench.ui.controls import hint
from workbench.ui.drawing import clickable_table
from workbench.widgets.bench.sections.base import Section, action


def _art_notice(faults: dict[str, str]) -> Content:
    if not faults:
        return None
    summary = h("summary", f"The art of {plural(len(faults), 'card')} cannot be shown")
    reasons = (hint(h("b", card), f": {fault}") for card, fault in faults.items())
    return h("details.art-faults", summary, reasons)


class Board(Section):
    name = "board"
    safe_for_seats = True
    _drawn: tuple[object, Html] | None = None

    def draw(self) -> Content:
        state = self.state
        key = state.revision, state.board_size, state.editing, state.preview
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = key, self._draw_afresh()
        return self._drawn[1]

    def _draw_afresh(self) -> Html:
        state, table, preview = self.state, self.table, self.state.preview
        moved = moved_cards(state.position, preview.position) if preview else table.cursor.moved
        art_faults: dict[str, str] = {}
        svg = table_svg(
            preview.position if preview else state.position,
            seat=state.seat,
            highlight=moved,
            problems=() if table.mid_move else table.problems,
            width=state.board_size[0],
            height=state.board_size[1],
            editing=state.editing,
            zoom="scripted",
            on_art_faults=art_faults.update,
        )
        return join(clickable_table(svg, "preview" if preview else "live"), _art_notice(art_faults))

    @action
    def click(self, place: int | None, index: int | None) -> None:
        """A click on a card, on a zone (`index` None) or in the palette (`place` None)."""
        if self.state.editing:
            self._click_to_edit(place, index)
        elif place is not None:
            self.state.click_card(self.state.card_at(place, index))

    @action
    def click_seat(self, seat: int) -> None:
        if not self.state.editing:
            self.state.click_seat(seat)

    def _click_to_edit(self, place: int | None, index: int | None) -> None:
        """Without dragging, one click selects a card and the next moves it."""
        state = self.state
        zone = None if place is None else state.position.setup.places[place].zone
        if state.selected == (place, index):
            state.selected = None
        elif state.selected and place is not None:
            self.drop(*state.selected, place, index if state.pile == place else None)
        elif zone and (zone.stack or zone.name == "out") and state.pile != place:
            state.pile = place
        elif index is not None:
            state.selected = place, index

    @action
    def drop(self, source: int | None, card: int, target: int, index: int | None) -> None:
        """Move the card at index `card` of `source`, or the face `card` from the palette."""
        if not self.state.editing:
            raise WorkbenchError("Cards can be moved by hand only in the Edit tab.")
        position = self.state.position
        setup = position.setup
        to = setup.places[target].name
        if source is None:
            self.table.edit.move(setup.cards[card].name, to, index=index)
            return
        if source == target and index is not None and card < index:
            index -= 1
        held = position.cards(setup.places[source])[card]
        self.table.edit.move(held.id or 0, to, index=index)
