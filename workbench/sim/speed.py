"""Measuring what a rule that runs as plain Python costs, for the warning about it."""

import contextlib
import time

from workbench.bots import Lineup
from workbench.engine.backend.game_hooks import game_hooks
from workbench.engine.model.setup import Setup, make_setup
from workbench.errors import WorkbenchError
from workbench.sim.simulation import GameFailed, Origin, Simulation, WorkerBuffers

_SECONDS_TO_TIME = 0.1


def describe_speed(setup: Setup) -> str:
    """A sentence with the measured speed, beside that of the game as it comes if that compiles."""
    with contextlib.suppress(GameFailed, WorkbenchError):  # the games asked for will report it
        speed = _moves_a_second(setup)
        if any(hook.cause for hook in game_hooks(setup.game).values()):
            return f"It makes about {float(f'{speed:.2g}'):,.0f} moves a second."
        ratio = _moves_a_second(make_setup(setup.game, setup.names)) / speed
        return f"Games run about {float(f'{ratio:.2g}'):g} times slower than with built-in rules."
    return ""


def _moves_a_second(setup: Setup) -> float:
    simulation, buffers = (
        Simulation(Origin(setup), Lineup(setup, "greedy")),
        WorkerBuffers.of(setup),
    )
    simulation.install(cross_check=False)
    simulation.play(buffers, simulation.seeds(range(0)))  # to compile the loop
    games = 1
    while True:
        began = time.thread_time()
        moves = int(simulation.play(buffers, simulation.seeds(range(games)))["moves"].sum())
        if (seconds := time.thread_time() - began) >= _SECONDS_TO_TIME:
            return max(moves, 1) / seconds
        games *= 2
