"""`secrecy`: how early play gives a secret away, and what hiding it is worth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import plotly.graph_objects as go

from workbench.bots import Bots
from workbench.engine.model.setup import Setup
from workbench.engine.query.facts import Fact
from workbench.errors import WorkbenchError
from workbench.inference.model import model_of
from workbench.inference.secrecy_games import ASKED, EVEN, INFERRED, LAST_ROUND, SecrecyGames, Shown
from workbench.inference.secrets import all_secrets, holder_of, usual_secrets
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results.findings import Findings
from workbench.lab.results.replays import ExampleGame, Moment
from workbench.lab.results.rows import estimate_cells
from workbench.lab.results.wording import (
    EACH_INTERVAL,
    describe_method,
    format_estimate,
    format_value,
)
from workbench.lab.studies import Totals, collect_totals
from workbench.names import Names
from workbench.render import charts
from workbench.render.numbers import percent
from workbench.render.wording import spaced
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.jobs import Job
from workbench.sim.simulation import Simulation, WorkerBuffers
from workbench.sim.statistics.intervals import Estimate, bonferroni
from workbench.sim.statistics.sums import Sums, add_up
from workbench.text import plural

RIVALS = {
    Shown.TRUTH: "know",
    Shown.INFERENCE: "infer",
    Shown.NOTHING: "ignore",
    Shown.GUESS: "guess",
}

_USUAL_GAMES = 2_000
_FEWEST_GAMES = 30  # that must reach a round for it to have a row

Row = dict[str, Any]


def secrecy(
    game: Subject,
    secret: str | None = None,
    *,
    players: Players = None,
    games: int | None = None,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Findings:
    """How well rivals can read a player's secret in each round, and what it is worth to hide it.

    `secret` is a hidden zone or a secret counter that each player has. The same deals are played
    with rivals who know it, infer it, ignore it and guess it; each seat is the holder in turn.
    """
    origin = origin_of(game, players, rules, deck)
    if origin.position:
        raise WorkbenchError("Secrecy is measured over whole games. Start from the game's name.")
    name, facts = _chosen_secret(origin.setup, secret)
    simulation = Simulation.replayable(origin, bots, seed)
    usual = _USUAL_GAMES if simulation.is_quick else _USUAL_GAMES // 10
    run = RunOptions.checked(usual if games is None else games, threads, client, parquet)
    job = _SecrecyJob(SecrecyGames(simulation, model_of(simulation.lineup, threads), facts))
    totals = collect_totals("Playing", job, run)
    sums = [Sums(tuple(row), "share") for row in totals.sums.tolist()]
    rounds = list(_round_rows(simulation, sums[:LAST_ROUND]))
    wins = dict(zip(job.ways, sums[LAST_ROUND:], strict=False))
    worths = list(_worth_rows(wins))
    given_away = _given_away(rounds)
    caption = [
        _reading_sentences(name, facts[0], rounds, given_away),
        _worth_sentences(worths, has_effect=bool(sums[-1].total(0))),
        f"The figures come from {describe_method(simulation, totals.games)}"
        f"{run.shortfall(totals.games)} The rivals learned to read the table from"
        f" {plural(job.games.model.games, 'other game')}. {EACH_INTERVAL} It does not allow for"
        " mistakes in what they learned.",
    ]
    return Findings.of_rows(
        [*rounds, *_win_rows(wins), *worths],
        ["figure"],
        "\n".join(caption),
        draw=_chart,
        cells=_cells,
        simulation=simulation,
        games=totals.games,
        secret=name,
        given_away=given_away,
    )


def _chosen_secret(setup: Setup, name: str | None) -> tuple[str, list[Fact]]:
    """Its name without a player's, and each seat's fact."""
    by_name: dict[str, list[Fact]] = {}
    for fact in dict.fromkeys([*usual_secrets(setup), *all_secrets(setup)]):
        if (seat := holder_of(fact)) is not None:
            by_name.setdefault(fact.name.removeprefix(f"{setup.names[seat]}."), []).append(fact)
    if not by_name:
        raise WorkbenchError(f"No player has a secret in {setup.game.title}.")
    chosen = Names("secret", {each: each for each in by_name})[name or next(iter(by_name))]
    return chosen, by_name[chosen]


@dataclass(frozen=True)
class _SecrecyJob(Job[Totals]):
    """Its sums have a row for each round, one for each of `ways`, and one for changed results."""

    games: SecrecyGames

    @property
    def simulations(self) -> list[Simulation]:
        return [self.games.simulation]

    @property
    def ways(self) -> list[Shown]:
        """A bot can be shown a card, but not a counter."""
        return list(RIVALS) if self.games.secrets[0].place else [Shown.NOTHING]

    def readings(self) -> tuple[object, ...]:
        return "secrecy", self.games.secrets[0].name, tuple(self.games.model.network)

    def join(self, parts: Iterable[Totals]) -> Totals:
        return reduce(Totals.plus, parts)

    def play(self, buffers: WorkerBuffers, games: range) -> Totals:
        seeds = self.games.simulation.seeds(games)
        played = {shown: self.games.play(shown, seeds, buffers.moves) for shown in self.ways}
        holders, ones = seeds % len(self.games.secrets), np.ones_like(seeds)
        won = [outcomes >> holders & 1 for outcomes, _ in played.values()]
        counts = played[Shown.NOTHING][1].transpose(1, 2, 0)
        changed = np.any(
            [outcomes != played[Shown.NOTHING][0] for outcomes, _ in played.values()], 0
        )
        rest = np.array([[each, ones, won[0], ones] for each in (*won, changed)], np.int64)
        columns = np.concatenate([counts[:, [INFERRED, ASKED, EVEN, ASKED]], rest])
        return Totals(len(games), add_up(columns, games), np.zeros(0, np.int64))


def _row(figure: str, estimate: Estimate, unit: str, games: int, **more: Any) -> Row:
    blank = {"round": np.nan, "without_inference": np.nan, "example": None}
    return {"figure": figure, **estimate._asdict(), "unit": unit, "games": games, **blank, **more}


def _round_rows(simulation: Simulation, by_round: list[Sums]) -> Iterator[Row]:
    for number, sums in enumerate(by_round, start=1):
        if sums.games >= min(_FEWEST_GAMES, max(1, by_round[0].games)):
            game, _ = sums.example() or (0, 0)
            seed = int(simulation.seeds(range(game, game + 1))[0])
            moment = Moment.when(simulation.setup, f"round >= {number}")
            yield _row(
                f"read in round {number}",
                sums.estimate(),
                "share",
                sums.games,
                round=number,
                without_inference=sums.value(1),
                example=ExampleGame(simulation, seed, moment),
            )


def _win_rows(wins: dict[Shown, Sums]) -> Iterator[Row]:
    for shown, sums in wins.items() if Shown.TRUTH in wins else ():
        yield _row(f"wins if rivals {RIVALS[shown]} it", sums.estimate(), "share", sums.games)


def _worth_rows(wins: dict[Shown, Sums]) -> Iterator[Row]:
    """Each is the gain over rivals who know it. The intervals hold all at once."""
    for shown, sums in list(wins.items())[1:]:
        worth = sums.difference(bonferroni(len(wins) - 1))
        yield _row(f"worth if rivals {RIVALS[shown]} it", worth, "points", sums.games)


def _given_away(rounds: list[Row]) -> int | None:
    """The first round by which rivals have come half of the way from a blind guess to certainty."""
    halfway = (1 + rounds[0]["without_inference"]) / 2 if rounds else 1
    return next((row["round"] for row in rounds if row["value"] >= halfway), None)


def _reading_sentences(name: str, fact: Fact, rounds: list[Row], given_away: int | None) -> str:
    if not rounds:
        return f"No round began with a player's {spaced(name)} for a rival to guess."
    blind, best = rounds[0]["without_inference"], max(rounds, key=lambda row: row["value"])
    row = next((row for row in rounds if row["round"] == given_away), best)
    verdict = f"is given away by round {given_away}" if given_away else "is not given away"
    if not given_away and rounds[-1]["round"] == LAST_ROUND:
        verdict += f" by round {LAST_ROUND}, which is the last that is checked"
    guess = (
        "gets {} of its cards right" if fact.type == "zone" else "gives the true one a chance of {}"
    )
    return (
        f"A player's {spaced(name)} {verdict}. At the start of the game, a rival who guesses"
        f" blindly {guess.format(percent(blind))}. By reading the table they raise that to"
        f" {'' if given_away else 'at most '}{percent(row['value'])}, at the start of round"
        f" {row['round']}. A secret counts as given away once the figure is halfway from a blind"
        " guess to 100%."
    )


def _worth_sentences(worths: list[Row], has_effect: bool) -> str:
    if not worths:
        return "What hiding it is worth cannot be measured, since no bot can be shown a counter."
    if not has_effect:
        return (
            "These bots made nothing of what they were shown, so their games do not tell what"
            " hiding it is worth. Try other bots."
        )
    estimates = (Estimate(row["value"], row["low"], row["high"]) for row in worths)
    inferring, _, guessing = (format_estimate(each, "points") for each in estimates)
    return (
        f"Compared with showing it to everyone, hiding it changes a player's chance of winning by"
        f" {inferring} if the rivals infer it from the table, and by {guessing} if they can only"
        " guess blindly."
    )


def _cells(row: Any) -> dict[str, str]:
    return estimate_cells(row) | {"without inference": format_value(row.without_inference, "share")}


def _chart(result: Findings) -> go.Figure:
    rows = result.dropna(subset="round")
    title = f"How well rivals read a player's {spaced(result.attrs['secret'])}"
    figure, rounds = charts.new_figure(title, legend=charts.LEGEND_ON_TOP), rows["round"].tolist()
    figure.add_trace(charts.band(rounds, rows["low"], rows["high"], 0))
    lines = {"with inference": "value", "without inference": "without_inference"}
    for number, (label, column) in enumerate(lines.items()):
        figure.add_scatter(
            x=rounds,
            y=charts.rounded(rows[column]),
            name=label,
            mode="lines+markers",
            line=charts.line_style(number),
            marker=charts.marker_style(number),
            customdata=list(range(len(rounds))),
            hovertemplate="round %{x}: %{y:.1%}<extra></extra>",
        )
    figure.update_layout(margin_t=64).update_xaxes(title_text="start of round", dtick=1)
    return figure.update_yaxes(tickformat=".0%", range=[0, 1.02])
