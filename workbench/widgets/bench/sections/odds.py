"""Each team's chance of winning and expected score, worked out in the background.

Through a player's eyes they rest on inference, unless that is switched off.
"""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from workbench.bots import Lineup
from workbench.engine.backend import installing
from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.history.tree import Node
from workbench.inference.weights import Inference, inference_for, is_view_recorded
from workbench.markup import Content, Html, h
from workbench.odds.beliefs import beliefs
from workbench.odds.live import stream_odds
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.render.results import Result
from workbench.render.wording import names_of
from workbench.tasks.cancelling import cancel_when, cancellation_test, is_cancelled
from workbench.tasks.debouncing import Debouncer
from workbench.tasks.progress import send_progress_to
from workbench.text import plural
from workbench.ui.controls import button, call, checkbox, select
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.sections.beliefs import belief_lines, shown_secrets
from workbench.widgets.bench.state import BenchState

PLAYOUTS = 20_000
_DEALS = 2_000  # for the beliefs
_PAUSE = 0.12  # seconds, so that the repaint of a click has the processor first
_HELP = (
    "Each figure has its 95% interval. A shared win counts for every winner,"
    " so the chances may add up to more than 100%."
)
_INFER_HELP = (
    "Weigh what this player has not seen by how well it explains the table, if these bots have"
    " played so far. The weights are learned from the bots' own games."
)
_BOTS = {
    "greedy": "greedy bots",
    "random": "random bots",
    "learned": "learned bots",
    "": "odds off",
}
_NO_CHANCE = (h("span.meter"), h("span.share", "–"), h("span"))


@dataclass(frozen=True)
class OddsRequest:
    position: Position
    seat: int | None
    bots: str
    playouts: int
    infers: bool
    node: Node = field(compare=False)  # whose position it is

    @property
    def to_learn(self) -> tuple[Setup, str, bool]:
        """What decides the training that it needs."""
        return self.position.setup, self.bots, self.infers


