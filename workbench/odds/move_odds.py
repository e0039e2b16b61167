"""Which move is best: every legal move played out on the same worlds with the same luck."""

import dataclasses
import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from workbench.engine.model.move_text import LegalMove
from workbench.engine.ops.results import STALLED
from workbench.errors import WorkbenchError
from workbench.odds import charts, exact
from workbench.odds.answers import method_sentence, open_batch, result_attrs
from workbench.odds.playouts import count_into, play_out
from workbench.odds.queries import OddsOptions, OddsQuery, Tally
from workbench.render.results import Result
from workbench.sim.statistics.intervals import ALPHA, Estimate, paired_difference, trials_for
from workbench.text import plural, quote

USUAL_PLAYOUTS = 4_000  # for each move
MOST_MOVES = 4_000  # each pair of moves is counted
BEST, CLOSE, WORSE = "best", "too close to call", "worse"

_SHARES = ("win", "low", "high", "difference", "difference_low", "difference_high", "stalled")


def move_odds(query: OddsQuery, options: OddsOptions) -> Result:
    mover, moves = _mover_and_moves(query)
    tallies = exact.count([dataclasses.replace(query, first=move) for move in moves], options)
    if tallies:
        wins = [tally.wins(mover) for tally in tallies]
        gaps = [Estimate(*[float(win - max(wins))] * 3) for win in wins]
    else:
        tallies, gaps = _sampled(query, options, mover, moves)
    order = sorted(range(len(moves)), key=lambda index: -tallies[index].wins(mover))
    rows = []
    for index in order:
        tally, gap = tallies[index], gaps[index]
        tied = BEST if tally.exact or index == order[0] else CLOSE
        shares = (*tally.estimate(tally.wins(mover)), *gap, tally.unwon()["stalled"].value)
        rows.append(
            {
                "move": str(moves[index]),
                **dict(zip(_SHARES, shares, strict=True)),
                "verdict": WORSE if gap.high < 0 else tied,
                **({"fraction": Fraction(tally.wins(mover))} if tally.exact else {}),
            }
        )
    best, player = tallies[order[0]], query.setup.names[mover]
    caption = [_finding([row["verdict"] for row in rows], rows[0]["move"], player)]
    caption.append(method_sentence(query.lineup, query.knowing, best, " of each move"))
    if not best.exact and len(moves) > 1:
        caption.append("Differences are paired, and allow for picking the best after the fact.")
    if any(tally.outcomes[STALLED] for tally in tallies):
        caption.append("Stalled games count as nobody's win.")
    return Result.of(
        rows,
        " ".join(caption),
        draw=charts.move_odds,
        shares=_SHARES,
        player=player,
        **result_attrs(query, options, best),
    ).show_every_row()


def _mover_and_moves(query: OddsQuery) -> tuple[int, list[LegalMove]]:
    mover = query.position.to_move
    if mover is None:
        raise WorkbenchError("The game is over, so there is no move to weigh.")
    name = query.setup.names[mover]
    if query.knowing not in (None, mover):
        raise WorkbenchError(
            f"{query.knower} cannot know which moves {name} has."
            f" Ask knowing {quote(name)} or the designer."
        )
    if len(query.position.codes()) > MOST_MOVES:
        raise WorkbenchError(f"At most {MOST_MOVES:,} moves can be weighed against each other.")
    return mover, query.position.moves()


def _sampled(
    query: OddsQuery, options: OddsOptions, mover: int, moves: list[LegalMove]
) -> tuple[list[Tally], list[Estimate]]:
    """A tally for each move, and its difference from the move that won most often."""
    playouts = options.playouts if options.precision is None else trials_for(options.precision)
    tallies = [Tally() for _ in moves]
    together = np.zeros((len(moves), len(moves)))
    codes = [move.code for move in moves]
    with open_batch("Weighing moves", playouts * len(moves), options) as batch:
        for results in play_out(batch, query, options.seed, range(playouts), codes):
            for tally, row in zip(tallies, results, strict=True):
                count_into(tally, row)
            won = np.array([row.won(mover) for row in results], float)
            together += won @ won.T
    return tallies, differences_from_best(together, playouts)


def differences_from_best(together: NDArray[np.float64], playouts: int) -> list[Estimate]:
    """`together` counts, for each two moves, the playouts in which both won."""
    wins = together.diagonal().astype(int).tolist()
    best = wins.index(max(wins))
    # Any move might have come out on top, so the intervals must hold for every pair at once.
    alpha = ALPHA / max(1, math.comb(len(wins), 2))
    gaps = [
        paired_difference(own - both, wins[best] - both, playouts, alpha)
        for own, both in zip(wins, together[best].astype(int).tolist(), strict=True)
    ]
    gaps[best] = Estimate(0.0, 0.0, 0.0)
    return gaps


def _finding(verdicts: list[object], first: object, player: str) -> str:
    if len(verdicts) == 1:
        return f"{player} has only one move."
    if close := verdicts.count(CLOSE):
        others = plural(close, "other move")
        return (
            f"{quote(first)} won most often for {player}, but cannot be told apart from {others}."
        )
    if (equal := verdicts.count(BEST)) > 1:
        return f"{equal} moves are equally good for {player}."
    return f"The best move for {player} is {quote(first)}."
