import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from workbench.widgets.core.errands import send_on_errand


def test_outside_a_kernel_the_result_does_not_wait_for_someone_elses_loop():
    async def ask():
        news = []
        tell = dict.fromkeys(("progress", "finish", "fail"), news.append)
        send_on_errand(lambda: "done", threading.Event(), **tell).result()
        return list(news)

    with ThreadPoolExecutor(1) as pool:  # this thread may have a browser's loop
        assert pool.submit(asyncio.run, ask()).result() == ["done"]


def test_a_result_that_cannot_be_shown_is_reported():
    failures = []
    tell = {"progress": print, "finish": lambda result: 1 / result, "fail": failures.append}
    send_on_errand(lambda: 0, threading.Event(), **tell).result()
    assert [type(error) for error in failures] == [ZeroDivisionError]
