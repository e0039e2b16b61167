"""The figures that experiments report. Each is a ratio of two sums of whole numbers over games."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS
from workbench.engine.ops.outcomes import DRAWN, STALLED
from workbench.engine.query.conditions import read_steps
from workbench.errors import WorkbenchError
from workbench.lab.metrics.terms import Case, Term, holding, read_measure
from workbench.lab.results.replays import THE_END, Moment
from workbench.names import Names, nearest, unknown
from workbench.render.wording import spaced
from workbench.sim.arms import Played
from workbench.sim.loop import EVER, TIMES
from workbench.sim.uses import uses_of
from workbench.text import quote

Measures = str | Iterable[str] | Mapping[str, str] | None
Unit = Literal["share", "points", "mean"]  # points are a difference of two shares

SLIPS = 5  # the seat that slips makes one choice in this many at random
_PARTS = 1000  # a part of one game is counted in thousandths
_LARGEST = 2**22  # a reading past this, such as an unlimited supply, has no mean


@dataclass(frozen=True)
class Figure:
    """`count` gives each game's numerator and denominator. The game counts if the latter is not 0.

    With `slips`, the games are played again with one seat slipping, and the figure is the fall in
    that seat's count.
    """

    name: str
    section: str
    unit: Unit
    count: Callable[[Played], tuple[Any, Any]]
    moment: Moment = THE_END
    terms: tuple[Term, ...] = ()
    watching: bool = False
    slips: int = 0
    signed: bool = False  # whether it is a mean that can be negative


def standard_figures(setup: Setup) -> list[Figure]:
    """Every figure that has a name, in the order of a report."""
    groups = (_length, _endings, _seats, _verdicts, _lead, _play, _holdings, _cards, _rules)
    return list({f.name: f for group in groups for f in group(setup)}.values())


def chosen_figures(setup: Setup, measures: Measures) -> list[Figure]:
    """Figures by name, or as a designer writes them. A mapping gives them labels."""
    if not isinstance(measures, Iterable):
        raise WorkbenchError(
            f"measures must be a list of names or conditions, not {quote(measures)}."
        )
    texts = [measures] if isinstance(measures, str) else measures
    labelled = texts.items() if isinstance(texts, Mapping) else ((None, text) for text in texts)
    known = Names("figure", {figure.name: figure for figure in standard_figures(setup)})
    figures: dict[str, Figure] = {}
    for label, text in labelled:
        for figure in _named(setup, known, text):
            name = figure.name if label is None else str(label)
            figures[name] = replace(figure, name=name)
    return list(figures.values())


def _named(setup: Setup, known: Names[Figure], text: str) -> list[Figure]:
    if text in known:
        return [known[text]]
    try:
        return [_written(" ".join(str(text).split()), "your measures", read_measure(setup, text))]
    except WorkbenchError as error:
        close = nearest(str(text), known.names, cutoff=0.75)
        if close:
            raise WorkbenchError(unknown("figure", str(text), close)) from None
        raise error from None


def _written(name: str, section: str, cases: Sequence[Case]) -> Figure:
    def count(played: Played) -> tuple[Any, Any]:
        total = counted = np.zeros(len(played.seeds), np.int64)
        for case in cases:
            values = played.values[case.term]
            counts = np.abs(values) < _LARGEST
            if case.given:
                counts &= played.values[case.given] != 0
            total = total + counts * (values != 0 if case.term.is_yes_or_no else values)
            counted = counted + counts
        return total, counted

    terms = tuple(term for case in cases for term in (case.term, case.given) if term)
    conditions = tuple(term.steps for term in terms if term.mode in (EVER, TIMES))
    unit: Unit = "share" if cases[0].term.is_yes_or_no else "mean"
    return Figure(
        name, section, unit, count, Moment("end", conditions), terms, signed=cases[0].term.is_signed
    )


def _won(played: Played) -> Any:
    return played["outcome"] < MAX_SEATS


def _among(counts: Any, values: Any) -> tuple[Any, Any]:
    return values * counts, counts


def _length(setup: Setup) -> Iterator[Figure]:
    def count(name: str, played: Played) -> tuple[Any, Any]:
        return _among(played["outcome"] != STALLED, played[name])

    for name in ("rounds", "turns", "decisions"):
        yield Figure(name, "length", "mean", partial(count, name))


def _equal(field: str, value: int, played: Played) -> tuple[Any, Any]:
    return played[field] == value, 1


def _endings(setup: Setup) -> Iterator[Figure]:
    for number, ending in enumerate(setup.game.endings):
        if not ending.stalled:
            yield Figure(spaced(ending.name), "endings", "share", partial(_equal, "ending", number))
    yield Figure("stalled", "endings", "share", partial(_equal, "outcome", STALLED))
    yield Figure("drawn", "endings", "share", partial(_equal, "outcome", DRAWN))


def _seats(setup: Setup) -> Iterator[Figure]:
    seats = len(setup.names)

    def edge(seat: int, played: Played) -> tuple[Any, Any]:
        return seats * (played["outcome"] == seat) - _won(played), seats * _won(played)

    for seat, name in enumerate(setup.names):
        yield Figure(f"{name} wins", "seats", "share", partial(_equal, "outcome", seat))
    yield Figure("first seat's edge", "seats", "points", partial(edge, 0))
    yield Figure("last seat's edge", "seats", "points", partial(edge, seats - 1))


def _verdicts(setup: Setup) -> Iterator[Figure]:
    def count(kind: int, played: Played) -> tuple[Any, Any]:
        return _among(_won(played), played["tally"][:, kind] > 0)

    verdicts = setup.game.verdicts
    for kind in verdicts if len(verdicts) > 1 else ():
        name = spaced(setup.game.events[kind].name)
        yield Figure(name, "ties", "share", partial(count, kind), watching=True)


def _lead(setup: Setup) -> Iterator[Figure]:
    def changes(played: Played) -> tuple[Any, Any]:
        return _among(_won(played), played["lead_changes"])

    def comeback(played: Played) -> tuple[Any, Any]:
        return _among(_won(played), played["halfway"] >> played["outcome"] & 1 == 0)

    def held_on(played: Played) -> tuple[Any, Any]:
        leaders = played["halfway"]
        return _among(
            _won(played) & (leaders & leaders - 1 == 0), leaders == 1 << played["outcome"]
        )

    def known(played: Played) -> tuple[Any, Any]:
        part = (_PARTS * played["settled"] + played["played"] // 2) // played["played"]
        return part * _won(played), _PARTS * _won(played)

    figure = partial(Figure, section="lead", watching=True)
    yield figure("lead changes", unit="mean", count=changes, moment=Moment("settled"))
    yield figure("comebacks", unit="share", count=comeback, moment=Moment("halfway"))
    yield figure("halfway leader wins", unit="share", count=held_on, moment=Moment("halfway"))
    yield figure("winner known after", unit="share", count=known, moment=Moment("settled"))


def _play(setup: Setup) -> Iterator[Figure]:
    def choices(played: Played) -> tuple[Any, Any]:
        return played["choices"], played["played"]

    def wins(played: Played) -> tuple[Any, Any]:
        return played["outcome"] == played["subject"], 1

    yield Figure("choices a turn", "play", "mean", choices, watching=True)
    yield Figure("cost of random play", "play", "points", wins, slips=1)
    yield Figure("cost of slips", "play", "points", wins, slips=SLIPS)


def secret_cards(setup: Setup) -> dict[str, dict[str, int]]:
    """For each zone that holds one secret card a player: its faces, by the name of their figure."""
    return {
        zone.name: {
            f"won with {card.name}": face
            for face, card in enumerate(setup.cards)
            if card.count and card.kind in zone.holds
        }
        for zone in setup.game.zones
        if zone.per_player and zone.single and zone.seen_by == "owner"
    }


def _holdings(setup: Setup) -> Iterator[Figure]:
    """How the wins divide among the secret cards."""
    for zone, faces in secret_cards(setup).items():
        for name, face in faces.items():
            cases = [holding(setup, zone, face, seat) for seat in range(len(setup.names))]
            yield _written(name, "winners", cases)


def _cards(setup: Setup) -> Iterator[Figure]:
    def count(number: int, played: Played) -> tuple[Any, Any]:
        return played.uses[:, number] > 0, 1

    for number, use in enumerate(uses_of(setup)):
        name = f"{use.name} {'used' if use.is_ability else 'played'}"
        moment = Moment(use=use.move)
        yield Figure(name, "cards", "share", partial(count, number), moment, watching=True)


def _rules(setup: Setup) -> Iterator[Figure]:
    def count(kinds: list[int], played: Played) -> tuple[Any, Any]:
        return played["tally"][:, kinds].any(axis=1), 1

    for rule in setup.game.rules:
        if kinds := [n for n, kind in enumerate(setup.game.events) if kind.rule == rule.id]:
            moment = Moment(conditions=(read_steps(setup, f"rule {rule.id}"),))
            name = f"rule {rule.id}"
            yield Figure(name, "rules", "share", partial(count, kinds), moment, watching=True)
