"""`find`: games that reach a position that is asked for."""

import itertools
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from workbench.bots import Bots, Lineup
from workbench.engine.model.game import Game
from workbench.engine.ops.chance import MAX_SEED, game_seed
from workbench.engine.play.position import Position
from workbench.engine.query.conditions import Condition
from workbench.errors import WorkbenchError
from workbench.formats.scenario.setups import setup_for
from workbench.names import number_between
from workbench.sim.runner import Batch
from workbench.sim.simulation import Origin, PlayedGames, Simulation
from workbench.table import Table
from workbench.text import plural, quote


class Found(list[Table]):
    """Tables at the position that was asked for."""

    summary = ""

    def __repr__(self) -> str:
        rows = (
            f"[{index}] seed {table.position.state.seed}, step {table.node.step}, "
            f"round {table.facts['round']}"
            for index, table in enumerate(self)
        )
        return "\n".join([self.summary, *rows])


def find(
    game: str | Game[Any],
    where: str,
    *,
    players: int | Sequence[str] | None = None,
    count: int = 3,
    games: int = 100_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
) -> Found:
    """Play up to `games` games, and return the first `count` that reach `where`, a condition.

    Each table stands at that position, with the history that led there.
    """
    setup = setup_for(game, players, rules, deck)
    condition, lineup = Condition.parse(setup, where), Lineup(setup, bots)
    count, games = number_between("count", count, 1, 1000), number_between("games", games, 1, 10**9)
    seed = number_between("seed", seed, 0, MAX_SEED)
    simulation = Simulation(Origin(setup), lineup, seed, until=condition.steps)

    def reached(played: PlayedGames) -> Iterator[tuple[int, int]]:
        """The seed of each game that reached the position, and the number of moves to it."""
        for index in np.flatnonzero(played["reached"]):
            yield int(played.seeds[index]), int(played["moves"][index])

    with Batch("Searching", games, unit="games") as batch:
        chunks = map(reached, batch.play(simulation, range(games)))
        hits = list(itertools.islice(itertools.chain.from_iterable(chunks), count))
    found = Found(_replayed(lineup, condition, *hit) for hit in hits)
    played = plural(hits[-1][0] - game_seed(seed, 0) + 1 if len(hits) == count else games, "game")
    found.summary = f"{len(hits) or 'None'} of {played} by {lineup.label} reached {quote(where)}."
    if setup.manual_notice:
        found.summary += f" {setup.manual_notice}"
    if not found:
        warnings.warn(found.summary, stacklevel=2)
    return found


def _replayed(lineup: Lineup, condition: Condition, seed: int, moves: int) -> Table:
    table = Table(Position.dealt(lineup.setup, seed))
    while table.node.step < moves and not table.position.ending:
        table.cursor.make(lineup.move(table.position))
    if not condition.holds(table.position):
        raise WorkbenchError(
            f"The game of seed {seed} reached the position, but a bot makes other moves when it is"
            " played again. A bot should keep no notes, and take its chance from view.rng."
        )
    return table
