import threading
from functools import partial

import pytest

from tests.no_threads import forbid_threads
from workbench.tasks.cancelling import is_cancelled
from workbench.tasks.debouncing import Debouncer


@pytest.mark.slow
def test_only_the_last_job_of_a_burst_runs():
    ran = []
    debouncer = Debouncer(0.5, ran.append)
    for number in range(5):
        debouncer.submit(partial(ran.append, number))
    debouncer.wait()
    assert ran == [4]


def test_a_replaced_job_is_cancelled_and_only_the_last_ones_error_is_reported():
    errors, began, replaced, seen = [], threading.Event(), threading.Event(), []

    def first():
        seen.append(is_cancelled())
        began.set()
        replaced.wait(30)
        seen.append(is_cancelled())
        raise KeyError

    debouncer = Debouncer(0, errors.append)
    debouncer.submit(first)
    began.wait(30)
    debouncer.submit(lambda: 1 / 0)
    replaced.set()
    debouncer.wait()
    assert seen == [False, True]
    assert [type(error) for error in errors] == [ZeroDivisionError]


def test_without_threads_there_is_no_pause_and_ctrl_c_blocks_no_later_job(monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    forbid_threads(monkeypatch)
    ran = []
    debouncer = Debouncer(3600, ran.append)
    with pytest.raises(KeyboardInterrupt):
        debouncer.submit(interrupted)
    debouncer.submit(partial(ran.append, "later"))
    assert ran == ["later"]
