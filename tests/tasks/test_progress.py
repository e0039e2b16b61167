from workbench.tasks import progress
from workbench.tasks.progress import Progress, send_progress_to


def test_bars_that_run_at_once_each_show_as_plain_text(monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    shown = []
    with send_progress_to(shown.append), Progress("First", 10), Progress("Second", 10):
        pass
    assert [text.partition(":")[0] for text in shown if text] == ["First", "Second"]
