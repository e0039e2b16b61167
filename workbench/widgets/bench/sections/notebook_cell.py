"""The button that puts the present position into the notebook as a cell."""

from collections.abc import Callable
from typing import Any

from workbench.history.loading import Scenario
from workbench.markup import Content, join
from workbench.output.sharing.position_code import designers_cell, seats_cell
from workbench.render.front_end import is_served
from workbench.ui.controls import button, hint
from workbench.widgets.bench.fragments import copyable
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState


class NotebookCell(Section):
    """Only the browser can add a cell. It is sent the code, and reports what came of it."""

    name = "cell"
    safe_for_seats = True

    def __init__(self, state: BenchState, send: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(state)
        self._send = send

    def draw(self) -> Content:
        if is_served():
            return None
        purpose = "Put this position and its notes into a new cell below"
        return button("To notebook", self.make, title=purpose, data_adds_cell=True)

    def _code(self) -> str:
        table, seat = self.table, self.state.seat
        if seat is not None:
            table.cursor.need_whole_move()  # the rest of the move is yet to be seen
            return seats_cell(table.position, seat)
        scenario = Scenario(table.node, table.title, table.notes)
        return designers_cell(scenario, table.cursor.events_back)

    @anytime
    def make(self) -> None:
        """In the designer's view the cell comes with its picture, as if it had been run."""
        code, table = self._code(), self.table
        output = None
        if self.state.seat is None:
            output = {"text/plain": repr(table), "text/html": table._repr_html_()}
        self._send({"cell": {"code": code, "output": output}})

    @anytime
    def added(self, is_new: bool) -> None:
        if not is_new:
            self.state.say("This position is already in a cell below the bench.")
        elif self.state.seat is None:
            self.state.say("This position is now in a new cell below the bench.")
        else:
            player = self.table.players[self.state.seat]
            self.state.say(f"A new cell below the bench holds what {player} sees, without notes.")

    @anytime
    def offer_to_copy(self) -> None:
        advice = hint("The bench can add a cell only in JupyterLab. Paste this into a new one.")
        self.state.dialog = "This position as a cell", join(advice, copyable(self._code()))
