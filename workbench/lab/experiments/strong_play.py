"""`strong_play`: where a strong bot and `greedy` differ, and what each difference is worth."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from workbench.bots import Bots
from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.cards.deferring import DisagreementGame
from workbench.lab.cards.trials import card_names
from workbench.lab.metrics.metric import Counts, Metric
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.rows import difference_row, verdict
from workbench.lab.results.wording import (
    ALL_INTERVALS,
    describe_method,
    format_estimate,
    format_interval,
    format_value,
)
from workbench.lab.studies import Measurement, MetricResult, Variant, run_study
from workbench.names import Names
from workbench.render.wording import spaced
from workbench.sim.card_uses import card_uses
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.interventions import Deferral, Intervention
from workbench.sim.simulation import PlayedGames, Simulation
from workbench.sim.statistics.intervals import bonferroni
from workbench.text import listing

_TURNS = 100  # uses are counted in this many turns
_MOST_NAMES = 3


class _Topic(NamedTuple):
    """A card, an ability or a phase. `number` is its place in `card_uses`, or among the phases."""

    name: str
    kind: str
    deferral: Deferral
    number: int


def strong_play(
    game: Subject,
    *,
    cards: str | Iterable[str] | None = None,
    players: Players = None,
    games: int = 2_000,
    bots: Bots = "learned",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    infer: Infer = False,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Findings:
    """The cards and abilities that `bots` play differently from `greedy`, and what that gains.

    Each deal is played again for each row, with one player following `greedy` wherever the two
    disagree about that card. `gain` is the win chance that this costs them. `uses` and
    `greedy_uses` count the card's uses in 100 turns. A row opens before such a decision.
    `cards` names the only cards, abilities or phases to measure.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    simulation, greedy = (Simulation.replayable(origin, each, seed) for each in (bots, "greedy"))
    if set(simulation.lineup.names) == {"greedy"}:
        raise WorkbenchError('Strong play is measured against greedy. Try bots="learned".')
    topics = _chosen_topics(simulation.setup, cards)
    results, total = run_study("Comparing play", _measurements(simulation, greedy, topics), run)
    overall, *gains = results[: len(topics) + 1]
    uses = {result.metric.name: result for result in results[len(topics) + 1 :]}
    rows = [
        _row(topic, gain, uses.get(_uses_name(topic)), len(topics))
        for topic, gain in zip(topics, gains, strict=True)
    ]
    if cards is None:  # many a phase holds no choice, or does not occur under these rules
        rows = [row for row in rows if row["kind"] != "phase" or row["example"]] or rows
    rows.sort(key=lambda row: -row["gain"])
    caption = (
        f"{_summary(simulation, overall, rows)}{_usage_sentence(rows)}\n"
        "For each row, one player follows greedy whenever the two bots disagree about that card."
        " The gain is the win chance that this costs them. One decision can involve two cards, so"
        " the gains do not add up. A row for a phase covers its moves that use no card. The uses"
        f" say how often a table of each kind of bot uses the card in {_TURNS} turns."
        f" {ALL_INTERVALS}\nEach row comes from {describe_method(simulation, total.games)}"
        f"{run.shortfall(total.games)}"
    )
    return Findings.of_rows(
        rows,
        ["card"],
        caption,
        draw=partial(charts.ranking, "What does strong play gain?", "gain", "points"),
        cells=_cells,
        simulation=simulation,
        games=total.games,
    )


def _chosen_topics(setup: Setup, cards: str | Iterable[str] | None) -> list[_Topic]:
    """A card's name brings its abilities too."""
    topics, uses = list(_topics(setup)), card_uses(setup)
    if cards is None:
        return topics
    named = {topic.name: [topic] for topic in topics}
    for topic in topics:
        if topic.kind == "ability":
            named.setdefault(setup.cards[uses[topic.number].face].name, []).append(topic)
    known = Names("card, ability or phase", named)
    if not (chosen := [topic for name in card_names(cards) for topic in known[name]]):
        raise WorkbenchError("Name at least one card, ability or phase.")
    return list(dict.fromkeys(chosen))


