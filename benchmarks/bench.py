"""Click to repaint, and memory, in real JupyterLab. The baseline is a bare ipywidgets button."""

import statistics
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.measure import show
from tests.browser import jupyter

CLICKS, WARM_UP, MANY = 20, 40, 500

BUTTON = """
import ipywidgets
bare = ipywidgets.Button(description="0")
bare.on_click(lambda _: setattr(bare, "description", str(int(bare.description) + 1)))
bare.add_class("bare")
"""
BENCH = """
import gc, psutil, workbench as wb
table = wb.deal("hoarders", 4, rules={"goal_tokens": 99, "round_limit": 200})
table.run(limit=2000)
table.goto(20)
wb.Bench(table)
"""
# The pause lets the odds begin, so that each click comes while they are being worked out.
TIME_A_CLICK = """async ([selector, watched, pause]) => {
    await new Promise(done => setTimeout(done, pause));
    const changed = new Promise((done, fail) => {
        const timer = setTimeout(fail, 20000, `a click on ${selector} changed nothing`);
        const observer = new MutationObserver(() => {
            observer.disconnect();
            clearTimeout(timer);
            done();
        });
        const all = {subtree: true, childList: true, characterData: true, attributes: true};
        observer.observe(document.querySelector(watched), all);
    });
    const whole = [...document.querySelectorAll(selector)].filter(b => !b.innerText.endsWith("…"));
    const began = performance.now();
    whole.at(-1).click();
    await changed;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
}"""
BARE = [".bare", ".bare"]
MOVE = [".wb-choices .wb-move", ".wb-board"]
UNDO, REDO = ([f'[aria-keyshortcuts="{key}"]', ".wb-board"] for key in "zy")


def click_times(notebook: Any) -> list[float]:
    """Median milliseconds of the bare button, and of a move at steps 20 and 2,000, by turns."""
    times: list[list[float]] = [[], [], []]
    notebook.run("ends = [table.cursor.locate(20), table.cursor.locate(2000)]")
    for _ in range(CLICKS // 10):
        for end in (0, 1):
            notebook.run(f"table.goto(ends[{end}])")
            for _ in range(10):
                times[1 + end].append(notebook.page.evaluate(TIME_A_CLICK, [*MOVE, 200]))
                times[0].append(notebook.page.evaluate(TIME_A_CLICK, [*BARE, 200]))
            notebook.run(f"ends[{end}] = table.node")
    return [statistics.median(each) for each in times]


def memory_after(notebook: Any, clicks: int) -> tuple[float, float, float]:
    """The browser's heap and the kernel's memory in MB, and the page's nodes."""
    for click in range(clicks):
        notebook.page.evaluate(TIME_A_CLICK, [*(REDO if click // 10 % 2 else UNDO), 0])
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    devtools.send("HeapProfiler.collectGarbage")
    heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
    kernel = int(notebook.run("gc.collect(); print(psutil.Process().memory_info().rss)"))
    return heap / 1e6, kernel / 1e6, devtools.send("Memory.getDOMCounters")["nodes"]


def show_times(bare: float, early: float, late: float) -> None:
    show("A bare button, click to repaint", bare, "ms")
    show("A move at step 20, with odds running", early, "ms")
    show("A move at step 2,000, with odds running", late, "ms")
    show("The slower move against the bare button", max(early, late) / bare, "times", at_most=3)
    show("Step 2,000 against step 20", late / early, "times", at_most=1.1)


def show_memory(before: tuple[float, ...], after: tuple[float, ...]) -> None:
    names = ("Browser heap", "Kernel memory", "Page nodes")
    for name, one, other in zip(names, before, after, strict=True):
        label = f"{name} after {MANY} more clicks (from {one:,.0f})"
        show(label, other / one, "times", at_most=1.05)


def main() -> None:
    if (path := jupyter.find_chromium()) is None:
        raise SystemExit("Chromium is not on PATH.")
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter.jupyterlab(Path(folder)) as lab,
        jupyter.chromium(path) as browser,
    ):
        notebook = lab.open(browser.new_page(viewport=jupyter.LAPTOP), BUTTON, BENCH)
        notebook.page.locator(".wb-bench").scroll_into_view_if_needed()
        notebook.page.get_by_text("playouts").wait_for(timeout=jupyter.PATIENCE)
        show_times(*click_times(notebook))
        show_memory(memory_after(notebook, WARM_UP), memory_after(notebook, MANY))


if __name__ == "__main__":
    main()
