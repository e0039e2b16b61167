"""What a seat should believe about each secret, as the table stands."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from workbench.bots import Lineup
from workbench.engine.play.position import Position
from workbench.engine.query.facts import UNSEEN, Fact, Facts, Instruction
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.inference.secrets import holder_of, named_secrets, usual_secrets
from workbench.odds import captions, charts
from workbench.odds.answers import inference_attrs, open_batch
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.render.results import Result
from workbench.sim.limits import decision_limit
from workbench.sim.runner import Batch
from workbench.sim.simulation import MOST_TERMS, Simulation
from workbench.sim.statistics.intervals import Estimate, proportion
from workbench.sim.terms import Mode, Term
from workbench.text import quote

_COLUMNS = ("secret", "value", "chance", "low", "high", "without_inference")

Counts = dict[Term, Counter[int]]  # how often each term had each value


def beliefs(
    query: OddsQuery, options: OddsOptions, names: str | Iterable[str] | None = None
) -> Result:
    """A row for each value that a secret may have, or each card that a hidden zone may hold."""
    position, seat = query.position, query.knowing
    if seat is None:
        raise WorkbenchError(
            f"The designer sees every secret. Ask what a player believes, as in"
            f" knowing={quote(query.setup.names[0])}."
        )
    secrets = (
        _others_secrets(position, seat) if names is None else named_secrets(query.setup, names)
    )
    terms = [term for fact in secrets for term in _terms(query, fact)]
    runs = -(-len(terms) // MOST_TERMS) * (1 + query.infers)
    with open_batch("Dealing", runs * options.playouts, options) as batch:
        counts = even = _count(batch, dataclasses.replace(query, inference=None), options, terms)
        if query.infers:
            counts = _count(batch, query, options, terms)
    rows = [row for fact in secrets for row in _rows(query, fact, counts, even, options.playouts)]
    return Result.of(
        {name: [row[index] for row in rows] for index, name in enumerate(_COLUMNS)},
        captions.beliefs(query, options.playouts, any(fact.type == "zone" for fact in secrets)),
        draw=charts.beliefs,
        shares=_COLUMNS[2:],
        labels=("value",),
        playouts=options.playouts,
        knowing=query.knower,
        seed=options.seed,
        **inference_attrs([query], options.playouts),
    ).show_every_row()


def is_unseen(position: Position, seat: int, fact: Fact) -> bool:
    """Whether `seat` has not seen the secret, or some of its cards."""
    if fact.place:
        return any(held.card is None for held in position.cards(fact.place, seat))
    return bool(Facts(position, seat)[fact.name] == UNSEEN)


def _others_secrets(position: Position, seat: int) -> list[Fact]:
    usual = usual_secrets(position.setup)
    if not usual:
        raise WorkbenchError(f"No player has a secret in {position.setup.game.title}.")
    return [fact for fact in usual if holder_of(fact) != seat or is_unseen(position, seat, fact)]


def _terms(query: OddsQuery, fact: Fact) -> list[Term]:
    """One for a single secret, and for a zone one for each card that may lie there."""
    if fact.place is None or fact.type != "zone":
        return [Term(Mode.AT_END, (fact.step,))]
    return [
        Term(Mode.AT_END, (Instruction(Op.COPIES, fact.place.number, face),))
        for face, card in enumerate(query.setup.cards)
        if card.kind in fact.place.zone.holds
    ]


def _count(batch: Batch, query: OddsQuery, options: OddsOptions, terms: list[Term]) -> Counts:
    counts = {term: Counter[int]() for term in terms}
    # No move is made, so quick bots will do. They are asked only for sealed moves.
    lineup, now = Lineup(query.setup, "random"), decision_limit(query.position.state.decisions)
    for start in range(0, len(terms), MOST_TERMS):
        some = tuple(terms[start : start + MOST_TERMS])
        simulation = Simulation(query.origin, lineup, options.seed, terms=some, limit=now)
        for played in batch.play(simulation, range(options.playouts)):
            for term in some:
                values, times = np.unique(played.values[term], return_counts=True)
                counts[term].update(dict(zip(values.tolist(), times.tolist(), strict=True)))
    return counts


def _rows(
    query: OddsQuery, fact: Fact, counts: Counts, even: Counts, deals: int
) -> Iterator[tuple[Any, ...]]:
    """The likeliest first. What came up in no deal is left out."""
    assert query.knowing is not None
    hits, even_hits = _hits(query, fact, counts), _hits(query, fact, even)
    seen = Facts(query.position, query.knowing)[fact.name]
    for value in sorted(hits | even_hits, key=lambda value: -hits[value]):
        is_seen = value in _names_in(seen) if fact.type == "zone" else value == seen
        chance = Estimate(1.0, 1.0, 1.0) if is_seen else proportion(hits[value], deals)
        yield fact.name, value, *chance, even_hits[value] / deals


def _names_in(cards: Iterable[Any]) -> list[str]:
    return [name for each in cards for name in (each if isinstance(each, tuple) else [each])]


def _hits(query: OddsQuery, fact: Fact, counts: Counts) -> Counter[Any]:
    """In how many deals the secret had each value, or the zone held each card."""
    hits = Counter[Any]()
    for term in _terms(query, fact):
        for number, times in sorted(counts[term].items()):
            if fact.type != "zone":
                hits[fact.decode(number)] += times
            elif number:
                hits[fact.words[term.steps[0].right]] += times
    return hits
