"""Hoarders with the stand-in deck, beside the first release, whose cards could do much less."""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks.measure import show

RELEASE = "38c39a2"
PROJECT = Path(__file__).parents[1]
TURNS, GAMES = 30, 400

# For each bot that it is sent, this prints the CPU time of some games and a hash of their lengths.
_PLAYER = f"""
import sys, time, workbench as wb
for bots in map(str.strip, sys.stdin):
    began = time.process_time()
    games = wb.simulate("hoarders", games={GAMES}, bots=bots, threads=1)
    print(time.process_time() - began, hash(tuple(games.decisions)), flush=True)
"""


def start(tree: Path | str) -> subprocess.Popen[str]:
    command, pipe = [sys.executable, "-c", _PLAYER], subprocess.PIPE
    environment = {**os.environ, "PYTHONPATH": str(tree)}
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=tree, env=environment, text=True)


def play(process: subprocess.Popen[str], bots: str) -> tuple[float, str]:
    assert process.stdout
    print(bots, file=process.stdin, flush=True)
    seconds, lengths = process.stdout.readline().split()
    return float(seconds), lengths


def main() -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE, "workbench"], cwd=PROJECT)
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(tarfile.open(fileobj=io.BytesIO(archive))).extractall(
            folder, filter="data"
        )
        then, now = (stack.enter_context(start(tree)) for tree in (folder, PROJECT))
        for bots in ("greedy", "random"):
            # Short turns, since a shared machine's speed changes from one second to the next.
            turns = [(play(then, bots), play(now, bots)) for _ in range(TURNS + 1)][1:]
            assert all(old[1] == new[1] for old, new in turns), "the games are not the same"
            ratio = statistics.median(old[0] / new[0] for old, new in turns)
            show(f"stand-in deck, {bots}: speed against the release", ratio, "times", at_least=0.9)


if __name__ == "__main__":
    main()
