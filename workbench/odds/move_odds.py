"""Which move is best: every legal move is played out on the same deals and random numbers."""

import dataclasses
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from workbench.engine.model.move_text import LegalMove
from workbench.errors import WorkbenchError
from workbench.odds import captions, charts, exact
from workbench.odds.answers import open_batch, result_attrs, score_columns
from workbench.odds.playouts import count_into, play_out
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.odds.tally import Seats, Tally
from workbench.render.results import Result
from workbench.render.wording import names_of, team_of
from workbench.sim.statistics.intervals import Estimate, differences_from_best, trials_for
from workbench.text import plural, quote

USUAL_PLAYOUTS = 4_000  # for each move
MOST_MOVES = 4_000  # each pair of moves is counted
BEST, CLOSE, WORSE = "best", "too close to call", "worse"

_SHARES = ("win", "low", "high", "difference", "difference_low", "difference_high", "stalled")


def move_odds(query: OddsQuery, options: OddsOptions) -> Result:
    """A row for each legal move, with the chance that the mover's team then wins."""
    mover, moves = _mover_and_moves(query)
    counted = exact.count([dataclasses.replace(query, first_move=move) for move in moves], options)
    if counted:
        wins = [tally.wins(mover) for tally in counted]
        tallies, differences = counted, [Estimate(*[float(win - max(wins))] * 3) for win in wins]
    else:
        tallies, differences = _sampled(query, options, mover, moves)
    order = sorted(range(len(moves)), key=lambda index: -tallies[index].wins(mover))
    tallies, differences = [tallies[i] for i in order], [differences[i] for i in order]
    best, team = tallies[0], team_of(query.setup, mover)
    columns: dict[str, list[Any]] = {"move": [str(moves[index]) for index in order]}
    shares = [
        (*tally.estimate(tally.wins(mover)), *difference, tally.stalled.value)
        for tally, difference in zip(tallies, differences, strict=True)
    ]
    columns |= zip(_SHARES, map(list, zip(*shares, strict=True)), strict=True)
    columns["verdict"] = [
        WORSE if difference.high < 0 else BEST if best.exact or rank == 0 else CLOSE
        for rank, difference in enumerate(differences)
    ]
    if best.exact:
        columns["fraction"] = [Fraction(tally.wins(mover)) for tally in tallies]
    if query.setup.game.scored:
        name = "team_score" if len(team) > 1 else "score"
        columns |= score_columns(name, (tally.expected_score(team) for tally in tallies))
    player = query.setup.names[mover]
    has_manual = len(moves) < len(query.position.codes())
    finding = _finding(columns["verdict"], columns["move"][0], player, has_manual)
    return Result.of(
        columns,
        captions.joined(finding, *_remarks(query, team, tallies)),
        draw=charts.move_odds,
        shares=_SHARES,
        player=player,
        **result_attrs(query, options, best),
    ).show_every_row()


def _remarks(query: OddsQuery, team: Seats, tallies: list[Tally]) -> Iterator[str]:
    yield captions.method(query, tallies[0], " of each move")
    if left_out := len(query.position.codes()) - len(tallies):
        yield f"That leaves out {plural(left_out, 'legal move')} here."
    if not tallies[0].exact and len(tallies) > 1:
        yield (
            "All moves were tried on the same deals. The differences allow for the best one having"
            " been lucky."
        )
    if any(tally.stalled.value for tally in tallies):
        yield captions.STALLS_ARE_NO_WIN
    if len(team) > 1:
        yield f"The figures are for {names_of(query.setup, team)} together."
    if any(tally.shared(query.setup.teams).value for tally in tallies):
        yield "A shared win counts as a win."
    if query.setup.game.scored:
        yield "Moves are ranked by wins, not by scores."


def _mover_and_moves(query: OddsQuery) -> tuple[int, list[LegalMove]]:
    mover = query.position.to_move
    if mover is None:
        raise WorkbenchError("The game is over, so there is no move to compare.")
    name = query.setup.names[mover]
    if query.knowing not in (None, mover):
        raise WorkbenchError(
            f"{query.knower} cannot know which moves {name} has."
            f' Use knowing={quote(name)} or knowing="designer".'
        )
    if len(query.position.codes()) > MOST_MOVES:
        raise WorkbenchError(
            f"There are too many legal moves here. At most {MOST_MOVES:,} can be compared."
        )
    return mover, [query.position.spell(code) for code in query.position.bot_codes()]


def _sampled(
    query: OddsQuery, options: OddsOptions, mover: int, moves: list[LegalMove]
) -> tuple[list[Tally], list[Estimate]]:
    """A tally for each move, and its difference from the move that won most often."""
    playouts = options.playouts if options.precision is None else trials_for(options.precision)
    tallies = [Tally() for _ in moves]
    together = np.zeros((len(moves), len(moves)))
    codes = [move.code for move in moves]
    with open_batch("Comparing moves", playouts * len(moves), options) as batch:
        for results in play_out(batch, query, options.seed, range(playouts), codes):
            for tally, row in zip(tallies, results, strict=True):
                count_into(tally, row, query.scorers)
            won = np.array([row.won(mover) for row in results], float)
            together += won @ won.T
    return tallies, differences_from_best(together, playouts)


def _finding(verdicts: list[str], first: str, player: str, has_manual: bool) -> str:
    if len(verdicts) == 1:
        return f"{player} has only one move{' that is simulated' * has_manual}."
    if close := verdicts.count(CLOSE):
        others = plural(close, "other move")
        return (
            f"{quote(first)} won most often for {player}, but cannot be told apart from {others}."
        )
    if (equal := verdicts.count(BEST)) > 1:
        return f"{equal} moves are equally good for {player}."
    return f"The best move for {player} is {quote(first)}."
