"""Work that waits until the user pauses, and that a newer request replaces."""

import threading
from collections.abc import Callable

Job = Callable[[Callable[[], bool]], None]  # it is given a test of whether it has been replaced


class Later:
    """Runs the latest job, `pause` seconds after it was asked for, on one thread at a time."""

    def __init__(self, pause: float, on_error: Callable[[Exception], None]) -> None:
        self._pause, self._on_error = pause, on_error
        self._wake = threading.Condition()
        self._waiting: Job | None = None
        self._requests = 0
        self._thread: threading.Thread | None = None

    def ask(self, job: Job | None) -> None:
        """Replace any earlier job. None only cancels."""
        with self._wake:
            self._waiting = job
            self._requests += 1
            self._wake.notify()
            if job and self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Wait until no job is left."""
        while thread := self._thread:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._wake:
                while self._waiting and self._wake.wait(self._pause):
                    pass
                job, self._waiting, request = self._waiting, None, self._requests
                if job is None:
                    self._thread = None
                    return
            self._run(job, request)

    def _run(self, job: Job, request: int) -> None:
        try:
            job(lambda: request != self._requests)
        except Exception as error:  # on a thread it would be lost
            if request == self._requests:
                self._on_error(error)
