"""Long work: it shows progress, stops when told, and leaves the table as it was."""

import _thread
import threading

import pytest

import workbench as wb
from workbench.tasks import progress
from workbench.tasks.cancelling import Cancelled, cancel_when

pytestmark = pytest.mark.slow


def playing_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("playouts")]


@pytest.mark.parametrize("bots", ["greedy", "search:1000000", lambda view, moves: moves[0]])
def test_an_interrupt_stops_endless_work_and_leaves_the_table_intact(bots, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0.01)
    table = wb.deal("pairs", 4)
    before, bars = table.as_yaml(), []

    def interrupt_once_playing(bar):
        if "Playing out" in bar and playing_threads() and not bars:
            bars.append(bar)
            _thread.interrupt_main()

    with progress.send_progress_to(interrupt_once_playing), pytest.raises(KeyboardInterrupt):
        table.odds(bots=bots, playouts=10**9)
    for thread in playing_threads():
        thread.join(30)
    assert not playing_threads()
    assert "/1,000,000,000 playouts" in bars[0]
    assert table.as_yaml() == before


def test_progress_leaves_piped_output_alone(capfd, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    wb.deal("pairs", 4).odds(playouts=100)
    assert capfd.readouterr() == ("", "")


def test_counting_can_be_cancelled():
    with cancel_when(lambda: True), pytest.raises(Cancelled):
        wb.deal("pairs", 2).chance("matched", "2 moves", exact=True)
