"""What the parts of one device's screen share: who is looking, and their unfinished input."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.engine.model.move_text import LegalMove
from workbench.engine.play.position import Position
from workbench.errors import IllegalMove, RuleFault, WorkbenchError
from workbench.markup import Content, h
from workbench.render.wording import SPECTATOR
from workbench.seat.playtest import Playtest
from workbench.seat.refusals import read_move, why_not_card
from workbench.seat.rules import SeatRules
from workbench.seat.steps import SeatSteps
from workbench.ui.drawing import small_card
from workbench.ui.move_builder import CardRef
from workbench.ui.viewer import Notice, ViewerState

_LARGE_CARD = 132


class SeatState(ViewerState):
    """The device is passed round among `seats`. While nobody holds it, `seat` is `SPECTATOR`."""

    seat: int

    def __init__(self, game: Playtest, seats: tuple[int, ...]) -> None:
        super().__init__(seats[0] if len(seats) == 1 else SPECTATOR)
        self.game, self.seats = game, seats
        self.board_size: tuple[int, int | None] = (660, 490)  # on a phone, as high as it needs
        self.steps = SeatSteps(game, seats)
        self._seen = self._progress()
        self._rules = SeatRules(game.position.setup)

    def catch_up(self) -> None:
        """Drop the input that belonged to an earlier position."""
        if self._seen != (now := self._progress()):
            self._seen, self._builder = now, None
            if self.is_to_act:
                self.pile = None
            if self.message and self.message.failure:
                self.message = None

    def _progress(self) -> tuple[object, ...]:
        """A half-made sealed move outlasts those that others seal meanwhile."""
        shown = self.steps.present.ancestry()
        since = next((node for node in shown if not node.position.state.sealed_seats), None)
        return since, self.is_to_act, self.game.is_over

    def view_as(self, seat: int) -> None:
        self.seat = seat
        self.message = self.pile = self._builder = None

    @property
    def position(self) -> Position:
        """For a player who may seal a move before their turn, it has them to move."""
        position = self.steps.present.position
        return _with_mover(position, self.seat) if self._may_seal_early else position

    @property
    def _may_seal_early(self) -> bool:
        return len(self.seats) == 1 and self.game.may_seal_early(self.seat)

    @property
    def is_behind(self) -> bool:
        """Whether the screen stands still, because a player elsewhere has a private decision."""
        return self.steps.present is not self.game.node

    @property
    def awaited(self) -> int | None:
        """The seat that is shown as the one to act, or None if this device has made that move."""
        if self.is_behind:
            return None if self.position.to_move in self.seats else self.position.to_move
        return self.position.to_move if self.game.waiting_for is None else self.game.waiting_for

    @property
    def is_covered(self) -> bool:
        return self.seat == SPECTATOR

    @property
    def is_to_act(self) -> bool:
        return self.seat == self.game.waiting_for or self._may_seal_early

    @property
    def may_move(self) -> bool:
        return self.is_to_act and not self.game.manual_play

    @property
    def next_holder(self) -> int | None:
        """The player at this device who is to act, unless they hold it already."""
        seat = self.game.waiting_for
        return seat if seat in self.seats and seat != self.seat else None

    def legal_moves(self) -> Sequence[LegalMove]:
        return self.position.moves() if self.may_move else ()

    def make(self, move: LegalMove) -> None:
        self.pile = None
        if self._may_seal_early:
            self.game.seal_early(self.seat, move)
        else:
            self.game.play(move)

    def make_typed(self, text: str) -> None:
        if not self.may_move:
            raise WorkbenchError("It is not your move.")
        self.make(read_move(self.position, text))

    def explain_card(self, card: CardRef) -> None:
        """Show the card large, since a finger cannot hover, and why it cannot be played."""
        setup = self.position.setup
        clicked = setup.cards[card.face or 0]
        words: Content = f"{clicked.name} is in {card.place.label}."
        if self.may_move and card.place.seat == self.seat:
            explanation = why_not_card(self.position, clicked.name)
            words = self._refusal(explanation, explanation.rules)
        self.builder = self.builder.start()
        self.say(h("div.close-up", small_card(clicked, setup, _LARGE_CARD), h("div", words)))

    def cited(self, rules: Sequence[str]) -> Content:
        return self._rules.draw(rules)

    def _refusal(self, text: str, rules: Sequence[str]) -> Content:
        return [self._rules.without_ids(text), self.cited(rules)]

    def report(self, error: Exception) -> None:
        """Show why the player's input was refused. Any other error may name a hidden card."""
        content: Content = str(error)
        if isinstance(error, IllegalMove):
            content = self._refusal(str(error), error.rules)
        elif isinstance(error, RuleFault) or not isinstance(error, WorkbenchError):
            self.game.fault = error
            content = "That ran into an error in the game's rules, so nothing has changed."
        self.message = Notice(content, failure=True)


@lru_cache(maxsize=64)
def _with_mover(position: Position, seat: int) -> Position:
    state = position.copy_state()
    state.to_move = seat
    return Position.of(position.setup, state)
