"""Breaking into a designer's code on another thread."""

import subprocess
import sys

import pytest

from workbench.tasks.stopping import Stopped, Stopper, stoppable

STOP_THEN_PROFILE = """
import cProfile, contextlib, threading
from workbench.tasks.stopping import Stopped, Stopper, stoppable

stopper, began = Stopper(), threading.Event()

def loop():
    began.set()
    while True:
        pass

def job():
    with contextlib.suppress(Stopped):
        stopper.run(stoppable, loop)

worker = threading.Thread(target=job)
worker.start()
began.wait()
stopper.stop()
worker.join()
print(cProfile.Profile().runcall(lambda: "profiled"))
"""


def test_a_profiler_runs_after_a_stop():
    """It has a process of its own, since the fault is a hang."""
    command = [sys.executable, "-c", STOP_THEN_PROFILE]
    assert subprocess.check_output(command, text=True, timeout=120).strip() == "profiled"


def test_nothing_starts_after_a_stop():
    stopper, calls = Stopper(), []
    stopper.stop()
    with pytest.raises(Stopped):
        stopper.run(stoppable, calls.append, 1)
    assert calls == []
