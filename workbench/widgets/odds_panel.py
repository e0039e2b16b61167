"""Each player's chance of winning, worked out in the background."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from workbench.engine import machine
from workbench.engine.position import Position
from workbench.odds.live import stream_odds
from workbench.widgets.desk import Desk, Section, anytime
from workbench.widgets.later import Later
from workbench.widgets.markup import Content, button, call, h, hint, select

if TYPE_CHECKING:
    import pandas as pd

PLAYOUTS = 20_000
_PAUSE = 0.12  # seconds, so that the repaint of a click has the processor first
_BOTS = {"greedy": "greedy bots", "random": "random bots", "": "odds off"}


@dataclass(frozen=True)
class Question:
    position: Position
    seat: int | None
    bots: str
    playouts: int


class OddsPanel(Section):
    name = "odds"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.later = Later(_PAUSE, self._fail)
        self._bots = "greedy"
        self._deeper: Question | None = None
        self._asked: Question | None = None
        self._answer: tuple[Question, pd.DataFrame] | None = None
        self._failed: Question | None = None

    def _question(self) -> Question | None:
        table, desk = self.table, self.desk
        if table.mid_move or table.problems or not (self._bots and desk.watched):
            return None
        usual = Question(table.position, desk.seat, self._bots, PLAYOUTS)
        return (
            Question(table.position, desk.seat, self._bots, 10 * PLAYOUTS)
            if usual == self._deeper
            else usual
        )

    def draw(self) -> Content:
        question = self._question()
        if question != self._asked:
            self._asked = question
            self.later.ask(question and partial(self._work, question))
        bots = select("Odds bots", _BOTS, self._bots, data_do=call(self.set_bots))
        heading = h("div.labelled", h("h4", "Chance to win, 95% interval"), bots)
        return [heading, self._rows(question), self._status(question)] if self._bots else heading

    def _rows(self, question: Question | None) -> Content:
        """The last figures stay, dimmed, until new ones come, unless they were for other eyes."""
        asked, frame = self._answer or (None, None)
        names, figures = self.table.players, []
        if (
            asked
            and frame is not None
            and (asked.seat, asked.position.setup.names) == (self.desk.seat, names)
        ):
            figures = list(zip(frame["win"], frame["low"], frame["high"], strict=True))
        cells = [
            [h("span.clip", name), _figures(*figures[seat]) if figures else _NO_FIGURES]
            for seat, name in enumerate(names)
        ]
        return h("div.chances" if question and asked == question else "div.chances.stale", cells)

    def _status(self, question: Question | None) -> Content:
        if question is None:
            return hint("Odds need a whole move and a position that can occur.")
        if question == self._failed:
            return hint("The odds could not be worked out.")
        if self._answer is None or self._answer[0] != question:
            ready = machine.is_compiled(question.position.setup.game)
            return hint(
                "Playing it out…" if ready else "Compiling the rules. You can play meanwhile."
            )
        if question.position.ending:
            return hint("The game is over.")
        about = self._answer[1].attrs
        knower = "designer" if question.seat is None else self.table.players[question.seat]
        stalled = f", {about['stalled']:.1%} stalled" if about["stalled"] else ""
        more = about["playouts"] == PLAYOUTS == question.playouts
        return hint(
            f"{about['playouts']:,} playouts as {knower} knows it{stalled}. ",
            button("More", self.deepen, look="link") if more else None,
        )

    def _work(self, question: Question, replaced: Callable[[], bool]) -> None:
        for frame in stream_odds(
            question.position,
            knowing=question.seat,
            bots=question.bots,
            playouts=question.playouts,
            seed=0,
            cancelled=replaced,
        ):
            with self.desk.lock:
                if not replaced():
                    self._answer = question, frame
                    self.desk.redraw("odds")

    def _fail(self, error: Exception) -> None:
        self._failed = self._asked
        self.desk.report_from_thread(error)

    @anytime
    def set_bots(self, bots: str) -> None:
        self._bots = bots

    @anytime
    def deepen(self) -> None:
        self._deeper = self._asked

    def close(self) -> None:
        self.later.ask(None)


_NO_FIGURES = [h("span.meter"), h("span", "–"), h("span")]


def _figures(win: float, low: float, high: float) -> Content:
    bar = h("b", style=f"width:{win:.1%}")
    whisker = h("i", style=f"left:{low:.1%};width:{high - low:.1%}")
    interval = h("span.hint", f"{100 * low:.1f}–{100 * high:.1f}")
    return [h("span.meter", bar, whisker), h("span", f"{win:.1%}"), interval]
