import threading

import pytest

from workbench.tasks import progress
from workbench.tasks.progress import Progress, send_progress_to


def test_bars_that_run_at_once_each_show_as_plain_text(monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    shown = []
    with send_progress_to(shown.append), Progress("First", 10), Progress("Second", 10):
        pass
    assert [text.partition(":")[0] for text in shown if text] == ["First", "Second"]


def test_an_interrupt_while_a_bar_is_drawn_leaves_other_threads_free(monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    shown = []

    def interrupt(text):
        shown.append(text)
        if len(shown) == 1:
            raise KeyboardInterrupt

    with progress.send_progress_to(interrupt), pytest.raises(KeyboardInterrupt):
        progress.Progress("Playing", 10)
    other = threading.Thread(target=lambda: progress.Progress("Learning").advance(), daemon=True)
    other.start()
    other.join(10)
    assert not other.is_alive()
