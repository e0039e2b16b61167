"""Timing, and printing a figure beside its target."""

import time
from collections.abc import Callable


def best_seconds(*jobs: Callable[[], object], repeats: int = 3) -> list[float]:
    """The shortest time of each job. They take turns, so that a busy spell slows them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            began = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def show(
    label: str,
    value: float,
    unit: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    """Print one figure, and whether it meets its target."""
    verdict = ""
    if at_least is not None:
        verdict = f"target >= {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"target <= {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    figure = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.2f}"
    print(f"{label:<62}{figure:>12} {unit:<14}{verdict}".rstrip(), flush=True)
