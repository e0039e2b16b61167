"""The forms with which a player carries out a manual card."""

from workbench.errors import WorkbenchError
from workbench.markup import Content, h
from workbench.names import number_between
from workbench.render.cards import card_face
from workbench.seat import manual_cards
from workbench.seat.state import SeatState
from workbench.ui.actions import action
from workbench.ui.controls import button, field, hint, select, submit

_LARGEST_CHANGE = 9_999


class ByHandForms:
    name = "by_hand"

    def __init__(self, state: SeatState) -> None:
        self.state = state

    def draw(self) -> Content:
        state, setup = self.state, self.state.position.setup
        if not state.is_to_act or state.pile is not None or not (play := state.game.manual_play):
            return None
        heading = h("b.grow.ask", f"Carry out {play.card.name} by hand. All are told what you do.")
        cards = select("Card", self._cards(), name="card")
        zones = select("To", {place.name: place.label for place in setup.places}, name="to")
        forms = [h("form.row", cards, "to", zones, submit("Move", self.move))]
        if numbers := list(manual_cards.public_numbers(state.position)):
            amount = field("Amount", 1, name="amount", type="number", required=True)
            number = select("Number", numbers, name="number")
            forms.append(h("form.row", amount, "to", number, submit("Add", self.add)))
        return h(
            "div",
            h("div.row", heading, button("Done", self.finish, look="primary")),
            hint(card_face(play.card, setup.game).description),
            h("div.wrap.by-hand", forms),
        )

    def _cards(self) -> list[str]:
        movable = manual_cards.movable_cards(self.state.position, self.state.seat)
        return [card.label for card in movable]

    def _seat(self) -> int:
        if not (self.state.is_to_act and self.state.game.manual_play):
            raise WorkbenchError("You have no manual card to carry out.")
        return self.state.seat

    @action
    def move(self, card: str, to: str) -> None:
        seat, position = self._seat(), self.state.position
        for movable in manual_cards.movable_cards(position, seat):
            if movable.label == card:
                target = position.setup.place_of[to]
                self.state.game.edit(*manual_cards.move_card(position, seat, movable, target))

    @action
    def add(self, amount: str, number: str) -> None:
        seat, position = self._seat(), self.state.position
        change = number_between("The amount", amount, -_LARGEST_CHANGE, _LARGEST_CHANGE)
        if number in manual_cards.public_numbers(position):
            self.state.game.edit(*manual_cards.add_to_number(position, seat, number, change))

    @action
    def finish(self) -> None:
        self.state.game.edit(*manual_cards.finish(self.state.position, self._seat()))