class OddsSummary(Section):
    name = "odds"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self.debouncer = Debouncer(_PAUSE, self._fail)
        self._bots = "greedy"
        self._deeper: OddsRequest | None = None
        self._asked: OddsRequest | None = None
        self._answer: tuple[OddsRequest, Result] | None = None
        self._beliefs: tuple[OddsRequest, Result] | None = None
        self._failed: OddsRequest | None = None
        self._learning = ""  # the text of its progress bar

    def _request(self) -> OddsRequest | None:
        table, state = self.table, self.state
        if (
            table.mid_move
            or table.question
            or table.problems
            or not (self._bots and state.is_visible)
        ):
            return None
        infers = state.infer and self._can_infer and not table.position.ending
        usual = OddsRequest(table.position, state.seat, self._bots, PLAYOUTS, infers, table.node)
        return replace(usual, playouts=10 * PLAYOUTS) if usual == self._deeper else usual

    @property
    def _can_infer(self) -> bool:
        seat = self.state.seat
        return seat is not None and is_view_recorded(self.table.position, seat)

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
        status, scored = self._status(request), self.table.position.setup.game.scored
        heading = h("h4", "Wins and score, 95%" if scored else "Wins, 95% interval", title=_HELP)
        return [
            h("div.labelled", heading, more if shallow else None, bots),
            self._rows(request),
            h("p.hint.clip", status, title=status),  # one line, so that the tabs stay put
            _manual_line(self.table.position.setup),
            self._inference_line(request),
            self._belief_lines(request),
        ]

    def _inference_line(self, request: OddsRequest | None) -> Content:
        if not self._can_infer:
            return None
        switch = checkbox("infer", self.state.infer, data_do=call(self.set_infer))
        asked, odds = self._answer or (None, None)
        if odds is not None and asked == request and odds.attrs.get("unusual"):
            remark = h("span.clip.unusual", "unsure: unlike the bots' games", title=odds.caption)
        else:
            text = "from what is on the table" if self.state.infer else "no inference is drawn"
            remark = h("span.hint.clip", text, title=_INFER_HELP)
        return h("div.labelled.inference", switch, remark)

    def _belief_lines(self, request: OddsRequest | None) -> Content:
        """As with the odds, the last ones stay, dimmed, unless they were for another view."""
        asked, found = self._beliefs or (None, None)
        is_own = asked is not None and asked.seat == self.state.seat
        secrets = shown_secrets(self.table.position, self.state.seat)
        return belief_lines(secrets, found if is_own else None, asked == request)

    def _rows(self, request: OddsRequest | None) -> Content:
        """The last figures stay, dimmed, until new ones come, unless they were for another view."""
        setup, rows, fresh = self.table.position.setup, None, False
        if self._answer:
            asked, odds = self._answer
            fresh = asked == request
            if asked.seat == self.state.seat and _same_sides(asked.position.setup, setup):
                rows = odds.to_dict("records")
        lines = (
            [
                h("span.clip", name := names_of(setup, team), title=name),
                _chance(rows[team[0]]) if rows else _NO_CHANCE,
                (_score(rows[team[0]]) if rows else h("span.score")) if setup.game.scored else None,
            ]
            for team in setup.teams
        )
        looks = f"{'.scored' if setup.game.scored else ''}{'' if fresh else '.stale'}"
        return h(f"div.chances{looks}", lines)

    def _status(self, request: OddsRequest | None) -> str:
        if request is None:
            return "No odds for this position."
        if request == self._failed:
            return "The odds could not be worked out."
        if self._learning:
            return self._learning
        if self._answer is None or self._answer[0] != request:
            ready = installing.is_compiled(request.position.setup.game)
            return "Playing it out…" if ready else "Compiling the rules. You can play meanwhile."
        if ending := request.position.ending:
            return "A stalled game is nobody's win." if ending.stalled else "The game is over."
        about = self._answer[1].attrs
        viewer = "designer" if request.seat is None else self.table.players[request.seat]
        shares = {"stalled": about["stalled"], "shared wins": about["shared"]}
        notes = "".join(f", {round(100 * n, 2):g}% {what}" for what, n in shares.items() if n)
        return f"{about['playouts']:,} playouts{notes}, {viewer}'s view"

    def _work(self, request: OddsRequest) -> None:
        inference = self._learn(request)
        if secrets := shown_secrets(request.position, request.seat):
            lineup = Lineup(request.position.setup, request.bots)
            query = OddsQuery(request.position, request.seat, lineup, inference=inference)
            options = OddsOptions(_DEALS, threads=1, cancelled=is_cancelled)
            found = beliefs(query, options, [fact.name for fact in secrets])
            with self.state.lock:
                if not is_cancelled():
                    self._beliefs = request, found
        for odds in stream_odds(
            request.position,
            knowing=request.seat,
            bots=request.bots,
            inference=inference,
            playouts=request.playouts,
            seed=0,
            cancelled=is_cancelled,
        ):
            with self.state.lock:
                if not is_cancelled():
                    self._answer = request, odds
                    self.state.redraw("odds")

    def _learn(self, request: OddsRequest) -> Inference | None:
        """Train the bots and the inference. A move does not stop it: the next odds need it too."""

        def is_unwanted() -> bool:
            asked = self._asked
            return is_replaced() and (asked is None or asked.to_learn != request.to_learn)

        setup, is_replaced = request.position.setup, cancellation_test()
        inference = inference_for(request.infers, setup, request.bots, 1, [request.node])
        with cancel_when(is_unwanted), send_progress_to(self._show_learning):
            Lineup(setup, request.bots).learn()
            if inference:
                inference.model(setup)
        return inference

    def _show_learning(self, bar: str) -> None:
        with self.state.lock:
            self._learning = bar.partition("|")[0]
            self.state.redraw("odds")

    def _fail(self, error: Exception) -> None:
        self._failed = self._asked
        self.state.report_from_thread(error)

    @anytime
    def set_bots(self, bots: str) -> None:
        self._bots = bots

    @anytime
    def set_infer(self, infer: bool) -> None:
        self.state.infer = bool(infer)

    @anytime
    def deepen(self) -> None:
        self._deeper = self._asked

    def close(self) -> None:
        self._asked = None
        self.debouncer.cancel()


def _manual_line(setup: Setup) -> Content:
    if not setup.manual_faces:
        return None
    text = f"{plural(len(setup.manual_faces), 'manual card')}, which bots do not play"
    return h("p.hint.clip", text, title=setup.manual_notice)


def _same_sides(one: Setup, other: Setup) -> bool:
    return (one.game, one.names, one.teams) == (other.game, other.names, other.teams)


def _chance(row: Mapping[Hashable, float]) -> Content:
    """What is settled has no interval, and what is not never reads as settled."""
    win, low, high = row["win"], row["low"], row["high"]
    bar, share = h("b", style=f"width:{win:.1%}"), h("span.share", f"{win:.1%}")
    if low == high:
        return [h("span.meter", bar), share, h("span")]
    whisker = h("i", style=f"left:{low:.1%};width:{high - low:.1%}")
    interval = f"{min(100 * low, 99.9):.1f}–{max(100 * high, 0.1):.1f}"
    return [h("span.meter", bar, whisker), share, h("span.hint.interval", interval)]


def _score(row: Mapping[Hashable, float]) -> Html:
    """The team's expected final score. Its margin is rounded up, so that it never reads as 0."""
    column = "team_score" if "team_score" in row else "score"
    margin = (row[f"{column}_high"] - row[f"{column}_low"]) / 2
    known = math.isfinite(margin)
    error = h("span.hint", f" ±{math.ceil(10 * margin) / 10 if known else '?'}") if margin else None
    return h("span.score", f"{row[column]:z.1f}", error, title="Expected final score")
