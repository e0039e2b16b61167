"""The play loop alone, as a baseline for what is built on it."""

from workbench.bots import Bots, Lineup
from workbench.engine.model.setup import Setup
from workbench.sim.runner import Batch
from workbench.sim.simulation import Origin, Simulation


def bare_playouts(setup: Setup, bots: Bots, games: int, threads: int = 1) -> int:
    """Deal and play games, reading nothing from them, and return the number of decisions."""
    simulation = Simulation(Origin(setup), Lineup(setup, bots))
    with Batch("Playing", games, threads=threads) as batch:
        return sum(int(played["moves"].sum()) for played in batch.play(simulation, range(games)))
