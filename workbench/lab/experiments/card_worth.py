"""`card_worth`: what a card or an ability adds to its holder's chance of winning."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from workbench.bots import Bots
from workbench.engine.model.cards import MANUAL
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.errors import WorkbenchError
from workbench.lab.metrics.metric import Counts, Metric
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.replays import Moment
from workbench.lab.results.rows import difference_row, verdict
from workbench.lab.results.wording import describe_method, format_interval, format_value
from workbench.lab.studies import Measurement, MetricResult, Variant, run_study
from workbench.names import Names
from workbench.sim.card_uses import card_uses
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.interventions import CardAction, Intervention
from workbench.sim.simulation import PlayedGames, Simulation
from workbench.sim.statistics.sums import median
from workbench.text import listing, plural, quote

_PILOT_GAMES = 200
_ADDING = CardAction.GIVE, CardAction.WITHHOLD
_SWAPPING = CardAction.SWAP_IN, CardAction.LEAVE
_SWAP_NOTICE = " A card that cannot be triggered takes the place of one that the player holds."


@dataclass(frozen=True)
class _Trial:
    """Two interventions that differ in one card or ability. `use` is its place in `card_uses`."""

    name: str
    kind: str
    having: Intervention
    lacking: Intervention
    use: int | None = None


def card_worth(
    game: Subject,
    *,
    cards: str | Iterable[str] | None = None,
    player: str | None = None,
    players: Players = None,
    games: int = 2_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Findings:
    """Play each deal twice, with a card given to one player and with that copy withheld.

    `worth` is the difference in that player's chance. For an ability the card is given both times,
    and once the ability may not be used. `cards` names cards (which brings their abilities too) or
    abilities. Without `player`, the seats take turns. A manual card's row holds no figure.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    simulation = Simulation.replayable(origin_of(game, players, rules, deck, knowing), bots, seed)
    setup = simulation.setup
    chosen, seat = _chosen_trials(setup, cards), NONE if player is None else setup.seat_of[player]
    trials = [trial for trial in chosen if trial.kind != MANUAL]
    manual = [trial.name for trial in chosen if trial.kind == MANUAL]
    if not trials:
        raise WorkbenchError(
            f"A manual card is not simulated, so {listing(manual)} cannot be weighed."
        )
    turns = 1 if simulation.origin.position else _half_a_game(simulation, run)
    measurements = _measurements(simulation, trials, seat, turns)
    results, total = run_study("Weighing cards", measurements, run)
    pairs = zip(trials, results[::2], results[1::2], strict=True)
    rows = [_row(setup, trial, wins, used, len(trials)) for trial, wins, used in pairs]
    rows.sort(key=lambda row: -row["worth"] if row["games"] else math.inf)
    rows += map(_manual_row, manual)
    when = "at once" if turns == 1 else f"at some point in the first {plural(turns, 'turn')}"
    swaps = any(trial.having.action == CardAction.SWAP_IN for trial in trials)
    method = describe_method(simulation, total.games)
    caption = (
        f"Points of win chance that {'a player' if player is None else setup.names[seat]} gains by"
        f" getting the card {when}, against going without that copy. For an ability: against"
        " having the card but not the ability. A card is worth only what these bots make of it."
        f"{_SWAP_NOTICE if swaps else ''} The intervals hold all at once, with 95% confidence.\n"
        f"With and without each, {method}{run.shortfall(total.games)}"
    )
    draw = partial(charts.ranking, "What is a card worth?", "worth", "points")
    return Findings.of_rows(
        rows, ["card"], caption, draw=draw, cells=_cells, simulation=simulation, games=total.games
    )


def worth_measurement(simulation: Simulation, card: str, run: RunOptions) -> Measurement:
    """The wins with one card or ability against those without it. The seats take turns."""
    trial = _chosen_trials(simulation.setup, card)[0]
    if trial.kind == MANUAL:
        raise WorkbenchError(f"A manual card is not simulated, so {trial.name} cannot be weighed.")
    turns = 1 if simulation.origin.position else _half_a_game(simulation, run)
    return next(_measurements(simulation, [trial], NONE, turns))


