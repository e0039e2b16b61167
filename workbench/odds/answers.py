"""Answering a query by counting or by sampling, and the parts that all answers' tables share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from workbench.engine.ops.results import DRAWN, STALLED, outcome_of
from workbench.odds import exact
from workbench.odds.playouts import sample
from workbench.odds.queries import OddsOptions, OddsQuery, weights_of
from workbench.odds.tally import Tally
from workbench.sim.runner import Batch
from workbench.sim.statistics.intervals import Estimate, trials_after_pilot, trials_for

_PILOT_START = 2**40  # far beyond the playouts that count


def open_batch(label: str, total: int, options: OddsOptions) -> Batch:
    return Batch(label, total, threads=options.threads, cancelled=options.cancelled)


def answer(query: OddsQuery, options: OddsOptions) -> Tally:
    """Count the answer if `options` allow that and it is quick, and else sample it."""
    if query.position.ending and not query.steps:
        return _finished(query)
    if counted := exact.count([query], options):
        return counted[0]
    if options.precision is not None:
        return _to_precision(query, options, options.precision)
    with open_batch("Playing out", options.playouts, options) as batch:
        return sample(batch, query, options.seed, range(options.playouts))


def sample_wins(batch: Batch, query: OddsQuery, options: OddsOptions) -> Tally:
    """The odds of winning at one of many steps, which share `batch`. They are never counted."""
    if query.position.ending:
        return _finished(query)
    return sample(batch, query, options.seed, range(options.playouts))


def _finished(query: OddsQuery) -> Tally:
    tally, state = Tally(exact=True), query.position.state
    tally.add(outcome_of(state), 0, Fraction(1))
    tally.add_scores(query.scorers, state.seat_scores, Fraction(1))
    return tally


def _to_precision(query: OddsQuery, options: OddsOptions, precision: float) -> Tally:
    """Stein's two stages: a pilot fixes the number of playouts, and is then thrown away.

    Stopping when an interval looks narrow would favour lucky runs, and it would cover too seldom.
    """

    def counts(tally: Tally) -> list[int]:
        if query.steps:
            return list(tally.values.values())
        wins = [tally.wins(seat) for seat in range(len(query.setup.names))]
        return [hits for hits in (*wins, tally.outcomes[STALLED], tally.outcomes[DRAWN]) if hits]

    most = trials_for(precision)
    pilot_size = most // 25
    with open_batch("Playing out", pilot_size, options) as batch:
        pilot = sample(batch, query, options.seed, range(_PILOT_START, _PILOT_START + pilot_size))
        tally, wanted = Tally(), trials_after_pilot(precision, counts(pilot), pilot_size)
        # A second round is needed only when the pilot misled, about once in a thousand.
        while not tally.playouts or any(
            tally.estimate(hits).margin > precision for hits in counts(tally)
        ):
            batch.progress.extend(wanted - tally.playouts)
            sample(batch, query, options.seed, range(tally.playouts, wanted), tally)
            wanted = max(most, wanted + 1 + wanted // 10)
    return tally


def result_attrs(query: OddsQuery, options: OddsOptions, tally: Tally) -> dict[str, Any]:
    """The caption's facts, for `DataFrame.attrs`."""
    stalled = tally.stalled
    return {
        "exact": tally.exact,
        "playouts": tally.playouts,
        "bots": list(query.lineup.names),
        "knowing": query.knower,
        **inference_attrs([] if tally.exact else [query], tally.playouts),
        "seed": options.seed,
        "stalled": stalled.value,
        "stalled_low": stalled.low,
        "stalled_high": stalled.high,
        "drawn": tally.drawn.value,
        "shared": tally.shared(query.setup.teams).value,
    }


def inference_attrs(queries: Sequence[OddsQuery], playouts: int) -> dict[str, Any]:
    """Whether an answer infers, and on what grounds. `queries` are those that were played out."""
    if not (weights := weights_of(queries)):
        return {"infer": False}
    return {
        "infer": True,
        "effective_playouts": playouts,  # worlds are drawn by the weights, and so carry none
        "learned_from": min(each.games for each in weights),
        "unusual": any(each.oddity for each in weights),
    }


def share_columns(name: str, tally: Tally, weights: Sequence[int]) -> dict[str, list[Any]]:
    """The columns `name`, `low` and `high`, and for an exact answer `fraction`."""
    values, lows, highs = map(list, zip(*map(tally.estimate, weights), strict=True))
    fractions = {"fraction": [Fraction(weight) for weight in weights]} if tally.exact else {}
    return {name: values, "low": lows, "high": highs, **fractions}


def score_columns(name: str, scores: Iterable[Estimate]) -> dict[str, list[float]]:
    """The columns `name`, `name_low` and `name_high`."""
    values, lows, highs = map(list, zip(*scores, strict=True))
    return {name: values, f"{name}_low": lows, f"{name}_high": highs}
