import asyncio
from concurrent.futures import ThreadPoolExecutor

from workbench.widgets.core.task_controls import TaskControls


def test_outside_a_kernel_the_result_does_not_wait_for_someone_elses_loop():
    async def ask():
        task, shown = TaskControls("Run", print, []), []
        task.start(lambda: "done", shown.append)
        task.work.result()
        return list(shown)

    with ThreadPoolExecutor(1) as pool:  # this thread may have a browser's loop
        assert pool.submit(asyncio.run, ask()).result() == ["done"]


def test_a_result_that_cannot_be_shown_is_reported():
    task = TaskControls("Run", print, [])
    task.start(lambda: 0, lambda result: 1 / result)
    task.work.result()
    assert "ZeroDivisionError" in task.status.value
    assert task.stop_button.disabled
