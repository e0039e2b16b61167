"""Answering a query by whichever way fits: counting, a set number of playouts, or precision."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from workbench.bots import Lineup
from workbench.engine.ops.results import DRAWN, STALLED
from workbench.odds import exact
from workbench.odds.playouts import sample
from workbench.odds.queries import OddsOptions, OddsQuery, Tally
from workbench.render.results import percent
from workbench.sim.runner import Batch
from workbench.sim.statistics.intervals import Estimate, proportion, trials_for
from workbench.text import plural

_PILOT_START = 2**40  # far beyond the playouts that count
_PILOT_ALPHA = 0.001


def open_batch(label: str, total: int, options: OddsOptions) -> Batch:
    return Batch(label, total, threads=options.threads, cancelled=options.cancelled)


def answer(query: OddsQuery, options: OddsOptions) -> Tally:
    if query.position.ending and not query.steps:
        options = OddsOptions(1, exact=True)
    if counted := exact.count([query], options):
        return counted[0]
    if options.precision is not None:
        return _to_precision(query, options, options.precision)
    with open_batch("Playing out", options.playouts, options) as batch:
        return sample(batch, query, options.seed, range(options.playouts))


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
        bounds = [proportion(hits, pilot_size, _PILOT_ALPHA) for hits in counts(pilot)]
        spreads = [min(0.5, bound.high, 1 - bound.low) for bound in bounds]
        tally, wanted = Tally(), trials_for(precision, max(spreads, default=0.5))
        # A second round is needed only when the pilot misled, about once in a thousand.
        while not tally.playouts or any(
            tally.estimate(hits).margin > precision for hits in counts(tally)
        ):
            batch.progress.extend(wanted - tally.playouts)
            sample(batch, query, options.seed, range(tally.playouts, wanted), tally)
            wanted = max(most, wanted + 1 + wanted // 10)
    return tally


def method_sentence(lineup: Lineup, knowing: int | None, tally: Tally, each: str = "") -> str:
    """The sentence that says how an answer was found. `each` is what the playouts were for."""
    knower = "the designer" if knowing is None else lineup.setup.names[knowing]
    terms = f"with {lineup.label}, knowing what {knower} knows"
    if tally.exact:
        return f"Exact: every case counted, {terms}."
    return f"Sampled: {plural(tally.playouts, 'playout')}{each} {terms}. Intervals are 95%."


def no_winner_sentence(tally: Tally) -> str:
    """What is said of games that nobody wins, if there are any."""
    verbs = {"stalled": "stall", "drawn": "end with no winner"}
    return " ".join(
        f"{share_text(share)} of games {verbs[name]}, and count as nobody's win."
        for name, share in tally.unwon().items()
        if share.value
    )


def share_text(share: Estimate) -> str:
    """`12.5% (11.9% to 13.2%)`."""
    rare = 0 < share.value < 0.01
    value, low, high = (f"{100 * n:.2g}%" if rare and n > 1e-6 else percent(n) for n in share)
    return value if share.low == share.high else f"{value} ({low} to {high})"


def result_attrs(query: OddsQuery, options: OddsOptions, tally: Tally) -> dict[str, Any]:
    """The caption's facts, for `DataFrame.attrs`."""
    stalled = tally.estimate(tally.outcomes[STALLED])
    return {
        "exact": tally.exact,
        "playouts": tally.playouts,
        "bots": list(query.lineup.names),
        "knowing": query.knower,
        "seed": options.seed,
        "stalled": stalled.value,
        "stalled_low": stalled.low,
        "stalled_high": stalled.high,
        "drawn": tally.unwon()["drawn"].value,
    }


def share_columns(name: str, tally: Tally, weights: Sequence[int]) -> dict[str, list[Any]]:
    """The columns `name`, `low` and `high`, and for an exact answer `fraction`."""
    values, lows, highs = map(list, zip(*map(tally.estimate, weights), strict=True))
    fractions = {"fraction": [Fraction(weight) for weight in weights]} if tally.exact else {}
    return {name: values, "low": lows, "high": highs, **fractions}
