"""What the analysis panels share: a form, work on a thread that can be stopped, and a result."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

import ipywidgets

from workbench.api import Table
from workbench.bots import BOT_NAMES
from workbench.render.results import Result
from workbench.widgets.analysis_chart import ChartHolder
from workbench.widgets.assets import static
from workbench.widgets.errands import complaint, send_on_errand
from workbench.widgets.markup import h

_SIZES = (100, 1_000, 10_000, 100_000)
_STYLE = static("analysis.css")


class AnalysisPanel(ipywidgets.VBox):  # type: ignore[misc]
    """A subclass gives its `fields`, and turns them into a job in `job`.

    `result` is the last answer. A change of position stops the work and dims that answer.
    """

    title = ""
    invitation = ""

    def __init__(
        self,
        table: Table,
        fields: Sequence[ipywidgets.Widget] = (),
        on_click: Callable[[Any], None] | None = None,
    ) -> None:
        self.table, self._node = table, table.node
        self.result: Result | None = None
        self.work: Future[None] | None = None
        self._unwanted: threading.Event | None = None
        self.knowing = ipywidgets.Dropdown(description="Knowing", options=self._knowers())
        self.bots = ipywidgets.Dropdown(description="Bots", options=BOT_NAMES, value="greedy")
        # A menu takes a value of None to mean that nothing is chosen, and shows a blank.
        self.playouts = ipywidgets.Dropdown(
            description="Playouts", options=[("usual", 0), *((f"{n:,}", n) for n in _SIZES)]
        )
        self.button = ipywidgets.Button(description="Work it out", button_style="primary")
        self.button.on_click(lambda _: self.stop() if self._unwanted else self.start())
        self.status, self.report, self.chart = plain_html(), plain_html(), ChartHolder(on_click)
        form = ipywidgets.Box([*fields, self.knowing, self.bots, self.playouts, self.button])
        style = ipywidgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
        super().__init__([style, form.add_class("wb-form"), self.status, self.chart, self.report])
        self.add_class("wb-analysis")
        self._say(self.invitation)
        self._unsubscribe: Callable[[], None] | None = table.subscribe(self._table_changed)

    def job(self, **terms: Any) -> Callable[[], Result]:
        """The work, which must not touch the live table: it runs on another thread."""
        raise NotImplementedError

    def still_holds(self) -> bool:
        """Whether what was last asked is still about the table as it stands."""
        return self.table.node is self._node

    def start(self) -> None:
        self.stop()
        unwanted = self._unwanted = threading.Event()
        self._node = self.table.node
        terms = {"knowing": self.knowing, "bots": self.bots, "playouts": self.playouts}
        job = self.job(**{name: field.value or None for name, field in terms.items()})

        def if_wanted(tell: Callable[[Any], None]) -> Callable[[Any], None]:
            return lambda news: None if unwanted.is_set() else tell(news)

        self.button.description = "Stop"
        self._say("Working…")
        self._dim(True)
        self.work = send_on_errand(
            job,
            unwanted,
            progress=if_wanted(self._say),
            finish=if_wanted(self._finish),
            fail=if_wanted(self._fail),
        )

    def stop(self) -> None:
        if self._unwanted:
            self._unwanted.set()
            self._rest("Stopped.")

    def show(self, result: Result) -> None:
        self.chart.show(result.chart())
        table = f"<details><summary>The table</summary>{result.table_html()}</details>"
        self.report.value = result.caption_html() + table

    def close(self) -> None:
        if unsubscribe := getattr(self, "_unsubscribe", None):
            self._unsubscribe = None
            self.stop()
            unsubscribe()
        super().close()

    def _finish(self, result: Result) -> None:
        self.result = result
        self.show(result)
        self._dim(False)
        self._rest("")

    def _fail(self, error: Exception) -> None:
        self.result, self.report.value = None, ""
        self.chart.hide()
        self._rest(complaint(error), "alert")

    def _rest(self, message: str, role: str = "status") -> None:
        self._unwanted, self.button.description = None, "Work it out"
        self._say(message, role)

    def _say(self, message: str, role: str = "status") -> None:
        self.status.value = h("div", message, role=role) if message else ""

    def _dim(self, dim: bool) -> None:
        for part in (self.chart, self.report):
            (part.add_class if dim else part.remove_class)("wb-stale")

    def _knowers(self) -> tuple[str, ...]:
        return ("designer", *self.table.players)

    def _table_changed(self) -> None:
        if self.knowing.options != self._knowers():
            self.knowing.options = self._knowers()
        if not self.still_holds():
            self.stop()
            if self.result is not None:
                self._dim(True)
                self._say("The table has changed since this was worked out.")

    def __repr__(self) -> str:
        return f"<{self.title} panel>"


def plain_html() -> ipywidgets.HTML:
    """A place for HTML in which a dollar sign starts no formula."""
    return ipywidgets.HTML().add_class("tex2jax_ignore").add_class("mathjax_ignore")
