"""The buttons that start and stop a form's work, its status line, and whether results are fresh."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

import ipywidgets

from workbench.tasks.progress import Cancelled
from workbench.widgets.core.errands import complaint, send_on_errand
from workbench.widgets.core.forms import plain_html
from workbench.widgets.core.markup import h

T = TypeVar("T")

TABLE_CHANGED = "The table has changed since this was worked out."


class Runner:
    """A click on the button called `label` calls `on_run`, which is to call `start`.

    The box `results` holds the given widgets, and is dimmed unless they answer what was last asked.
    """

    def __init__(
        self, label: str, on_run: Callable[[], None], results: Sequence[ipywidgets.Widget]
    ) -> None:
        # The box is dimmed, because an anywidget's view ignores a change of its classes.
        self.results = ipywidgets.VBox(results).add_class("wb-results")
        self._has_results = False
        self._stop: threading.Event | None = None
        self.work: Future[None] | None = None
        self.status = plain_html()
        self.run_button = ipywidgets.Button(description=label, button_style="primary")
        self.stop_button = ipywidgets.Button(description="Stop", disabled=True)
        self.buttons = ipywidgets.Box([self.run_button, self.stop_button]).add_class("wb-run")
        self.run_button.on_click(lambda _: self._run(on_run))
        self.stop_button.on_click(lambda _: self._stop and self._stop.set())

    def start(self, job: Callable[[], T], show: Callable[[T], None]) -> None:
        """Run `job` in place of any other. If it is stopped, it may still give a part to `show`."""
        self.abandon()
        stop = self._stop = threading.Event()

        def finish(result: T) -> None:
            self.say("")
            self._dim(False)
            show(result)
            self._has_results = True
            self._rest()

        def if_current(tell: Callable[[Any], None]) -> Callable[[Any], None]:
            return lambda news: tell(news) if stop is self._stop else None

        self.stop_button.disabled = False
        self.say("Working…")
        self._dim(True)
        self.work = send_on_errand(
            job,
            stop,
            progress=if_current(self.say),
            finish=if_current(finish),
            fail=if_current(self._fail),
        )

    def abandon(self) -> None:
        """Stop the work, and drop whatever it gives."""
        if stop := self._stop:
            self._rest()
            stop.set()
            self.say("Stopped.")

    def outdate(self) -> None:
        """Mark the results as being about a position that the table has left."""
        self._dim(True)
        self.say(TABLE_CHANGED)

    def say(self, message: str, role: str = "status") -> None:
        self.status.value = h("div", message, role=role) if message else ""

    def _run(self, on_run: Callable[[], None]) -> None:
        try:
            on_run()
        except Exception as error:  # it would be lost in the callback
            self.abandon()
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._rest()
        self._dim(True)
        earlier = "\nThe results below are from an earlier run." if self._has_results else ""
        if isinstance(error, Cancelled):
            self.say(f"Stopped.{earlier}")
        else:
            self.say(complaint(error) + earlier, "alert")

    def _rest(self) -> None:
        self._stop, self.stop_button.disabled = None, True

    def _dim(self, dim: bool) -> None:
        (self.results.add_class if dim else self.results.remove_class)("wb-stale")
