"""The decisions that cost a playtest's people most. The tab is there only after a playtest."""

import copy
from functools import partial
from typing import Any

from workbench.history.tree import Node
from workbench.markup import Content, Html, h
from workbench.reviewing.report import MISTAKE, Review, people_at, review, reviewed_line
from workbench.table import Table
from workbench.tasks.cancelling import is_cancelled
from workbench.tasks.debouncing import Debouncer
from workbench.tasks.progress import send_progress_to
from workbench.ui.controls import button, hint
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState

_SUMMARY = "The decisions that cost most, judged from what the player knew then."


class ReviewTab(Section):
    """A seat is shown only its own review, which rests on nothing that it had not seen."""

    name = "review"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self.debouncer = Debouncer(0, self._fail)
        self._asked: tuple[str, Node] | None = None  # whose decisions, up to which step
        self._review: Review | None = None
        self._progress = ""

    @property
    def allowed(self) -> bool:
        return bool(self._players())

    def _players(self) -> list[str]:
        """A game on paper has no review, as its players' hands are not known."""
        people, seat = [] if self.table.position.unknown else people_at(self.table), self.state.seat
        return [name for name in people if seat in (None, self.table.seat(name))]

    def draw(self) -> Content:
        players = self._players()
        if self._asked and not (self._asked[0] in players and self._is_on_table(self._asked[1])):
            self.close()
        starts = [button(f"Review {name}'s decisions", self.start, name) for name in players]
        if not self._asked:
            return [hint(_SUMMARY), h("div.wrap", starts) if starts else hint("Nobody has played.")]
        if self._review is None:
            stop = button("Stop", self.stop)
            return [h("p.hint", self._progress or "Working…", role="status"), h("div.wrap", stop)]
        rows = (self._entry(row) for row in self._review.to_dict("records"))
        parts = [h("ol.list.review", rows), hint(self._review.caption), h("div.wrap", starts)]
        return h("div.scroll", parts, data_key="review")

    def _is_on_table(self, node: Node) -> bool:
        return node.line()[0] is self.table.root

    def _entry(self, row: dict[Any, Any]) -> Html:
        cost, low, high = (f"{100 * row[key]:z.1f}" for key in ("cost", "cost_low", "cost_high"))
        verdict = "" if row["verdict"] == MISTAKE else f", {row['verdict']}"
        words = [
            h("b", f"Round {row['round']}: {row['played']}"),
            h("div", f"against {row['other']}"),
            h("div.hint", f"Cost {cost} points ({low} to {high}){verdict}"),
        ]
        is_shown = self._node(row["step"]) is self.table.node
        opener = button(words, self.open, row["step"], aria_current="step" if is_shown else None)
        return h("li", opener)

    def _node(self, step: int) -> Node | None:
        return self._asked[1].line()[step] if self._asked else None

    @anytime
    def start(self, player: str) -> None:
        asked = player, reviewed_line(self.table)[-1]
        if player in self._players() and asked != self._asked:
            self._asked, self._review, self._progress = asked, None, ""
            self.debouncer.submit(partial(self._work, copy.copy(self.table), player))

    @anytime
    def stop(self) -> None:
        self.close()

    @anytime
    def open(self, step: int) -> None:
        if node := self._node(step):
            self.table.goto(node)

    def _work(self, table: Table, player: str) -> None:
        with send_progress_to(lambda bar: self._show(bar.partition("|")[0], None)):
            found = review(table, player, infer=self.state.infer)
        self._show("", found)

    def _show(self, progress: str, found: Review | None) -> None:
        with self.state.lock:
            if not is_cancelled():
                self._progress, self._review = progress, found
                self.state.redraw("side")

    def _fail(self, error: Exception) -> None:
        self._asked = None
        self.state.report_from_thread(error)

    def close(self) -> None:
        self.debouncer.cancel()
        self._asked = self._review = None
