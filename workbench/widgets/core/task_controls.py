"""The Run and Stop buttons of a form, its status line, and the box for its results."""

import asyncio
import operator
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

import ipywidgets

from workbench.markup import h
from workbench.render.front_end import has_kernel
from workbench.tasks.cancelling import Cancelled, cancel_when
from workbench.tasks.executor import run_in_background
from workbench.tasks.progress import send_progress_to
from workbench.widgets.core.errors import error_text
from workbench.widgets.core.forms import plain_html

T = TypeVar("T")

_TABLE_CHANGED = "The table has changed since this was worked out."
_WORKING = "Working…"


class TaskControls:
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
        schedule = _scheduler_for_this_thread()

        def post(handler: Callable[..., None], *arguments: object) -> None:
            schedule(lambda: handler(*arguments) if stop is self._stop else None)

        def work() -> None:
            try:
                with (
                    cancel_when(stop.is_set),
                    send_progress_to(lambda bar: post(self.say, bar or _WORKING)),
                ):
                    result = job()
            except Exception as error:  # nobody reads the future
                post(self._fail, error)
            else:
                post(self._finish, show, result)

        self.stop_button.disabled = False
        self.say(_WORKING)
        self._dim(True)
        self.work = run_in_background(work)

    def abandon(self) -> None:
        """Stop the work, and drop whatever it gives."""
        if stop := self._stop:
            self._become_idle()
            stop.set()
            self.say("Stopped.")

    def mark_outdated(self) -> None:
        """Mark the results as being about a position that the table has left."""
        self._dim(True)
        self.say(_TABLE_CHANGED)

    def say(self, message: str, role: str = "status") -> None:
        self.status.value = h("div", message, role=role) if message else ""

    def _run(self, on_run: Callable[[], None]) -> None:
        try:
            on_run()
        except Exception as error:  # it would be lost in the callback
            self.abandon()
            self._fail(error)

    def _finish(self, show: Callable[[T], None], result: T) -> None:
        self.say("")
        self._dim(False)
        try:
            show(result)
        except Exception as error:  # it would be lost in the callback
            self._fail(error)
        else:
            self._has_results = True
            self._become_idle()

    def _fail(self, error: Exception) -> None:
        self._become_idle()
        self._dim(True)
        earlier = "\nThe results below are from an earlier run." if self._has_results else ""
        if isinstance(error, Cancelled):
            self.say(f"Stopped.{earlier}")
        else:
            self.say(error_text(error) + earlier, "alert")

    def _become_idle(self) -> None:
        self._stop, self.stop_button.disabled = None, True

    def _dim(self, dim: bool) -> None:
        (self.results.add_class if dim else self.results.remove_class)("wb-stale")


def _scheduler_for_this_thread() -> Callable[[Callable[[], None]], Any]:
    """Return a function with which other threads have callbacks run between this one's clicks."""
    if not has_kernel():
        return operator.call  # there are no clicks to race with, and another's loop may never turn
    try:
        return asyncio.get_running_loop().call_soon_threadsafe
    except RuntimeError:  # the user's own thread
        return operator.call
