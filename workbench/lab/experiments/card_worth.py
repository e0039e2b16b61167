"""`card_worth`: what a card or an ability adds to its holder's chance of winning."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.bots import Bots
from workbench.engine.model.cards import MANUAL
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.cards.trials import (
    CardTrial,
    chosen_trials,
    trial_measurements,
    turns_to_hand_over,
)
from workbench.lab.cards.weighing import Weighed, weigh_adaptively, weigh_evenly
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.replays import Moment
from workbench.lab.results.rows import difference_row, verdict
from workbench.lab.results.wording import (
    ALL_INTERVALS,
    describe_method,
    format_interval,
    format_value,
)
from workbench.lab.second_opinion import add_marks, effect_marks, run_twice
from workbench.sim.card_uses import card_uses
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.interventions import CardAction
from workbench.sim.simulation import Origin, Simulation
from workbench.text import plural, quote

_FEW_OPEN = 3


def card_worth(
    game: Subject,
    *,
    cards: str | Iterable[str] | None = None,
    abilities: bool = True,
    player: str | None = None,
    players: Players = None,
    games: int = 2_000,
    adaptive: bool = False,
    bots: Bots = "greedy",
    second_bot: Bots | None = None,
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    infer: Infer = False,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Findings:
    """Play each deal twice, with a card given to one player and with that copy withheld.

    `worth` is the difference in that player's chance. For an ability the card is given both times,
    and once the ability may not be used. `cards` names cards or abilities. A card brings a row for
    each of its abilities, unless `abilities` is False. Without `player`, the seats take turns. A
    manual card's row holds no figure.

    With `adaptive`, the same total of games goes to the cards whose worth is still open. With
    `second_bot`, the column `holds` says whether that bot finds the same.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    for name, value in {"abilities": abilities, "adaptive": adaptive}.items():
        if not isinstance(value, bool):
            raise WorkbenchError(f"{name} must be True or False, not {quote(value)}.")
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    setup = origin.setup
    trials = chosen_trials(setup, cards, abilities)
    seat = NONE if player is None else setup.seat_of[player]
    experiment = partial(_worths, origin, trials, seat, adaptive, seed)
    found, second = run_twice(experiment, setup, bots, second_bot, run)
    if second is not None:
        add_marks(found, second, "worth", effect_marks(found, second, "worth"))
    return found


def _worths(
    origin: Origin,
    chosen: list[CardTrial],
    seat: int,
    adaptive: bool,
    seed: int,
    bots: Bots,
    run: RunOptions,
) -> Findings:
    """The cards' worths with one set of bots."""
    simulation = Simulation.replayable(origin, bots, seed)
    trials = [trial for trial in chosen if trial.kind != MANUAL]
    turns = turns_to_hand_over(simulation, run)
    measurements = list(trial_measurements(simulation, trials, seat, turns))
    weigh = weigh_adaptively if adaptive and len(trials) > 1 else weigh_evenly
    weighing = weigh(measurements, run)
    rows = [
        _row(origin.setup, trial, weighed, weighing.intervals)
        for trial, weighed in zip(trials, weighing.cards, strict=True)
    ]
    rows.sort(key=lambda row: -row["worth"] if row["games"] else math.inf)
    rows += (_manual_row(trial.name) for trial in chosen if trial.kind == MANUAL)
    fewest, most = (pick(each.deals for each in weighing.cards) for pick in (min, max))
    if not weighing.adaptive_games:
        method = (
            f"Each card was tried with and without, in {describe_method(simulation, most)}"
            f"{run.shortfall(most)}"
        )
        if (unknown := sum(not row["found"] for row in rows if row["games"])) > _FEW_OPEN:
            method += (
                f"\nThe worth of {unknown} rows cannot be told from zero. Add adaptive=True to"
                " spend the same number of games where they are most likely to settle a card."
            )
    else:
        method = (
            f"The games went where they were most likely to settle a card, so each row got from"
            f" {fewest:,} to {plural(most, 'deal')}. The intervals allow for that. To measure one"
            " card more closely, weigh it alone. In all there were"
            f" {describe_method(simulation, weighing.adaptive_games)}"
            f"{' The run was interrupted.' if weighing.is_interrupted else ''}"
        )
    return Findings.of_rows(
        rows,
        ["card"],
        f"{' '.join(_meaning(origin, trials, seat, turns))}\n{method}",
        draw=partial(charts.ranking, "What is a card worth?", "worth", "points"),
        cells=_cells,
        simulation=simulation,
        games=sum(each.deals for each in weighing.cards) // len(trials),
        interrupted=weighing.is_interrupted,
    )


def _meaning(origin: Origin, trials: list[CardTrial], seat: int, turns: int) -> Iterator[str]:
    """The sentences of the caption that say what a worth is."""
    player = "a player" if seat == NONE else origin.setup.names[seat]
    if not all(trial.is_acquired for trial in trials):
        when = "at once" if turns == 1 else f"at some point in the first {plural(turns, 'turn')}"
        yield (
            f"A card's worth is the win chance that {player} gains by getting it {when}, compared"
            " with going without that copy."
        )
        if any(trial.kind == "ability" for trial in trials):
            yield (
                "An ability is compared with having the card but not being allowed to use that"
                " ability. The card is still played and paid for, so an ability can be worth more"
                " than its card."
            )
        if origin.position and origin.position.state.sealed_seats:
            yield (
                "If that player has sealed a move, or a sealed move names the card, they get it"
                " once the moves are revealed."
            )
    if any(trial.is_acquired for trial in trials):
        yield (
            f"A card that is never held in a hand is worth the win chance that {player} gains by"
            " acquiring it in play, at the price that these bots pay, compared with the same deal"
            " without that copy."
        )
    yield "A card is worth only what these bots make of it."
    if any(trial.having.action == CardAction.SWAP_IN for trial in trials):
        yield "A card that cannot be triggered takes the place of one that the player holds."
    yield ALL_INTERVALS


def _row(setup: Setup, trial: CardTrial, weighed: Weighed, among: int) -> dict[str, Any]:
    row = difference_row(weighed.wins, among)
    moves = () if trial.use is None else card_uses(setup)[trial.use].moves
    if (example := row["example"]) and not trial.is_acquired:
        lacking = replace(example.other, moment=Moment("handed"))
        example = replace(example, moment=Moment("handed", moves=moves), other=lacking)
    return {
        "card": trial.name,
        "kind": trial.kind,
        "worth": row["difference"],
        **{name: row[name] for name in ("low", "high", "found")},
        "having": row["value"],
        "lacking": row["baseline"],
        "used": weighed.used.sums.value() if moves else math.nan,
        "games": row["games"],
        "example": example,
    }


def _manual_row(card: str) -> dict[str, Any]:
    figures = dict.fromkeys(("worth", "low", "high", "having", "lacking", "used"), math.nan)
    return {"card": card, "kind": MANUAL, **figures, "found": False, "games": 0, "example": None}


def _cells(row: Any) -> dict[str, str]:
    if row.kind == MANUAL:
        blanks = dict.fromkeys(("worth", "interval", "used", "games"), "")
        return {"kind": row.kind, **blanks, "verdict": "not simulated"}
    return {
        "kind": row.kind,
        "worth": format_value(row.worth, "points"),
        "interval": format_interval(row.low, row.high, "points"),
        "used": format_value(row.used, "share"),
        "games": f"{row.games:,}",
        "verdict": verdict(row, "points", "helps", "hurts"),
    }