def _trials(setup: Setup) -> Iterator[_Trial]:
    """One for each card and ability that can be tried."""
    game, uses = setup.game, card_uses(setup)
    # Rules must cope with a card that a trigger adds, but need not with any other extra card.
    untriggered = {use.face for use in game.plays(setup)} - {t.face for t in game.triggers(setup)}
    for face, card in enumerate(setup.cards):
        own = {number: use for number, use in enumerate(uses) if use.face == face}
        hands = (z.name for z in game.zones if z.seen_by == "owner" and card.kind in z.holds)
        zones = [*(use.zone for use in own.values()), *hands]
        if face in setup.manual_faces:
            yield _Trial(card.name, MANUAL, Intervention(face=face), Intervention())
        if not (card.count and card.simulated and zones):
            continue
        actions = _ADDING if own and face not in untriggered else _SWAPPING
        having, lacking = (Intervention(face=face, action=a, zone=zones[0]) for a in actions)
        yield _Trial(card.name, card.kind, having, lacking, next(iter(own), None))
        for number, use in own.items():
            if use.is_ability:
                yield _Trial(
                    use.name, "ability", having, replace(having, forbidden_use=number), number
                )


def _chosen_trials(setup: Setup, cards: str | Iterable[str] | None) -> list[_Trial]:
    trials = list(_trials(setup))
    if not trials:
        raise WorkbenchError(
            f"No player of {setup.game.title} holds a hand of cards or plays one, so no card can"
            " be given to a player. To see what a card does, use compare with two decks."
        )
    if cards is None:
        has_uses = any(trial.use is not None for trial in trials)
        chosen = [t for t in trials if t.use is not None or t.kind == MANUAL or not has_uses]
    elif isinstance(cards, Iterable):
        named = {trial.name: [trial] for trial in trials if trial.kind == "ability"}
        aliases = {}
        for spelling in setup.face_of.spellings():
            face = setup.face_of[spelling]
            aliases[spelling] = [trial for trial in trials if trial.having.face == face]
            named[setup.cards[face].name] = aliases[spelling]
        known, chosen = Names("card or ability", named, aliases), []
        for name in [cards] if isinstance(cards, str) else cards:
            if not known[name]:
                raise WorkbenchError(f"No copy of {quote(name)} can be given to a player.")
            chosen += known[name]
    else:
        raise WorkbenchError(f"cards must be a list of names, not {quote(cards)}.")
    if not chosen:
        raise WorkbenchError("There is no card to weigh.")
    return list(dict.fromkeys(chosen))


def _half_a_game(simulation: Simulation, run: RunOptions) -> int:
    """In turns. The pilot games do not depend on `games`, so that a run can be resumed for more."""
    quick = Simulation.replayable(simulation.origin, "greedy", simulation.seed)
    variant = Variant.of(quick, [Metric("wins", "", "share", _wins)])
    pilot = RunOptions(_PILOT_GAMES, run.threads, all_or_nothing=True)
    total = run_study("Timing a game", variant.measurements(), pilot)[1]
    return max(1, int(median(total.lengths).value) * len(simulation.setup.names) // 2)


def _wins(played: PlayedGames) -> Counts:
    handed = played["handed_at"] != NONE
    return handed * played.won(played["subject"]), handed


def _used(use: int | None, played: PlayedGames) -> Counts:
    return 0 if use is None else played.uses[:, use] > 0, played["handed_at"] != NONE


def _measurements(
    simulation: Simulation, trials: list[_Trial], seat: int, turns: int
) -> Iterator[Measurement]:
    """Two for each trial: wins and uses. A card and its abilities share the games that have it."""
    wins = Metric("wins", "", "share", _wins, Moment("handed"))
    used = {t: Metric(f"{t.name} used", "", "share", partial(_used, t.use)) for t in trials}
    variants = {}
    for each in dict.fromkeys(i for trial in trials for i in (trial.having, trial.lacking)):
        metrics = [used[trial] for trial in trials if each in (trial.having, trial.lacking)]
        timed = replace(each, seat=seat, within_turns=turns)
        variants[each] = Variant(simulation.with_intervention(timed), (wins, *metrics))
    for trial in trials:
        for metric in (wins, used[trial]):
            yield Measurement(variants[trial.having], metric, variants[trial.lacking])


def _row(
    setup: Setup, trial: _Trial, wins: MetricResult, used: MetricResult, among: int
) -> dict[str, Any]:
    row = difference_row(wins, among)
    moves = () if trial.use is None else card_uses(setup)[trial.use].moves
    if example := row["example"]:
        lacking = replace(example.other, moment=Moment("handed"))
        example = replace(example, moment=Moment("handed", moves=moves), other=lacking)
    return {
        "card": trial.name,
        "kind": trial.kind,
        "worth": row["difference"],
        **{name: row[name] for name in ("low", "high", "found")},
        "having": row["value"],
        "lacking": row["baseline"],
        "used": used.sums.value() if moves else math.nan,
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
