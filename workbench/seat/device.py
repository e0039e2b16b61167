"""One browser's place at a playtest: all that it is sent, and all that it can do."""

import hashlib
from collections.abc import Iterable
from typing import Any

from workbench.errors import WorkbenchError
from workbench.markup import Content, h, join
from workbench.seat.board import SeatBoard
from workbench.seat.by_hand import ByHandForms
from workbench.seat.choices import SeatChoices
from workbench.seat.ending import EndingForm
from workbench.seat.log import SeatLog
from workbench.seat.messages import read_request, read_size
from workbench.seat.playtest import Playtest
from workbench.seat.state import SeatState
from workbench.ui.actions import action, anytime
from workbench.ui.controls import button
from workbench.ui.drawing import SentArt


class Device:
    """A browser tab in which `seats` are played: by default all the people's, passed round.

    With `gives_file` it offers the playtest file at the end. With `sets_pace` it asks for each
    bot's move after a pause, and without that its owner calls `Playtest.advance`.
    """

    name = "game"

    def __init__(
        self,
        game: Playtest,
        seats: Iterable[int] | None = None,
        *,
        gives_file: bool = True,
        sets_pace: bool = True,
    ) -> None:
        own = game.humans if seats is None else tuple(sorted(set(seats)))
        if not own or not set(own) <= set(game.humans):
            raise WorkbenchError("A device needs one or more of the seats that people play.")
        self.game, self._sets_pace = game, sets_pace
        self._state = state = SeatState(game, own)
        self._board, self._log, self._choices = SeatBoard(state), SeatLog(state), SeatChoices(state)
        self._by_hand, self._ending = ByHandForms(state), EndingForm(state, gives_file)
        parts = self, self._board, self._log, self._choices, self._by_hand, self._ending
        self._parts = {part.name: part for part in parts}
        self._art = SentArt()

    @property
    def is_behind(self) -> bool:
        """Whether it must be sent no update, as that would tell of someone's private decision."""
        return self._state.is_behind and not (self.game.is_over or self.game.is_stuck)

    def receive(self, message: object) -> None:
        """Carry out what the player did. A malformed or stale message changes nothing."""
        if not isinstance(message, dict):
            return
        state = self._state
        with self.game.lock:
            state.catch_up()
            if size := read_size(message.get("size")):
                state.board_size, self._art = size, SentArt()  # the page may be a new one
            request = read_request(self._parts, message)
            if not request or (request.needs_version and message.get("version") != self._version()):
                return
            if request.call.func != self.advance:  # a player may still be reading
                state.message = None
            try:
                request.call()
            except Exception as error:
                state.report(error)

    def update(self) -> dict[str, Any]:
        """The whole screen, as data for the client's `show`."""
        state, game = self._state, self.game
        with game.lock:
            state.catch_up()
            slots: dict[str, Content] = {
                "status": self._status(),
                "board": self._board.draw(),
                "latest": self._log.latest(),
                "message": state.message.draw(self.dismiss) if state.message else None,
                "choices": self._by_hand.draw() or self._choices.draw(),
                "ending": self._ending.draw(),
                "log": self._log.draw(),
            }
            split = {name: self._art.split(join(content)) for name, content in slots.items()}
            file, self._ending.file = self._ending.file, None
            return {
                "version": self._version(),
                "slots": {name: html for name, (html, _) in split.items()},
                "art": [art for _, art in split.values() if art],
                "pause": self._log.pause() if self._sets_pace and game.can_advance else None,
                "actor": state.position.to_move,
                "failed": bool(state.message and state.message.failure),
                "file": file,
            }

    def _version(self) -> str:
        """It changes whenever a click could mean something else, and outlasts a restart."""
        state, builder = self._state, self._state.builder
        chosen = builder.begun, state.chosen(), list(map(str, builder.moves))
        digest = hashlib.sha256(ascii([state.seat, state.pile, chosen]).encode()).hexdigest()
        return f"{state.steps.number}-{digest[:8]}"

    def _status(self) -> Content:
        state, game = self._state, self.game
        if state.is_to_act:
            is_answer = state.position.phase.in_chain
            status = h("b.yours", f"Your {'answer' if is_answer else 'move'}, {self._viewer()}")
        elif game.is_over:
            status = h("b", "Game over")
        else:
            seat = state.awaited
            status = h("b", f"Waiting for {'the others' if seat is None else game.names[seat]}")
        stop = button("End game", self._ending.ask_to_stop) if self._ending.may_stop else None
        return [h("span.grow.clip", status, role="status"), stop]

    def _viewer(self) -> str:
        return self.game.names[self._state.seat]

    @action
    def advance(self) -> None:
        if self._sets_pace:
            self.game.advance()

    @anytime
    def dismiss(self) -> None:
        self._state.message = None
