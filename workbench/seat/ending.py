"""The end of a game: giving it up, the result, ratings and remarks, and the file to send back."""

from workbench.formats.playtest import RATINGS
from workbench.markup import Content, Html, h
from workbench.render import wording
from workbench.seat.playtest import LONGEST_REMARKS
from workbench.seat.state import SeatState
from workbench.ui.actions import anytime
from workbench.ui.controls import button, call, hint


class EndingForm:
    """The file holds every secret, so it is given only when the game is over, and on request."""

    name = "ending"

    def __init__(self, state: SeatState, gives_file: bool) -> None:
        self.state, self._game, self._gives_file = state, state.game, gives_file
        self.file: dict[str, str] | None = None  # to be sent with the next update
        self._is_finished = False

    @property
    def may_stop(self) -> bool:
        """Nobody ends a game for people at other devices."""
        return not self._game.is_over and len(self.state.seats) == len(self._game.humans)

    def result(self) -> str:
        position, seats = self.state.position, self.state.seats
        if position.ending is None:
            return "The game was ended early."
        has_won = len(seats) == 1 and seats[0] in position.winners and not position.ending.stalled
        return f"{'Well played! ' if has_won else ''}{wording.headline(position)}."

    def draw(self) -> Content:
        if not self._game.is_over:
            return None
        position = self.state.position
        scores = wording.scores(position) if position.ending else ""
        label = "Save the file to send back" if self._gives_file else "Done"
        thanks = "Thank you. Your answers are kept."
        if self._gives_file:
            thanks = f"Thank you. Send {self._game.file_name} to the designer."
        return h(
            "div",
            h("h3", self.result()),
            h("p", scores) if scores else None,
            self.state.cited([position.ending.rule] if position.ending else []),
            map(self._questions, self.state.seats),
            button(label, self.finish, look="primary.large"),
            h("p", thanks if self._is_finished else None, role="status"),
        )

    def _questions(self, seat: int) -> Html:
        player = self._game.record.players[seat]
        ratings = (
            button(str(n), self.rate, seat, n, aria_pressed=str(n == player.rating).lower())
            for n in RATINGS
        )
        remarks = h(
            "textarea",
            "\n",
            player.remarks,
            rows=3,
            maxlength=LONGEST_REMARKS,
            aria_label=f"{player.name}'s remarks",
            placeholder="What was fun, dull or unclear?",
            data_do=call(self.remark, seat),
            data_live=True,
        )
        return h(
            "fieldset",
            h("legend", f"{player.name}, how much did you enjoy it?"),
            h("div.row.ratings", hint("Not at all"), ratings, hint("A lot")),
            remarks,
        )

    @anytime
    def ask_to_stop(self) -> None:
        if self.may_stop:
            confirm = button("End it", self.stop, look="primary")
            self.state.say("End the game here, and say what you thought of it? ", confirm)

    @anytime
    def stop(self) -> None:
        if self.may_stop:
            self._game.stop()

    @anytime
    def rate(self, seat: int, rating: int) -> None:
        if self._game.is_over and seat in self.state.seats:
            self._game.rate(seat, rating)
            self._is_finished = False

    @anytime
    def remark(self, seat: int, text: str) -> None:
        if self._game.is_over and seat in self.state.seats:
            is_new = text != self._game.record.players[seat].remarks
            self._game.remark(seat, text)
            self._is_finished &= not is_new

    @anytime
    def finish(self) -> None:
        self._is_finished = self._game.is_over
        if self._is_finished and self._gives_file:
            self.file = {"name": self._game.file_name, "text": self._game.as_yaml()}
