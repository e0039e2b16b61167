"""Playing games until one reaches a position that is asked for."""

import itertools
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.bots import Bots, Lineup
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Moves
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.chance import MAX_SEED, game_seed
from workbench.engine.play.position import Position
from workbench.engine.query.conditions import Condition
from workbench.engine.query.probes import Probes, evaluate
from workbench.formats.scenario.setups import setup_for
from workbench.names import number_between
from workbench.sim.runner import Batch, WorkerBuffers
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


@Kernel
def _first_hits(
    start: BaseState,
    state: BaseState,
    moves: Moves,
    probes: Probes,
    first_seed: int,
    hits: NDArray[np.int64],
) -> None:
    """For each game, the number of moves after which the condition first holds, or NONE."""
    for index in range(len(hits)):
        calls.copy_state(state, start)
        calls.deal(state, first_seed + index)
        while not evaluate(state, moves, probes) and state.ending == NONE:
            calls.step(state, moves)
        hits[index] = state.decisions if evaluate(state, moves, probes) else NONE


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
    first_seed = game_seed(number_between("seed", seed, 0, MAX_SEED), 0)

    def work(buffers: WorkerBuffers, chunk: range) -> Iterator[tuple[int, int]]:
        hits = np.empty(len(chunk), np.int64)
        probes = condition.probes()
        _first_hits(
            buffers.start, buffers.state, buffers.moves, probes, first_seed + chunk.start, hits
        )
        return ((chunk[index], int(hits[index])) for index in np.flatnonzero(hits != NONE))

    with Batch("Searching", games, unit="games") as batch:
        chunks = batch.run(lineup, setup.undealt_state(), work, range(games))
        hits = list(itertools.islice(itertools.chain.from_iterable(chunks), count))
    found = Found(_replayed(lineup, first_seed + index, moves) for index, moves in hits)
    played = plural(hits[-1][0] + 1 if len(hits) == count else games, "game")
    found.summary = f"{len(hits) or 'None'} of {played} by {lineup.label} reached {quote(where)}."
    if not found:
        warnings.warn(found.summary, stacklevel=2)
    return found


def _replayed(lineup: Lineup, seed: int, moves: int) -> Table:
    table = Table(Position.dealt(lineup.setup, seed))
    for _ in range(moves):
        table.cursor.make(lineup.move(table.position))
    return table
