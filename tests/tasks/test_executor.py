import subprocess
import sys
import threading

import pytest

from tests.no_threads import forbid_threads
from workbench.tasks.cancelling import Cancelled, cancel_when
from workbench.tasks.executor import BackgroundExecutor, run_in_background
from workbench.tasks.progress import Progress
from workbench.tasks.stopping import stoppable


def test_jobs_share_at_most_the_given_threads_which_end_at_shutdown():
    three_at_once = threading.Barrier(3, timeout=30)

    def job(_):
        three_at_once.wait()
        return threading.current_thread()

    with BackgroundExecutor(3) as executor:
        threads = set(executor.map(job, range(12)))
    assert len(threads) == 3
    assert not any(thread.is_alive() for thread in threads)
    with pytest.raises(RuntimeError, match="shut down"):
        executor.submit(print)


def test_shutdown_can_cancel_the_jobs_that_have_not_begun():
    executor, began, go_on, ran = BackgroundExecutor(), threading.Event(), threading.Event(), []
    first = executor.submit(lambda: began.set() or go_on.wait(30))
    second = executor.submit(ran.append, "second")
    began.wait(30)
    executor.shutdown(wait=False, cancel_futures=True)
    go_on.set()
    executor.shutdown()
    assert (first.result(), second.cancelled(), ran) == (True, True, [])


@pytest.mark.filterwarnings("error")
def test_without_threads_jobs_run_inline(monkeypatch):
    forbid_threads(monkeypatch)
    with BackgroundExecutor(4) as executor:
        assert list(executor.map(pow, [2, 3], [5, 2])) == [32, 9]
        assert isinstance(executor.submit(divmod, 1, 0).exception(0), ZeroDivisionError)
    with Progress("Working") as progress:
        assert progress.run(threading.current_thread) is threading.current_thread()


def test_ctrl_c_in_an_inline_job_is_not_lost_in_its_future(monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    forbid_threads(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        run_in_background(interrupted)


def test_cancelling_a_wait_ends_a_designers_endless_loop():
    looping = []

    def loop():
        looping.append(threading.current_thread())
        while True:
            pass

    with cancel_when(lambda: bool(looping)), Progress("Busy") as bar, pytest.raises(Cancelled):
        bar.run(lambda: stoppable(loop))
    looping[0].join(30)
    assert not looping[0].is_alive()


@pytest.mark.slow
def test_importing_is_light_and_python_exits_while_a_job_runs():
    code = """
import sys, threading
from workbench.tasks import debouncing, executor, progress
executor.run_in_background(threading.Event().wait)
print(sorted({"numpy", "tqdm", "IPython"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr, done.returncode) == ("[]\n", "", 0)
