"""Each player's chance of winning, worked out in the background."""

from dataclasses import dataclass, replace
from functools import partial

from workbench.engine.backend import installing
from workbench.engine.play.position import Position
from workbench.markup import Content, h
from workbench.odds.live import stream_odds
from workbench.tasks.cancelling import is_cancelled
from workbench.tasks.debouncing import Debouncer
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState
from workbench.widgets.core.controls import button, call, select

PLAYOUTS = 20_000
_PAUSE = 0.12  # seconds, so that the repaint of a click has the processor first
_BOTS = {"greedy": "greedy bots", "random": "random bots", "": "odds off"}


@dataclass(frozen=True)
class OddsRequest:
    position: Position
    seat: int | None
    bots: str
    playouts: int


@dataclass(frozen=True)
class Odds:
    wins: list[tuple[float, float, float]]  # each seat's share, and the ends of its interval
    playouts: int
    stalled: float


class OddsSummary(Section):
    name = "odds"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self.debouncer = Debouncer(_PAUSE, self._fail)
        self._bots = "greedy"
        self._deeper: OddsRequest | None = None
        self._asked: OddsRequest | None = None
        self._answer: tuple[OddsRequest, Odds] | None = None
        self._failed: OddsRequest | None = None

    def _request(self) -> OddsRequest | None:
        table, state = self.table, self.state
        if table.mid_move or table.problems or not (self._bots and state.is_visible):
            return None
        usual = OddsRequest(table.position, state.seat, self._bots, PLAYOUTS)
        return replace(usual, playouts=10 * PLAYOUTS) if usual == self._deeper else usual

    def draw(self) -> Content:
        request = self._request()
        if request != self._asked:
            self._asked = request
            if request:
                self.debouncer.submit(partial(self._work, request))
            else:
                self.debouncer.cancel()
        bots = select("Odds bots", _BOTS, self._bots, data_do=call(self.set_bots))
        if not self._bots:
            return h("div.labelled", h("h4", "Chance to win"), bots)
        more = button("more", self.deepen, look="link.hint", title="Ten times the playouts")
        shallow = request and request.playouts == PLAYOUTS and not request.position.ending
        status = self._status(request)
        return [
            h("div.labelled", h("h4", "Wins, 95% interval"), more if shallow else None, bots),
            self._rows(request),
            h("p.hint.clip", status, title=status),  # one line, so that the tabs stay put
        ]

    def _rows(self, request: OddsRequest | None) -> Content:
        """The last figures stay, dimmed, until new ones come, unless they were for other eyes."""
        names, fresh = self.table.players, False
        figures: list[Content] = [_NO_FIGURES] * len(names)
        if self._answer:
            asked, odds = self._answer
            fresh = asked == request
            if (asked.seat, asked.position.setup.names) == (self.state.seat, names):
                figures = [_figures(*win) for win in odds.wins]
        cells = [[h("span.clip", name), row] for name, row in zip(names, figures, strict=True)]
        return h("div.chances" if fresh else "div.chances.stale", cells)

    def _status(self, request: OddsRequest | None) -> str:
        if request is None:
            return "No odds for this position."
        if request == self._failed:
            return "The odds could not be worked out."
        if self._answer is None or self._answer[0] != request:
            ready = installing.is_compiled(request.position.setup.game)
            return "Playing it out…" if ready else "Compiling the rules. You can play meanwhile."
        if ending := request.position.ending:
            return "A stalled game is nobody's win." if ending.stalled else "The game is over."
        odds = self._answer[1]
        knower = "designer" if request.seat is None else self.table.players[request.seat]
        stalled = f", {round(100 * odds.stalled, 2):g}% stalled" if odds.stalled else ""
        return f"{odds.playouts:,} playouts{stalled}, {knower}'s view"

    def _work(self, request: OddsRequest) -> None:
        for frame in stream_odds(
            request.position,
            knowing=request.seat,
            bots=request.bots,
            playouts=request.playouts,
            seed=0,
            cancelled=is_cancelled,
        ):
            wins = list(zip(frame["win"], frame["low"], frame["high"], strict=True))
            odds = Odds(wins, frame.attrs["playouts"], frame.attrs["stalled"])
            with self.state.lock:
                if not is_cancelled():
                    self._answer = request, odds
                    self.state.redraw("odds")

    def _fail(self, error: Exception) -> None:
        self._failed = self._asked
        self.state.report_from_thread(error)

    @anytime
    def set_bots(self, bots: str) -> None:
        self._bots = bots

    @anytime
    def deepen(self) -> None:
        self._deeper = self._asked

    def close(self) -> None:
        self.debouncer.cancel()


_NO_FIGURES = [h("span.meter"), h("span", "–"), h("span")]


def _figures(win: float, low: float, high: float) -> Content:
    """What is settled has no interval, and what is not never reads as settled."""
    bar = h("b", style=f"width:{win:.1%}")
    if low == high:
        return [h("span.meter", bar), h("span", f"{win:.1%}"), h("span")]
    whisker = h("i", style=f"left:{low:.1%};width:{high - low:.1%}")
    interval = h("span.hint", f"{min(100 * low, 99.9):.1f}–{max(100 * high, 0.1):.1f}")
    return [h("span.meter", bar, whisker), h("span", f"{win:.1%}"), interval]
