"""Numbers and methods as people read them."""

import math
from collections.abc import Iterator, Mapping

from workbench.bots.adapting import ADAPTATIONS
from workbench.lab.origins import describe_origin, origin_notices
from workbench.render.numbers import percent
from workbench.sim.simulation import Simulation
from workbench.sim.statistics.intervals import Estimate
from workbench.text import plural, quote

EACH_INTERVAL = "Each figure has a 95% confidence interval."
ALL_INTERVALS = (
    "The intervals are made wide enough that, with 95% confidence, every one of them contains the"
    " true value."
)

_MOST_DECIMALS = 9
_ADAPTED = (
    f"The learned bot adapted to each variant {ADAPTATIONS} times, starting each time from the"
    " baseline's bot. The intervals allow for the luck of that training, but not for the luck of"
    " the baseline's own. To test that too, run this again with bots=wb.learn(..., seed=1)."
)


def describe_method(simulation: Simulation, games: int) -> str:
    """`500 games of Pairs for 4 players, played by ...`, and then any notices, for a caption."""
    origin, setup = simulation.origin, simulation.setup
    sentence = (
        f"{plural(games, 'game')} of {describe_origin(origin)},"
        f" played by {simulation.lineup.label} from seed {simulation.seed}."
    )
    notices = (*origin_notices(origin), setup.game.deck_notice(setup.deck), setup.manual_notice)
    adapted = _ADAPTED if simulation.lineup.is_adapting else ""
    return " ".join(filter(None, [sentence, adapted, *notices]))


def variant_notices(first: Simulation, variants: Mapping[str, Simulation]) -> Iterator[str]:
    """What must be said of the variants' bots and manual cards, beyond the method of `first`."""
    for label, variant in variants.items():
        bots, setup = variant.lineup, variant.setup
        if bots.label != first.lineup.label and any(bot.remarks(setup) for bot in bots.bots):
            yield f"In {quote(label)}, the games are played by {bots.label}."
        if variant.setup.manual_notice != first.setup.manual_notice:
            yield f"In {quote(label)}, {variant.setup.manual_notice or 'no card is manual.'}"


def format_value(value: float, unit: str, signed: bool = False, detail: float = 0) -> str:
    """A figure as people read it. A `signed` one is a difference.

    It has enough decimals to tell it from 0, and to show a change as small as `detail`.
    """
    if math.isnan(value):
        return ""
    if unit == "share" and not signed:
        return percent(value)
    sign = "+" if signed or unit == "points" else ""
    scale, suffix = (1, "") if unit == "mean" else (100, " pts")
    decimals = 2 if unit == "mean" and abs(value) < 100 else 1
    for size in (scale * abs(value), scale * detail):
        while 0 < size < 10**-decimals / 2 and decimals < _MOST_DECIMALS:
            decimals += 1
    return f"{scale * value:{sign}z,.{decimals}f}{suffix}"


def format_interval(low: float, high: float, unit: str, signed: bool = False) -> str:
    """An interval as people read it."""
    if math.isnan(low):
        return "no game counts"
    start, end = (format_value(each, unit, signed, detail=(high - low) / 2) for each in (low, high))
    return f"{start.removesuffix(' pts')} to {end}"


def format_estimate(estimate: Estimate, unit: str, signed: bool = False) -> str:
    """`+2.0 pts (+1.0 to +3.0 pts)`."""
    value, low, high = estimate
    return f"{format_value(value, unit, signed)} ({format_interval(low, high, unit, signed)})"
