"""The lab's experiments without code. A click on a row or a bar opens that game on a bench."""

import ipywidgets

from workbench.lab.experiments.sweep import Sweep
from workbench.lab.origins import Subject
from workbench.lab.results.findings import Findings, Games
from workbench.lab.results.health import Report
from workbench.markup import h, join
from workbench.table import Table
from workbench.widgets.analysis.chart import ChartView
from workbench.widgets.bench.bench import Bench
from workbench.widgets.core.errors import error_text
from workbench.widgets.core.forms import close_children, plain_html, shown_step
from workbench.widgets.core.kernel_notice import KernelNotice
from workbench.widgets.core.task_controls import TaskControls
from workbench.widgets.lab.form import ExperimentCall, LabForm
from workbench.widgets.lab.rows import ResultRows
from workbench.widgets.lab.second_bot import SecondBotForm

_WASTED_CARDS = "wasted cards"


class Lab(ipywidgets.VBox):  # type: ignore[misc]
    """Experiments on a game, a table or a scenario, from a form.

    `result` is the last table of results, and `bench` shows the last game that was opened.
    """

    def __init__(self, game: Subject | None = None) -> None:
        self.result: Findings | Games | None = None
        self.bench: Bench | None = None
        self._step: object = None  # where the table stood, if the result is about a table
        self._call: tuple[ExperimentCall, object] | None = None  # with the step that it is about
        self._remarks, self._caption = plain_html(), plain_html()
        self._view = ipywidgets.Dropdown(description="Show", layout={"display": "none"})
        self._view.observe(lambda _: self._draw(), "value")
        self._chart, self._rows = ChartView(self._open), ResultRows(self._open)
        self._bench_box = ipywidgets.VBox()
        self._second = SecondBotForm(self._check)
        menus = ipywidgets.Box([self._view, self._second]).add_class("wb-form")
        results = menus, self._remarks, self._chart, self._rows, self._caption
        self._task = TaskControls("Run", self._start, results)
        self._form = LabForm(game, self._task.buttons)
        parts = self._form, self._task.status, self._task.results, self._bench_box
        super().__init__([KernelNotice(), *parts])
        self.add_class("wb-analysis").add_class("wb-lab")
        self._task.say("Choose an experiment, and run it.")
        self._table = game if isinstance(game, Table) else None
        self._unsubscribe = self._table.subscribe(self._table_changed) if self._table else None

    def close(self) -> None:
        if unsubscribe := getattr(self, "_unsubscribe", None):
            self._unsubscribe = None
            unsubscribe()
        if task := getattr(self, "_task", None):
            task.abandon()
        close_children(self)
        super().close()

    def _start(self) -> None:
        call, subject = self._form.call(), self._form.subject
        step = shown_step(subject) if isinstance(subject, Table) else None
        self._step = None
        self._task.start(call, lambda result: self._show(result, call, step))

    def _check(self, call: ExperimentCall) -> None:
        """Run `call`, which has a second bot. If that does not get to play, the result stays."""
        if self._call is None:
            return
        earlier, step = self._call

        def show(result: Findings) -> None:
            if result.second is None and self.result is not None:
                self._show(self.result, earlier, step)
                self._task.say("The check was stopped before the second bot had played.")
            else:
                self._show(result, call, step)

        self._step = None
        self._task.start(call, show)

    def _table_changed(self) -> None:
        self._form.follow()
        self._check_fresh()

    def _check_fresh(self) -> None:
        if self._table and self._step not in (None, shown_step(self._table)):
            self._task.mark_outdated()

    def _show(self, result: Findings | Games, call: ExperimentCall, step: object) -> None:
        self._task.say("Click a row, a bar or a point to open its game.")
        self.result = None  # so that resetting the menu draws nothing
        self._view.options = views = _views(result)
        self._view.index, self._view.layout.display = 0, None if len(views) > 1 else "none"
        self.result, self._call = result, (call, step)
        self._remarks.value = result.remarks_html() if isinstance(result, Report) else ""
        self._second.offer(call, result)
        self._draw()
        self._step = step
        self._check_fresh()

    @property
    def _shown(self) -> Findings | Games | None:
        """The table whose rows are listed."""
        if isinstance(self.result, Report) and self._view.value == _WASTED_CARDS:
            return self.result.cards
        return self.result

    def _draw(self) -> None:
        if (shown := self._shown) is None or self._call is None:
            return
        if isinstance(shown, Sweep) and self._view.value:
            self._chart.show(shown.heat_map(self._view.value))
        else:
            self._chart.show(shown.chart())
        self._rows.show(shown)
        self._caption.value = join(shown.caption_html(), h("code", str(self._call[0])))

    def _open(self, place: object, which: str = "game") -> None:
        shown = self._shown
        if shown is None or not isinstance(place, int) or place not in range(len(shown)):
            return
        try:
            table = _game_of(shown, place, which)
        except Exception as error:  # it would be lost in the callback
            self._task.say(error_text(error), "alert")
            return
        if self.bench:
            self.bench.close()
        self.bench = Bench(table)
        self._bench_box.children = [self.bench]
        self._task.say(f"The bench below shows a game for: {table.title}")
        self._rows.reveal_bench()

    def __repr__(self) -> str:
        return "<Lab>"


def _views(result: Findings | Games) -> list[tuple[str, str]]:
    """The options of the menu that chooses what is shown of `result`."""
    if isinstance(result, Sweep) and result.index.nlevels > 2:
        figures = dict.fromkeys(result.index.get_level_values("figure"))
        return [("lines", ""), *((f"heat map of {name}", name) for name in figures)]
    has_cards = isinstance(result, Report) and result.cards is not None
    return [("figures", ""), *[(_WASTED_CARDS, _WASTED_CARDS)] * has_cards]


def _game_of(result: Findings | Games, place: int, which: str) -> Table:
    """A row's own game, its "baseline" or that of the "second" bot."""
    if isinstance(result, Findings) and which == "baseline":
        return result.open_baseline(place)
    if isinstance(result, Findings) and which == "second":
        return result.open_second(place)
    return result.open_place(place)
