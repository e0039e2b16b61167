"""The toolbar: moving through the history, letting bots play, and choosing the viewer."""

from collections.abc import Callable
from typing import Literal

from workbench.history.cursor import STRIDES, Stride
from workbench.markup import Content, h
from workbench.ui.controls import button, call, select
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState

LONGEST_RUN = 2_000  # moves; the bench does not answer while bots play


class Toolbar(Section):
    name = "toolbar"
    safe_for_seats = True

    def __init__(self, state: BenchState, more: Callable[[], Content] | None = None) -> None:
        super().__init__(state)
        self._more = more
        self._stride: Stride = "move"

    def draw(self) -> Content:
        table, seat = self.table, self.state.seat
        first, last = table.node.parent is None, not (table.node.next or table.mid_move)
        stuck = table.mid_move or bool(
            table.position.ending or table.position.unknown or table.problems
        )
        strides = {stride: f"by {stride}" for stride in STRIDES.names}
        eyes = {"designer": "Designer's eyes"} | {name: f"{name}'s eyes" for name in table.players}
        viewer = "designer" if seat is None else table.players[seat]
        return h(
            "div.row",
            button("|‹", self.go, 0, disabled=first, title="To the start", aria_label="Start"),
            button("Undo", self.undo, disabled=first, data_repeats=True, **_key("z", "Step back")),
            select("Step size", strides, self._stride, data_do=call(self.set_stride)),
            button(
                "Redo", self.redo, disabled=last, data_repeats=True, **_key("y", "Step forward")
            ),
            button("›|", self.go, -1, disabled=last, title="To the end", aria_label="End"),
            h("span.gap"),
            button(
                f"Bot {self._bot_stride}",
                self.step,
                disabled=stuck,
                data_repeats=True,
                **_key("b", "Let a bot play"),
            ),
            button("Run", self.run, disabled=stuck, **_key("r", "Play on to a breakpoint")),
            h("span.gap"),
            # A title may give a card away.
            h("b.grow.clip", table.title if seat is None else ""),
            select("Eyes", eyes, viewer, data_do=call(self.set_viewer), style="max-width:150px"),
            self._more() if self._more else None,
            h("button", "Full screen", type="button", data_fullscreen=True),
            role="toolbar",
        )

    @property
    def _bot_stride(self) -> Literal["move", "turn", "round"]:
        return "move" if self._stride == "event" else self._stride

    @anytime
    def set_stride(self, stride: str) -> None:
        self._stride = STRIDES[stride]

    @anytime
    def undo(self) -> None:
        self.table.undo(self._stride)

    @anytime
    def redo(self) -> None:
        self.table.redo(self._stride)

    @anytime
    def go(self, step: int) -> None:
        self.table.goto(step)

    @anytime
    def step(self) -> None:
        self._need_playable()
        self.table.step(self._bot_stride, bots=self.state.ready_bots())

    @anytime
    def run(self) -> None:
        self._need_playable()
        stop = self.table.run(bots=self.state.ready_bots(), limit=LONGEST_RUN)
        secret = self.state.seat is not None and stop.hit is not None
        self.state.say("Stopped at a breakpoint." if secret else stop.message)

    def _need_playable(self) -> None:
        if self.state.seat is not None:  # the designer gets the table's own error, with details
            self.state.need_possible_position()

    @anytime
    def set_viewer(self, player: str) -> None:
        self.state.view_as(self.table.seat(player))


def _key(key: str, purpose: str) -> dict[str, str]:
    return {"aria_keyshortcuts": key, "title": f"{purpose} ({key.upper()})"}
