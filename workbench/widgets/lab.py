"""The lab's experiments without code. A click on a row or a bar opens that game on a bench."""

import threading
from concurrent.futures import Future

import ipywidgets

from workbench.errors import WorkbenchError
from workbench.lab.findings import Findings, Games
from workbench.lab.health import Report
from workbench.lab.origins import Subject
from workbench.lab.sweeps import Sweep
from workbench.render.progress import Cancelled
from workbench.widgets.analysis_chart import ChartHolder
from workbench.widgets.analysis_panel import plain_html
from workbench.widgets.bench import Bench
from workbench.widgets.errands import complaint, send_on_errand
from workbench.widgets.lab_form import Call, LabForm
from workbench.widgets.lab_rows import Rows
from workbench.widgets.markup import h


class Lab(ipywidgets.VBox):  # type: ignore[misc]
    """Experiments on a game, a table or a scenario, from a form.

    `result` is the last table of results, and `bench` shows the last game that was opened.
    """

    def __init__(self, game: Subject | None = None) -> None:
        self.result: Findings | Games | None = None
        self.bench: Bench | None = None
        self._work: Future[None] | None = None
        self._stop: threading.Event | None = None
        self._button = ipywidgets.Button(description="Run", button_style="primary")
        self._button.on_click(lambda _: self._stop.set() if self._stop else self._start())
        self._form = LabForm(game, self._button)
        self._status, self._remarks, self._caption = plain_html(), plain_html(), plain_html()
        self._view = ipywidgets.Dropdown(description="Chart", layout={"display": "none"})
        self._view.observe(lambda _: self._draw(), "value")
        self._chart, self._rows = ChartHolder(self._open), Rows(self._open)
        self._stage = ipywidgets.VBox()
        shown = self._remarks, self._view, self._chart, self._rows, self._caption
        super().__init__([self._form, self._status, *shown, self._stage])
        self.add_class("wb-analysis").add_class("wb-lab")
        self._say("Choose an experiment, and run it.")

    def close(self) -> None:
        if stop := getattr(self, "_stop", None):
            stop.set()
        if bench := getattr(self, "bench", None):
            bench.close()
        super().close()

    def _start(self) -> None:
        try:
            call = self._form.call()
        except WorkbenchError as error:
            self._rest(str(error), "alert")
            return
        self._stop, self._button.description = threading.Event(), "Stop"
        self._say("Working…")
        self._work = send_on_errand(
            call,
            self._stop,
            progress=self._say,
            finish=lambda result: self._show(result, call),
            fail=self._fail,
        )

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            self._rest("Stopped before any game was done.")
        else:
            self._rest(complaint(error), "alert")

    def _show(self, result: Findings | Games, call: Call) -> None:
        self._rest("Click a row, a bar or a point to open its game.")
        self.result = None  # so that resetting the menu draws nothing
        is_grid = isinstance(result, Sweep) and result.index.nlevels > 2
        figures = dict.fromkeys(result.index.get_level_values("figure")) if is_grid else {}
        self._view.options = [("lines", ""), *((f"heat map of {name}", name) for name in figures)]
        self._view.index, self._view.layout.display = 0, None if is_grid else "none"
        self.result = result
        self._remarks.value = result.remarks_html() if isinstance(result, Report) else ""
        self._caption.value = result.caption_html() + h("code", str(call))
        self._rows.show(result)
        self._draw()

    def _draw(self) -> None:
        if isinstance(self.result, Sweep) and self._view.value:
            self._chart.show(self.result.heat_map(self._view.value))
        elif self.result is not None:
            self._chart.show(self.result.chart())

    def _open(self, place: object) -> None:
        if (
            self.result is None
            or not isinstance(place, int)
            or place not in range(len(self.result))
        ):
            return
        try:
            table = self.result.open_place(place)
        except Exception as error:  # it would be lost in the callback
            self._say(complaint(error), "alert")
            return
        if self.bench:
            self.bench.close()
        self.bench = Bench(table)
        self._stage.children = [self.bench]
        self._say(f"The bench below shows a game for: {table.title}")
        self._rows.reveal_bench()

    def _rest(self, message: str, role: str = "status") -> None:
        self._stop, self._button.description = None, "Run"
        self._say(message, role)

    def _say(self, message: str, role: str = "status") -> None:
        self._status.value = h("div", message, role=role)

    def __repr__(self) -> str:
        return "<Lab>"
