"""Numbers and methods as people read them."""

import math
from collections.abc import Iterator, Mapping

from workbench.bots.adapting import ADAPTATIONS
from workbench.lab.origins import describe_origin, origin_notices
from workbench.render.numbers import percent
from workbench.sim.simulation import Simulation
from workbench.text import plural, quote

_MOST_DECIMALS = 9
_ADAPTED = (
    f"The learned bot adapted to each variant {ADAPTATIONS} times over, each time starting from the"
    " baseline's bot. The intervals allow for the luck of that training."
)


def describe_method(simulation: Simulation, games: int) -> str:
    """How the figures were found, for a caption."""
    origin, setup = simulation.origin, simulation.setup
    sentence = (
        f"{plural(games, 'game')} of {describe_origin(origin)},"
        f" played by {simulation.lineup.label} from seed {simulation.seed}."
    )
    notices = (*origin_notices(origin), setup.game.deck_notice(setup.deck), setup.manual_notice)
    adapted = _ADAPTED if simulation.lineup.is_adapting else ""
    return " ".join(filter(None, [sentence, adapted, *notices]))


def manual_notices(first: Simulation, variants: Mapping[str, Simulation]) -> Iterator[str]:
    """A line for each variant whose manual cards are not those that `first`'s caption counts."""
    for label, variant in variants.items():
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
        return "no such game"
    start, end = (format_value(each, unit, signed, detail=(high - low) / 2) for each in (low, high))
    return f"{start.removesuffix(' pts')} to {end}"
