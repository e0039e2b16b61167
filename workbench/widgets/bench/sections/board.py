"""The table itself, and what a click or a drop on it means."""

import re

from workbench.engine.model.move_text import LegalMove
from workbench.errors import WorkbenchError
from workbench.history.differences import moved_cards
from workbench.markup import Content, Html, h
from workbench.render import wording
from workbench.render.table import table_svg
from workbench.widgets.bench.fragments import card_reading
from workbench.widgets.bench.move_builder import CardRef
from workbench.widgets.bench.sections.base import Section, action

_HELP = "The table. Arrow keys go from card to card, and Enter picks one."
_HIDDEN_USE = re.compile(r"<use href(=[^>]* data-zoomed=)")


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
        svg = table_svg(
            preview.position if preview else state.position,
            seat=state.seat,
            highlight=moved,
            problems=() if table.mid_move else table.problems,
            width=state.board_size[0],
            height=state.board_size[1],
            editing=state.editing,
            zoom="scripted",
        )
        # A browser copies out even a hidden <use>, so the script links one as it zooms.
        unlinked = Html(_HIDDEN_USE.sub(r"<use data-href\1", str(svg)))  # Html would escape it
        return h("div.preview" if preview else "div.live", unlinked, tabindex=0, aria_label=_HELP)

    @action
    def click(self, place: int | None, index: int | None) -> None:
        """A click on a card, on a zone (`index` None) or in the palette (`place` None)."""
        if self.state.editing:
            self._click_to_edit(place, index)
        elif place is not None:
            cards = (card for card in self.state.card_refs() if card.place.number == place)
            zone = self.state.position.setup.places[place]
            clicked = next((card for card in cards if card.index_ == index), None)
            self._click_to_play(clicked or CardRef(zone, 0, None))

    def _click_to_play(self, card: CardRef) -> None:
        state, builder = self.state, self.state.builder
        in_closed_pile = card.place.zone.stack and state.pile != card.place.number
        if in_closed_pile and state.seat is None and card.place.zone.seen_by == "nobody":
            card = card._replace(face=None)
        named = builder.naming(card)
        if card in builder.cards and len(named) > 1:
            state.builder = builder.start()
        elif named and (builder.begun or (in_closed_pile and named[0].parts[-1].zone)):
            self._narrow(named, card)
        elif in_closed_pile or card.place.zone.name == "out":
            state.pile = card.place.number
        elif named := builder.start().naming(card):
            state.builder, state.pile = builder.start().narrowed(named, card), None
        elif card.place.seat is not None and (targeting := builder.targeting(card.place.seat)):
            self._narrow(targeting)
        elif card.face is not None and state.trigger is None:
            state.builder = builder.start()
            self._explain(card)

    def _narrow(self, moves: list[LegalMove], *cards: CardRef) -> None:
        self.state.pile = None
        self.state.choose(moves, *cards)

    def _explain(self, card: CardRef) -> None:
        self.state.need_own_move()
        position = self.state.position
        name = position.setup.cards[card.face or 0].name
        if card.shadowed:
            self.state.say(f"That {name} is in {card.place.label}. {wording.headline(position)}.")
        else:
            card_read = card_reading(position.setup.cards[card.face or 0])
            self.state.explain(self.table.why_not(name), card_read)

    @action
    def click_seat(self, seat: int) -> None:
        if not self.state.editing and (targeting := self.state.builder.targeting(seat)):
            self._narrow(targeting)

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
