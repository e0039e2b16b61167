"""Bots against each other, taking every seat in turn over the same deals."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.bots import BotSpec, Lineup, listed_bots, make_bot
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Moves
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import game_seed
from workbench.engine.ops.outcomes import STALLED, outcome_of, stalled_mask
from workbench.errors import WorkbenchError
from workbench.formats.scenario.setups import setup_for
from workbench.names import number_between
from workbench.odds import charts
from workbench.odds.answers import share_text
from workbench.odds.queries import MAX_PLAYOUTS, OddsOptions
from workbench.render.results import Result
from workbench.sim.runner import Batch, WorkerBuffers
from workbench.sim.statistics import intervals
from workbench.text import plural

MOST_BOTS = 6
_BLOCK = 4096  # deals whose outcomes are held at once
_USUAL_GAMES, _FEWEST_USUAL_GAMES = 20_000, 400


def tournament(
    game: str | Game[Any],
    bots: BotSpec | Sequence[BotSpec] = ("greedy", "random"),
    *,
    players: int | Sequence[str] | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
    threads: int | None = None,
) -> Result:
    """How often each bot wins from one seat, strongest first.

    The bots fill the seats in turn, and each deal is played in every such seating, so `games` is
    rounded up to whole deals. Name a bot twice to give it more seats.
    """
    setup = setup_for(game, players, rules, deck)
    entrants, entries = _entrants(bots)
    seatings = _seatings(entries, len(setup.names))
    specs = list(entrants.values())
    lineups = [Lineup(setup, [specs[bot] for bot in seating]) for seating in seatings]
    efforts = [
        OddsOptions.checked(one, usual=_USUAL_GAMES, seed=seed, threads=threads) for one in lineups
    ]
    usual = max(_FEWEST_USUAL_GAMES, min(effort.playouts for effort in efforts))
    wanted = number_between("games", usual if games is None else games, 1, MAX_PLAYOUTS)
    scores = _Scores(np.array(seatings), -(-wanted // len(seatings)))
    with Batch("Playing", scores.games, unit="games", threads=threads) as batch:
        for first in range(0, scores.deals, _BLOCK):
            deals = range(first, min(first + _BLOCK, scores.deals))
            scores.add([_outcomes(batch, one, efforts[0].seed, deals) for one in lineups])
    return _standings(setup, list(entrants), scores, efforts[0].seed)


def _entrants(bots: BotSpec | Sequence[BotSpec]) -> tuple[dict[str, BotSpec], list[int]]:
    """The different bots by name, and the number of each entry of `bots` among them."""
    entrants: dict[str, BotSpec] = {}
    entries = []
    for spec in listed_bots(bots):
        name = make_bot(spec).name
        same = spec if callable(spec) else name
        names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        name = next(name for name in names if entrants.setdefault(name, same) == same)
        entries.append(list(entrants).index(name))
    if not 2 <= len(entrants) <= MOST_BOTS or len(entries) > 8:
        raise WorkbenchError(
            f"A tournament needs 2 to {MOST_BOTS} different bots in at most 8 entries,"
            ' such as ["search", "greedy"].'
        )
    return entrants, entries


def _seatings(entries: list[int], seats: int) -> list[tuple[int, ...]]:
    """Every order of the entries, repeated or cut short to fit the table."""
    orders = itertools.permutations(entries)
    return sorted({tuple(itertools.islice(itertools.cycle(order), seats)) for order in orders})


@Kernel
def _play(
    start: BaseState, state: BaseState, moves: Moves, stalled: int, seed: int, out: Any
) -> None:
    for index in range(len(out)):
        calls.copy_state(state, start)
        calls.deal(state, seed + index)
        calls.play_out(state, moves)
        out[index] = outcome_of(state, stalled)


def _outcomes(batch: Batch, lineup: Lineup, seed: int, deals: range) -> NDArray[np.int64]:
    stalled = stalled_mask(lineup.setup.game)

    def work(buffers: WorkerBuffers, chunk: range) -> NDArray[np.int64]:
        out = np.empty(len(chunk), np.int64)
        _play(
            buffers.start, buffers.state, buffers.moves, stalled, game_seed(seed, chunk.start), out
        )
        return out

    return np.concatenate(list(batch.run(lineup, lineup.setup.undealt_state(), work, deals)))


class _Scores:
    """Sums over deals. The games of one deal are not independent, so a deal is the unit."""

    def __init__(self, seatings: NDArray[np.int64], deals: int) -> None:
        self.seatings, self.deals, self.games = seatings, deals, deals * len(seatings)
        self.seats: list[int] = np.bincount(seatings.ravel()).tolist()  # each bot's, in one deal
        # One row and column for each bot, and a last for stalled games.
        self._sums = np.zeros(len(self.seats) + 1, np.int64)
        self._products = np.outer(self._sums, self._sums)

    def add(self, outcomes: list[NDArray[np.int64]]) -> None:
        hits = np.zeros((len(self._sums), len(outcomes[0])), np.int64)
        for seating, row in zip(self.seatings, outcomes, strict=True):
            for seat, bot in enumerate(seating):
                hits[bot] += row == seat
            hits[-1] += row == STALLED
        self._sums += hits.sum(axis=1)
        self._products += hits @ hits.T

    def share(self, bot: int) -> intervals.Estimate:
        """A bot's wins for each seat that it held. For -1, the games that stalled."""
        size = len(self.seatings) if bot == -1 else self.seats[bot]
        hits, squares = int(self._sums[bot]), int(self._products[bot, bot])
        return intervals.clustered_proportion(hits, squares, self.deals, size)

    def beats(self, one: int, other: int, alpha: float) -> bool:
        weights = np.zeros(len(self._sums))
        weights[one], weights[other] = 1 / self.seats[one], -1 / self.seats[other]
        total, squares = float(weights @ self._sums), float(weights @ self._products @ weights)
        # Two deals that go one each way keep a few like deals from looking certain.
        return intervals.mean(total, squares + 2 * weights[one] ** 2, self.deals + 2, alpha).low > 0


def _standings(setup: Setup, names: list[str], scores: _Scores, seed: int) -> Result:
    order = sorted(range(len(names)), key=lambda bot: -scores.share(bot).value)
    alpha = intervals.ALPHA / (len(names) * (len(names) - 1) // 2)
    findings = [
        f"{names[one]} {'beats' if scores.beats(one, other, alpha) else 'cannot be told from'}"
        f" {names[other]}"
        for one, other in itertools.pairwise(order)
    ]
    stalled, fair = scores.share(-1), 1 / len(setup.names)
    caption = (
        f"{'; '.join(findings)}. {plural(scores.games, 'game')} of {setup.game.title} for"
        f" {len(setup.names)}: {plural(scores.deals, 'deal')}, each in {len(scores.seatings)}"
        f" seatings. An even share is {fair:.1%}. Intervals are 95%."
    )
    if stalled.value:
        caption += f" {share_text(stalled)} of games stall, and count as nobody's win."
    rows = [(names[bot], *scores.share(bot), scores.seats[bot] * scores.deals) for bot in order]
    return Result.of(
        dict(zip(("bot", "win", "low", "high", "seats"), zip(*rows, strict=True), strict=True)),
        caption,
        draw=charts.strengths,
        shares=("win", "low", "high"),
        games=scores.games,
        deals=scores.deals,
        seed=seed,
        stalled=stalled.value,
        fair_share=fair,
    )