def _topics(setup: Setup) -> Iterator[_Topic]:
    for number, use in enumerate(card_uses(setup)):
        if (card := setup.cards[use.face]).simulated:
            kind = "ability" if use.is_ability else card.kind
            yield _Topic(use.name, kind, Deferral.ON_USE, number)
    for number, phase in enumerate(setup.game.phases):
        if phase.rule not in setup.unused_rules:
            yield _Topic(f"the {spaced(phase.name)} phase", "phase", Deferral.IN_PHASE, number)


def _measurements(
    simulation: Simulation, greedy: Simulation, topics: list[_Topic]
) -> Iterator[Measurement]:
    """The gain over all moves, then the gain of each topic, and then the uses of each card."""
    wins = Metric("wins", "", "share", _wins)
    uses = [
        Metric(_uses_name(topic), "", "mean", partial(_uses, topic.number), detailed=True)
        for topic in topics
        if topic.deferral == Deferral.ON_USE
    ]
    strong = Variant.of(simulation, [wins, *uses])
    deferrals = (Intervention(deferral=topic.deferral, topic=topic.number) for topic in topics)
    for deferral in (Intervention(deferral=Deferral.ALWAYS), *deferrals):
        yield Measurement(strong, wins, Variant(simulation.with_intervention(deferral), (wins,)))
    if uses:
        baseline = Variant.of(greedy, uses)
        yield from (Measurement(strong, metric, baseline) for metric in uses)


def _uses_name(topic: _Topic) -> str:
    return f"uses of {topic.name}"


def _wins(played: PlayedGames) -> Counts:
    return played.won(played["subject"]), 1


def _uses(use: int, played: PlayedGames) -> Counts:
    return _TURNS * played.uses[:, use], played["turns_played"]


def _row(
    topic: _Topic, gain: MetricResult, uses: MetricResult | None, among: int
) -> dict[str, Any]:
    row, usage = difference_row(gain, among), ""
    if uses and (change := uses.sums.difference(bonferroni(among))).excludes_zero:
        usage = "more" if change.value > 0 else "less"
    if example := row["example"]:
        example = DisagreementGame(example.simulation, example.seed, other=example.other)
    return {
        "card": topic.name,
        "kind": topic.kind,
        "gain": row["difference"],
        **{name: row[name] for name in ("low", "high", "found")},
        "uses": uses.sums.value() if uses else math.nan,
        "greedy_uses": uses.sums.value(1) if uses else math.nan,
        "usage": usage,
        "games": row["games"],
        "example": example,
    }


def _summary(simulation: Simulation, overall: MetricResult, rows: list[dict[str, Any]]) -> str:
    gain = overall.sums.difference()
    sentence = (
        f"At a table of {simulation.lineup.label}, playing their way instead of greedy's changes a"
        f" player's chance of winning by {format_estimate(gain, 'points')}."
    )
    if gain.low <= 0:
        return f"{sentence} So these games do not show that they are the stronger players."
    best = [
        f"{row['card']} (used {row['usage']})" if row["usage"] else row["card"]
        for row in rows[:_MOST_NAMES]
        if row["low"] > 0
    ]
    if not best:
        return f"{sentence} These games cannot tell which cards that comes from."
    return f"{sentence} They gain most from {listing(best)}."


def _usage_sentence(rows: list[dict[str, Any]]) -> str:
    """The cards whose use differs most. That shows in far fewer games than what it gains."""
    differing = [row for row in rows if row["usage"]]
    differing.sort(key=lambda row: -abs(row["uses"] - row["greedy_uses"]))
    cards = [
        f"{row['card']} ({row['uses']:.1f} against greedy's {row['greedy_uses']:.1f})"
        for row in differing[:_MOST_NAMES]
    ]
    return f" Their uses in {_TURNS} turns differ most for {listing(cards)}." if cards else ""


def _cells(row: Any) -> dict[str, str]:
    how = f"using it {row.usage}" if row.usage else "playing it differently"
    return {
        "kind": row.kind,
        "gain": format_value(row.gain, "points"),
        "interval": format_interval(row.low, row.high, "points"),
        "uses": format_value(row.uses, "mean"),
        "greedy's uses": format_value(row.greedy_uses, "mean"),
        "used": row.usage and f"{row.usage} often",
        "verdict": verdict(row, "points", f"gains by {how}", f"loses by {how}"),
    }
