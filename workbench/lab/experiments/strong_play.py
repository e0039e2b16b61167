"""`strong_play`: where a strong bot and `greedy` differ, and what each difference is worth."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from workbench.bots import Bots
from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.cards.deferring import TellingGame
from workbench.lab.metrics.metric import Counts, Metric
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.rows import difference_row, verdict
from workbench.lab.results.wording import describe_method, format_interval, format_value
from workbench.lab.studies import Measurement, MetricResult, Variant, run_study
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
    """The cards and abilities that `bots` play otherwise than `greedy`, by what they gain from it.

    Each deal is played again for each row, with one player following `greedy` wherever the two
    disagree about that card. `gain` is the win chance that this costs them. `uses` and
    `greedy_uses` count the card's uses in 100 turns. A row opens before a telling decision.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    simulation, greedy = (Simulation.replayable(origin, each, seed) for each in (bots, "greedy"))
    if set(simulation.lineup.names) == {"greedy"}:
        raise WorkbenchError('Strong play is measured against greedy. Try bots="learned".')
    topics = list(_topics(simulation.setup))
    results, total = run_study("Comparing play", _measurements(simulation, greedy, topics), run)
    overall, *gains = results[: len(topics) + 1]
    uses = {result.metric.name: result for result in results[len(topics) + 1 :]}
    rows = [
        _row(topic, gain, uses.get(_uses_name(topic)), len(topics))
        for topic, gain in zip(topics, gains, strict=True)
    ]
    rows.sort(key=lambda row: -row["gain"])
    caption = (
        f"{_summary(simulation, overall, rows)}\n"
        "A gain is the win chance that one player loses by following greedy wherever the two"
        " disagree about that card. Gains overlap, so they do not add up. A phase stands for its"
        f" moves that use no card. Uses are counted in {_TURNS} turns, with that bot in every seat."
        " The intervals hold all at once, with 95% confidence.\n"
        f"For each row, {describe_method(simulation, total.games)}{run.shortfall(total.games)}"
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
        example = TellingGame(example.simulation, example.seed, other=example.other)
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
    value, low, high = overall.sums.difference()
    sentence = (
        f"Among {simulation.lineup.label}, playing as they do and not as greedy does is worth"
        f" {format_value(value, 'points')} ({format_interval(low, high, 'points')})."
    )
    if low <= 0:
        return f"{sentence} So these games do not show that they are the stronger players."
    best = [
        f"{row['card']} (used {row['usage']})" if row["usage"] else row["card"]
        for row in rows[:_MOST_NAMES]
        if row["low"] > 0
    ]
    if not best:
        return f"{sentence} No single card is found to account for it."
    return f"{sentence} They gain most from {listing(best)}."


def _cells(row: Any) -> dict[str, str]:
    how = f"using it {row.usage}" if row.usage else "playing it otherwise"
    return {
        "kind": row.kind,
        "gain": format_value(row.gain, "points"),
        "interval": format_interval(row.low, row.high, "points"),
        "uses": format_value(row.uses, "mean"),
        "greedy's uses": format_value(row.greedy_uses, "mean"),
        "verdict": verdict(row, "points", f"gains by {how}", f"loses by {how}"),
    }
