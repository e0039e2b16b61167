"""The table itself, and what a click or a drop on it means."""

import re

from workbench.engine.model.move_text import LegalMove
from workbench.errors import WorkbenchError
from workbench.history.differences import moved_cards
from workbench.render import wording
from workbench.render.table import table_svg
from workbench.widgets.bench.choosing import Spot
from workbench.widgets.bench.desk import Section, action
from workbench.widgets.core.markup import Content, Html, h

_HIDDEN_USE = re.compile(r"<use href(=[^>]* data-zoomed=)")


class Board(Section):
    name = "board"
    for_seats = True
    _drawn: tuple[object, Html] | None = None

    def draw(self) -> Content:
        desk = self.desk
        preview = desk.preview
        key = desk.revision, desk.board_size, desk.editing, preview
        if self._drawn is None or self._drawn[0] != key:
            svg = table_svg(
                preview.position if preview else desk.position,
                seat=desk.seat,
                highlight=moved_cards(desk.position, preview.position)
                if preview
                else self.table.cursor.moved,
                problems=() if self.table.mid_move else self.table.problems,
                width=desk.board_size[0],
                height=desk.board_size[1],
                editing=desk.editing,
                zoom="scripted",
            )
            # A browser copies out even a hidden <use>, so the script links one as it zooms.
            svg = _HIDDEN_USE.sub(r"<use data-href\1", svg)
            help_ = "The table. Arrow keys go from card to card, and Enter picks one."
            self._drawn = (
                key,
                h(
                    "div.preview" if preview else "div.live",
                    Html(svg),
                    tabindex=0,
                    aria_label=help_,
                ),
            )
        return self._drawn[1]

    @action
    def click(self, place: int | None, index: int | None) -> None:
        """A click on a card, on a zone (`index` None) or in the palette (`place` None)."""
        if self.desk.editing:
            self._click_to_edit(place, index)
        elif place is not None:
            spots = (s for s in self.desk.spots() if s.place.number == place)
            zone = self.desk.position.setup.places[place]
            self._click_to_play(next((s for s in spots if s.index_ == index), Spot(zone, 0, None)))

    def _click_to_play(self, spot: Spot) -> None:
        desk, choosing = self.desk, self.desk.choosing
        piled = spot.place.zone.stack and desk.pile != spot.place.number
        if piled and desk.seat is None and spot.place.zone.seen_by == "nobody":
            spot = spot._replace(face=None)
        named = choosing.naming(spot)
        if spot in choosing.spots and len(named) > 1:
            desk.choosing = choosing.start()
        elif named and (choosing.begun or (piled and named[0].parts[-1].zone)):
            self._narrow(named, spot)
        elif piled or spot.place.zone.name == "out":
            desk.pile = spot.place.number
        elif named := choosing.start().naming(spot):
            desk.choosing, desk.pile = choosing.start().narrowed(named, spot), None
        elif spot.place.seat is not None and (aimed := choosing.aiming_at(spot.place.seat)):
            self._narrow(aimed)
        elif spot.face is not None and desk.aim is None:
            desk.choosing = choosing.start()
            self._explain(spot)

    def _narrow(self, moves: list[LegalMove], *spots: Spot) -> None:
        self.desk.pile = None
        self.desk.choose(moves, *spots)

    def _explain(self, spot: Spot) -> None:
        self.desk.need_own_move()
        position = self.desk.position
        name = position.setup.cards[spot.face or 0].name
        if spot.rival:
            self.desk.say(f"That {name} is in {spot.place.label}. {wording.headline(position)}.")
        else:
            self.desk.explain(self.table.why_not(name))

    @action
    def click_seat(self, seat: int) -> None:
        if not self.desk.editing and (aimed := self.desk.choosing.aiming_at(seat)):
            self._narrow(aimed)

    def _click_to_edit(self, place: int | None, index: int | None) -> None:
        """Without dragging, one click lifts a card and the next puts it down."""
        desk = self.desk
        zone = None if place is None else desk.position.setup.places[place].zone
        if desk.lifted == (place, index):
            desk.lifted = None
        elif desk.lifted and place is not None:
            self.drop(*desk.lifted, place, index if desk.pile == place else None)
        elif zone and (zone.stack or zone.name == "out") and desk.pile != place:
            desk.pile = place
        elif index is not None:
            desk.lifted = place, index

    @action
    def drop(self, source: int | None, card: int, target: int, index: int | None) -> None:
        """Move the card at index `card` of `source`, or the face `card` from the palette."""
        if not self.desk.editing:
            raise WorkbenchError("Cards can be moved by hand only in the Edit tab.")
        position = self.desk.position
        setup = position.setup
        to = setup.places[target].name
        if source is None:
            self.table.edit.move(setup.cards[card].name, to, index=index)
            return
        if source == target and index is not None and card < index:
            index -= 1
        held = position.cards(setup.places[source])[card]
        self.table.edit.move(held.id or 0, to, index=index)
