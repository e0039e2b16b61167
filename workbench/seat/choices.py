"""The bar under a seat's table: its next choice, the hand-over, or whom it is waiting for."""

from workbench.engine.model.cards import Card
from workbench.markup import Content, h
from workbench.render import wording
from workbench.render.cards import card_face
from workbench.seat import manual_cards
from workbench.seat.state import SeatState
from workbench.ui.actions import action
from workbench.ui.controls import button, hint
from workbench.ui.move_chooser import MoveChooser
from workbench.ui.phrases import pending_notes, question_in


class SeatChoices(MoveChooser[SeatState]):
    name = "choices"
    pile_card_width = 64

    def __init__(self, state: SeatState) -> None:
        self.state = state

    def describe(self, card: Card) -> Content:
        description = card_face(card, self.state.position.setup.game).description
        return hint(description) if description != card.name else None

    def draw(self) -> Content:
        state = self.state
        if state.may_move:
            marks = {"data_targets": state.targets(), "data_chosen": state.chosen()}
            move = [self.draw_move(), self._manual_uses(), pending_notes(state.position)]
            return h("div", move if state.pile is None else self.draw_pile(), **marks)
        return h("div", self._waiting() if state.pile is None else self.draw_pile())

    def _manual_uses(self) -> Content:
        plays = () if self.state.builder.begun else manual_cards.usable_cards(self.state.position)
        names = [play.card.name for play in plays]
        uses = [button(f"Use {name} by hand", self.use_by_hand, name) for name in names]
        return h("div.wrap", uses) if uses else None

    def _waiting(self) -> Content:
        state, game = self.state, self.state.game
        if game.is_over:
            return None
        if game.is_stuck:
            return h("b", "The game cannot go on, because of an error in its rules or in a bot.")
        if state.next_holder is not None:
            return self._hand_over(game.names[state.next_holder])
        if game.has_sealed_early(state.seat):
            return h("b", "Your move is sealed.")
        if state.awaited is None:
            return h("b", "Your move is made. It is shown when the game goes on.")
        if not state.is_behind and (play := game.manual_play):
            return h("b", f"{game.names[play.seat]} carries out {play.card.name} by hand.")
        asked = question_in(state.position) or h("b", f"{wording.headline(state.position)}.")
        return [asked, pending_notes(state.position)]

    def _hand_over(self, name: str) -> Content:
        """Two presses, so that the last player sees what their move did, and the next does not."""
        if self.state.is_covered:
            advice = f"Pass the device to {name}. Only what everybody may see is shown."
            press = button(f"I am {name}: show my cards", self.uncover, look="primary.large")
        else:
            advice = f"{name} is next."
            look = {"look": "primary.large", "aria_keyshortcuts": "1"}
            press = button("Hide my cards", self.cover, **look)
        return h("div.hand-over", h("b", advice), press)

    @action
    def use_by_hand(self, name: str) -> None:
        position = self.state.position
        for play in manual_cards.usable_cards(position) if self.state.may_move else ():
            if play.card.name == name:
                self.state.game.edit(*manual_cards.use(position, play))

    @action
    def cover(self) -> None:
        if self.state.next_holder is not None:
            self.state.view_as(wording.SPECTATOR)

    @action
    def uncover(self) -> None:
        if self.state.is_covered and (seat := self.state.next_holder) is not None:
            self.state.view_as(seat)
