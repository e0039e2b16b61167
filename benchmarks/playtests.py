"""The playtest page's size, start and moves, and a host with twenty tables at once."""

import asyncio
import itertools
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

import workbench as wb
from benchmarks.measure import show
from tests.browser import jupyter
from tests.remote.host.visitors import Visitor, host_process
from tests.seat.player import Player, start

GAMES = ("pairs", "hoarders")
STARTS = 5  # of a page, each in a new browser profile
PAGE_MOVES, TABLE_MOVES, TABLES = 150, 60, 20
THOUGHT = 1.0  # seconds, on average, that a simulated player takes over a move

# One click of a person's, or one move of a bot's: rules, drawing, saving and layout.
ONE_MOVE = """(chance) => {
  const buttons = document.querySelectorAll(".wb-seat-choices :is(.wb-move, .wb-primary)");
  const chosen = buttons[Math.floor(chance * buttons.length)];
  const isBots = lastUpdate.pause !== null;
  const action = isBots ? ["game.advance"] : chosen && JSON.parse(chosen.dataset.do);
  if (!action) return null;
  const began = performance.now();
  deliver({ action, fields: {}, version: lastUpdate.version });
  document.body.getBoundingClientRect();
  return performance.now() - began;
}"""
# Starts the game as soon as it can, and keeps each update. The bots wait to be asked.
START = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  localStorage.setItem("workbench-pace", "Move by move");
  while (byId("start").disabled) await frame();
  byId("start").click();
  const show = tableClient.show;
  tableClient.show = (update) => show((window.lastUpdate = update));
  while (!window.lastUpdate) await frame();
  await frame();
  return performance.now() / 1000;
}"""


def show_times(label, seconds, at_most=None):
    median, slow = (1000 * statistics.quantiles(seconds, n=20)[index] for index in (9, 18))
    show(f"{label}, median of {len(seconds):,}", median, "ms", at_most=at_most)
    show(f"{label}, 95th percentile", slow, "ms", at_most=at_most)


def plain_moves(game):
    """The baseline: the same table in this Python, without a browser."""
    player, chance, seconds = Player(start(wb.deal(game, seed=1))), random.Random(0), []
    while len(seconds) < PAGE_MOVES and not player.game.is_over:
        began = time.process_time()
        if player.game.can_advance:
            player.send("game.advance")
        else:
            player.press_any(chance)
        seconds.append(time.process_time() - began)
    return seconds


def start_seconds(browser, path):
    with browser.new_context(viewport=jupyter.LAPTOP) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        return page.evaluate(START)


def measure_page(browser, folder, game, bots="greedy"):
    written, label = wb.playtest(game, folder / "page.html", seed=1, bots=bots), f"{game}, {bots}"
    show(f"{label}: size", written.size / 10**6, "MB", at_most=12)
    starts = [start_seconds(browser, written.path) for _ in range(STARTS - 1)]
    with browser.new_context(viewport=jupyter.LAPTOP) as context:
        page, chance = context.new_page(), random.Random(0)
        page.set_default_timeout(jupyter.PATIENCE)
        tools = context.new_cdp_session(page)
        tools.send("Performance.enable")

        def cpu():
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

        page.goto(written.path.as_uri())
        starts.append(page.evaluate(START))
        median = statistics.median(starts)
        show(f"{label}: from opening to a drawn table, median", median, "s", at_most=5)
        show(f"{label}: the slowest of {len(starts)} starts", max(starts), "s")
        show(f"{label}: the last, CPU of the page's thread", cpu(), "s")
        walls, marks = [], [cpu()]
        while len(walls) < PAGE_MOVES and (wall := page.evaluate(ONE_MOVE, chance.random())):
            walls.append(wall / 1000)
            marks.append(cpu())
    show_times(f"{label}: a move", walls, at_most=100)
    show_times(f"{label}: its CPU", [b - a for a, b in itertools.pairwise(marks)])


async def play_table(links, chance):
    """The seconds from each click that makes a move until the next player has their choices."""
    tabs, seconds, movers = [await Visitor.sit(link) for link in links], [], asyncio.Queue()

    async def listen(tab):
        while tab.screen["slots"]["ending"] == "":
            if tab.offered:
                movers.put_nowait(tab)
            await tab.hear()
        movers.put_nowait(None)

    listeners = [asyncio.create_task(listen(tab)) for tab in tabs]
    mover = await movers.get()
    while mover and len(seconds) < TABLE_MOVES:
        await asyncio.sleep(chance.uniform(0.5, 1.5) * THOUGHT)
        clicker, step, began = mover, mover.step, time.perf_counter()
        await clicker.act(chance.choice(clicker.offered))
        mover = await movers.get()
        if mover is not clicker or clicker.step > step:
            seconds.append(time.perf_counter() - began)
    for listener in listeners:
        listener.cancel()
    return seconds


async def measure_host(folder, game, tables):
    arguments = game, "--humans", 4, "--tables", tables, "--save", folder, "--port", 0, "--new"
    with host_process(*arguments) as host:
        server, label = psutil.Process(host.process.pid), f"{game}, {tables} hosted"
        before = sum(server.cpu_times()[:2])
        plays = (play_table(host.links[4 * n : 4 * n + 4], random.Random(n)) for n in range(tables))
        seconds = [each for table in await asyncio.gather(*plays) for each in table]
        show_times(f"{label}: a move reaches the next player", seconds)
        used = sum(server.cpu_times()[:2]) - before
        show(f"{label}: the host's CPU for a move", 1000 * used / len(seconds), "ms")
        show(f"{label}: the host's memory", server.memory_info().rss / 10**6, "MB")


def main(parts):
    with tempfile.TemporaryDirectory() as name:
        if "page" in parts:
            with jupyter.chromium(jupyter.find_chromium()) as browser:
                for game in GAMES:
                    show_times(f"{game}: a move in plain Python, CPU", plain_moves(game))
                    measure_page(browser, Path(name), game)
        if "learned" in parts:
            with jupyter.chromium(jupyter.find_chromium()) as browser:
                # Its speed does not depend on how long it has trained.
                measure_page(browser, Path(name), GAMES[-1], "learned:20000")
        for tables in (1, TABLES) if "host" in parts else ():
            asyncio.run(measure_host(name, GAMES[-1], tables))


if __name__ == "__main__":
    main(sys.argv[1:] or ("page", "learned", "host"))
