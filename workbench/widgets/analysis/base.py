"""What the analysis panels share: a form, work on a thread that can be stopped, and a result."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from workbench.bots import BOT_NAMES
from workbench.engine.model.setup import Setup
from workbench.markup import h, join
from workbench.render.results import Result
from workbench.table import MID_MOVE, Table
from workbench.widgets.analysis.chart import ChartView
from workbench.widgets.core.assets import static
from workbench.widgets.core.forms import close_children, plain_html, set_options, shown_step
from workbench.widgets.core.task_controls import TaskControls

_SIZES = (100, 1_000, 10_000, 100_000)
_STYLE = static("analysis/analysis.css")


class AnalysisPanel(ipywidgets.VBox):  # type: ignore[misc]
    """A subclass gives its `fields`, and turns them into a job in `job`.

    `result` is the last answer. A change of position stops the work and dims that answer.
    """

    title = ""
    summary = ""
    opens_table = False  # whether the table of figures is shown unasked

    def __init__(
        self,
        table: Table,
        fields: Sequence[ipywidgets.Widget] = (),
        on_click: Callable[[Any], None] | None = None,
    ) -> None:
        self.table, self._step, self._setup = table, shown_step(table), table.position.setup
        self.result: Result | None = None
        self.knowing = ipywidgets.Dropdown(description="Knowing", options=_viewers(self._setup))
        self.infer = ipywidgets.Dropdown(description="Infer", options={"no": False, "yes": True})
        self.bots = ipywidgets.Dropdown(description="Bots", options=BOT_NAMES, value="greedy")
        # A menu takes a value of None to mean that nothing is chosen, and shows a blank.
        self.playouts = ipywidgets.Dropdown(
            description="Playouts", options=[("usual", 0), *((f"{n:,}", n) for n in _SIZES)]
        )
        self.report, self.chart = plain_html(), ChartView(on_click)
        self.task = TaskControls("Work it out", self.start, [self.chart, self.report])
        menus = self.knowing, self.infer, self.bots, self.playouts
        form = ipywidgets.Box([*fields, *menus, self.task.buttons]).add_class("wb-form")
        style = ipywidgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
        super().__init__([style, form, self.task.status, self.task.results])
        self.add_class("wb-analysis")
        self.task.say(self.summary)
        self._unsubscribe: Callable[[], None] | None = table.subscribe(self._table_changed)

    def job(self, **options: Any) -> Callable[[], Result]:
        """The work, which must not touch the live table: it runs on another thread."""
        raise NotImplementedError

    def is_current(self) -> bool:
        """Whether what was last asked is still about the table as it stands."""
        return shown_step(self.table) == self._step

    def follow(self, old: Setup, new: Setup) -> None:
        """Bring the form in line with the table's new players or game."""
        same_seat = dict(zip(old.names, new.names, strict=False)).get(self.knowing.value)
        set_options(self.knowing, _viewers(new), same_seat, "designer")

    def start(self) -> None:
        self._step = shown_step(self.table)
        options = {"knowing": self.knowing, "bots": self.bots, "playouts": self.playouts}
        given = {name: field.value or None for name, field in options.items()}
        job = self.job(**given, infer=self.infer.value)
        self.task.start(job, self.show)

    def show(self, result: Result) -> None:
        self.result = result
        self.chart.show(result.chart())
        self.task.say(MID_MOVE if MID_MOVE in result.caption else "")  # above the chart too
        table = result.show_every_row().table_html()
        details = h("details", h("summary", "The table"), table, open=self.opens_table)
        self.report.value = join(result.caption_html(), details)

    def close(self) -> None:
        if unsubscribe := getattr(self, "_unsubscribe", None):
            self._unsubscribe = None
            self.task.abandon()
            unsubscribe()
            close_children(self)
        super().close()

    def _table_changed(self) -> None:
        old, self._setup = self._setup, self.table.position.setup
        if old is not self._setup:
            self.follow(old, self._setup)
        if not self.is_current():
            self.task.abandon()
            if self.result is not None:
                self.task.mark_outdated()

    def __repr__(self) -> str:
        return f"<{self.title} panel>"


def _viewers(setup: Setup) -> list[tuple[str, str]]:
    return [(name, name) for name in ("designer", *setup.names)]
