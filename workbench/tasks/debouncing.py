"""Work that waits until the user pauses, and that a newer request replaces."""

import threading
from collections.abc import Callable
from functools import partial

from workbench.tasks.cancelling import cancel_when
from workbench.tasks.executor import run_in_background


class Debouncer:
    """Runs the latest job `pause` seconds after it was submitted, and one job at a time.

    A running job that is replaced counts as cancelled, and its error is dropped. Without threads
    there is no pause.
    """

    def __init__(self, pause: float, on_error: Callable[[Exception], None]) -> None:
        self._pause, self._on_error = pause, on_error
        self._changed = threading.Condition()
        self._waiting: Callable[[], object] | None = None
        self._requests = 0
        self._busy = False

    def submit(self, job: Callable[[], object]) -> None:
        """Replace any earlier job."""
        with self._changed:
            self.cancel()
            was_busy, self._busy, self._waiting = self._busy, True, job
        if not was_busy:
            run_in_background(partial(self._work, threading.current_thread()))

    def cancel(self) -> None:
        with self._changed:
            self._waiting = None
            self._requests += 1
            self._changed.notify_all()

    def wait(self) -> None:
        """Block until no job is left."""
        with self._changed:
            self._changed.wait_for(lambda: not self._busy)

    def _work(self, submitter: threading.Thread) -> None:
        pause = 0 if threading.current_thread() is submitter else self._pause
        while True:
            with self._changed:
                while self._waiting and self._changed.wait(pause):
                    pass
                job, self._waiting, request = self._waiting, None, self._requests
                if job is None:
                    self._become_idle()
                    return
            try:
                self._run(job, request)
            except BaseException:  # Ctrl+C in an inline job must not block all later ones
                self._become_idle()
                raise

    def _run(self, job: Callable[[], object], request: int) -> None:
        try:
            with cancel_when(lambda: request != self._requests):
                job()
        except Exception as error:  # nobody reads the future
            if request == self._requests:
                self._on_error(error)

    def _become_idle(self) -> None:
        with self._changed:
            self._busy = False
            self._changed.notify_all()
