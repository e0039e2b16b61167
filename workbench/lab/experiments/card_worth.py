"""`card_worth`: what a card or an ability adds to its holder's chance of winning."""

import dataclasses
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from workbench.bots import Bots
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.errors import WorkbenchError
from workbench.lab.experiments.compare import contrast, verdict
from workbench.lab.metrics.metrics import Figure
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings, method, shown, span
from workbench.lab.results.replays import Moment
from workbench.lab.studies import Line, Measured, Side, measure
from workbench.names import Names
from workbench.sim.arms import Arm, Played
from workbench.sim.interventions import GIVE, LEAVE, SWAP_IN, WITHHOLD, Intervention
from workbench.sim.origins import Players, Rules, Subject, origin_of
from workbench.sim.running import Folder, Run
from workbench.sim.statistics.sums import median
from workbench.sim.uses import uses_of
from workbench.text import plural, quote

_PILOT_GAMES = 200


@dataclass(frozen=True)
class _Trial:
    """Two interventions that differ in one card or ability. `use` is its place in `uses_of`."""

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
    abilities. Without `player`, the seats take turns.
    """
    run = Run.checked(games, threads, client, parquet)
    arm = Arm.of(origin_of(game, players, rules, deck, knowing), bots, seed)
    setup = arm.setup
    trials, seat = _chosen(setup, cards), NONE if player is None else setup.seat_of[player]
    turns = 1 if arm.origin.position else _half_a_game(arm, run)
    lines = list(_lines(arm, trials, seat, turns))
    found, total = measure("Weighing cards", lines, run)
    pairs = zip(trials, found[::2], found[1::2], strict=True)
    rows = [_row(setup, trial, wins, used, len(trials)) for trial, wins, used in pairs]
    rows.sort(key=lambda row: -row["worth"] if row["games"] else math.inf)
    when = "at once" if turns == 1 else f"at some point in the first {plural(turns, 'turn')}"
    caption = (
        f"Points of win chance that {'a player' if player is None else setup.names[seat]} gains by"
        f" getting the card {when}, against going without that copy. For an ability: against"
        " having the card but not the ability. A card is worth only what these bots make of it."
        " The intervals hold all at once, with 95% confidence.\n"
        f"With and without each, {method(arm, total.games)}{run.shortfall(total.games)}"
    )
    draw = partial(charts.ranking, "What is a card worth?", "worth", "points")
    return Findings.of_rows(
        rows, ["card"], caption, draw=draw, word=_cells, arm=arm, games=total.games
    )


def _trials(setup: Setup) -> Iterator[_Trial]:
    """One for each card and ability that can be tried."""
    uses = uses_of(setup)
    for face, card in enumerate(setup.cards):
        own = [(number, use) for number, use in enumerate(uses) if use.face == face]
        hands = (z for z in setup.game.zones if z.seen_by == "owner" and card.kind in z.holds)
        if own:
            given = Intervention(face=face, action=GIVE, zone=own[0][1].zone)
            withheld = dataclasses.replace(given, action=WITHHOLD)
            yield _Trial(card.name, card.kind, given, withheld, own[0][0])
            for number, use in own:
                if use.is_ability:
                    barred = dataclasses.replace(given, barred=(use.move[0], use.move[2]))
                    yield _Trial(use.name, "ability", given, barred, number)
        elif card.count and (hand := next(hands, None)):
            # One more card may be more than the hand can hold, so it takes another's place.
            swapped = Intervention(face=face, action=SWAP_IN, zone=hand.name)
            yield _Trial(card.name, card.kind, swapped, dataclasses.replace(swapped, action=LEAVE))


def _chosen(setup: Setup, cards: str | Iterable[str] | None) -> list[_Trial]:
    trials = list(_trials(setup))
    if cards is None:
        chosen = [trial for trial in trials if trial.use is not None] or trials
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


def _half_a_game(arm: Arm, run: Run) -> int:
    """In turns. The pilot games do not depend on `games`, so that a run can be resumed for more."""
    quick = Arm.of(arm.origin, "greedy", arm.seed)
    side = Side.of(quick, [Figure("wins", "", "share", _wins)])
    pilot = Run(_PILOT_GAMES, run.threads, whole=True)
    total = measure("Timing a game", [Line(side, side.figures[0])], pilot)[1]
    return max(1, int(median(total.lengths).value) * len(arm.setup.names) // 2)


def _wins(played: Played) -> tuple[Any, Any]:
    handed = played["handed_at"] != NONE
    return handed & (played["outcome"] == played["subject"]), handed


def _used(use: int | None, played: Played) -> tuple[Any, Any]:
    return 0 if use is None else played.uses[:, use] > 0, played["handed_at"] != NONE


def _lines(arm: Arm, trials: list[_Trial], seat: int, turns: int) -> Iterator[Line]:
    """Two for each trial: wins and uses. A card and its abilities share the games that have it."""
    wins = Figure("wins", "", "share", _wins, Moment("handed"))
    used = {t: Figure(f"{t.name} used", "", "share", partial(_used, t.use)) for t in trials}
    sides = {}
    for each in dict.fromkeys(i for trial in trials for i in (trial.having, trial.lacking)):
        figures = [used[trial] for trial in trials if each in (trial.having, trial.lacking)]
        timed = dataclasses.replace(each, seat=seat, span=turns)
        sides[each] = Side(arm.meddled(timed), (wins, *figures))
    for trial in trials:
        for figure in (wins, used[trial]):
            yield Line(sides[trial.having], figure, sides[trial.lacking])


def _row(setup: Setup, trial: _Trial, wins: Measured, used: Measured, among: int) -> dict[str, Any]:
    row = contrast(wins, among)
    move = None if trial.use is None else uses_of(setup)[trial.use].move
    if example := row["example"]:
        lacking = dataclasses.replace(example.other, moment=Moment("handed"))
        example = dataclasses.replace(example, moment=Moment("handed", use=move), other=lacking)
    return {
        "card": trial.name,
        "kind": trial.kind,
        "worth": row["difference"],
        **{name: row[name] for name in ("low", "high", "found")},
        "having": row["value"],
        "lacking": row["baseline"],
        "used": math.nan if move is None else used.sums.value(),
        "games": row["games"],
        "example": example,
    }


def _cells(row: Any) -> dict[str, str]:
    return {
        "kind": row.kind,
        "worth": shown(row.worth, "points"),
        "interval": span(row.low, row.high, "points"),
        "used": shown(row.used, "share"),
        "games": f"{row.games:,}",
        "verdict": verdict(row, "points", "helps", "hurts"),
    }
