"""Plain words on what stands out in a report. A remark needs the whole interval on its side."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from workbench.engine.model.setup import Setup
from workbench.lab.metrics.standard import SLIP_ONE_IN, secret_cards, team_name, wins_name
from workbench.lab.results.wording import format_value
from workbench.render.numbers import percent
from workbench.sim.simulation import Simulation
from workbench.sim.statistics.intervals import shares_of_total
from workbench.text import listing, plural

_MANY_STALLS = 0.01
_MANY_TIES = 0.1
_RUNAWAY, _EARLY = 0.75, 0.4
_RARE = 0.01
_MOST_NAMES = 8


def remarks(rows: pd.DataFrame, simulation: Simulation) -> list[str]:
    """`rows` is a report's table."""
    topics = (_length, _seats, _shared_wins, _winners, _ties, _lead, _skill, _unused)
    return [sentence for topic in topics for sentence in topic(rows, simulation)]


def _row(rows: pd.DataFrame, name: str) -> Any:
    return rows.loc[name]


def _length(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    yield f"The median game ends in round {_row(rows, 'median rounds').value:g}."
    stalled = _row(rows, "stalled")
    if stalled.low > _MANY_STALLS:
        yield f"{percent(stalled.value)} of games stall: they reach a limit, and do not end."


def _uneven_shares(
    rows: pd.DataFrame, even: dict[str, float]
) -> tuple[list[tuple[str, float]], float]:
    """The rows whose part of all their wins is not the `even` one, and how far any could be off."""
    wins = (rows["value"] * rows["games"]).fillna(0).round()[list(even)]
    shares = dict(zip(even, shares_of_total(wins.tolist()), strict=True))
    uneven = [(name, s.value) for name, s in shares.items() if not s.low <= even[name] <= s.high]
    missed = max(max(s.high - even[name], even[name] - s.low) for name, s in shares.items())
    return sorted(uneven, key=lambda pair: -pair[1]), missed


def _seats(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    setup = simulation.setup
    teams = {wins_name(setup, team): team for team in setup.teams}
    if len(teams) == 1:
        yield f"The players win together, in {percent(_row(rows, *teams).value)} of games."
        return
    uneven, missed = _uneven_shares(rows, dict.fromkeys(teams, 1 / len(teams)))
    alike = simulation.origin.position is None and len(set(simulation.lineup.names)) == 1
    if uneven:
        shares = listing(f"{_takes(setup, teams[name])} {percent(share)}" for name, share in uneven)
        opening = "The seats are not equal" if alike else "The players' chances differ"
        yield f"{opening}: {shares} of the wins, where {percent(1 / len(teams))} is even."
    else:
        yield f"No seat advantage was found; up to {100 * missed:.1f} points could be missed."


def _takes(setup: Setup, team: tuple[int, ...]) -> str:
    """`Ann (seat 1) takes`, or `Ann and Cy (seats 1 and 3) take`."""
    seats, verb = ("seat", "takes") if len(team) == 1 else ("seats", "take")
    return f"{team_name(setup, team)} ({seats} {listing(str(seat + 1) for seat in team)}) {verb}"


def _shared_wins(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    if "shared wins" in rows.index and (share := _row(rows, "shared wins").value):
        yield f"The win is shared in {percent(share)} of games, and counts for each winner."


def _winners(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    """A card's even share is that of its copies, except in a position, where they are dealt."""
    for faces in () if simulation.origin.position else secret_cards(simulation.setup).values():
        copies = {name: simulation.setup.cards[face].count for name, face in faces.items()}
        even = {name: count / sum(copies.values()) for name, count in copies.items()}
        if len(even) > 1 and (uneven := _uneven_shares(rows, even)[0]):
            shares = listing(
                f"{percent(share)} are {name} ({percent(even[name])} of the copies)"
                for name, share in uneven
            )
            yield f"Of the games, {shares}."


def _ties(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    verdicts = rows[rows["section"] == "ties"]
    if len(verdicts) and 1 - verdicts["high"].iloc[0] > _MANY_TIES:
        ways = listing(f"{percent(v)} are {name}" for name, v in verdicts["value"].iloc[1:].items())
        yield f"Tie-breaks settle {percent(1 - verdicts['value'].iloc[0])} of games: {ways}."


def _lead(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    leader, known = _row(rows, "halfway leader wins"), _row(rows, "winner known after")
    if leader.low > _RUNAWAY:
        yield f"Leads run away: whoever leads at halfway wins {percent(leader.value)} of the time."
    elif (comebacks := _row(rows, "comebacks")).low > 1 - _RUNAWAY:
        yield f"The game stays open: {percent(comebacks.value)} of winners were behind at halfway."
    if known.high < _EARLY:
        yield f"The winner is known early: on average after {percent(known.value)} of the game."


def _skill(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    choices = _row(rows, "choices a turn")
    if choices.high < 1 / 2:  # then fewer than half of the turns can hold a choice
        yield f"Most turns are forced: on average a turn holds {choices.value:.2f} real choices."
    random, slips = _row(rows, "cost of random play"), _row(rows, "cost of slips")
    if set(simulation.lineup.names) == {"random"}:
        yield "These bots play at random, so they show nothing about skill."
    elif random.low > 0:
        loss = format_value(random.value, "points")[1:].replace("pts", "points")
        slipping = f", and {100 * slips.value:.1f} by slipping once in {SLIP_ONE_IN}"
        some = slipping if slips.low > 0 else ""
        yield f"Skill counts: a player's chance falls {loss} by playing at random{some}."
    elif random.high < 1 / len(simulation.setup.teams) / 4:
        yield "Skill counts for little: a player who moves at random does about as well."


def _unused(rows: pd.DataFrame, simulation: Simulation) -> Iterator[str]:
    for section, verb in (("cards", "use"), ("rules", "hold an event of")):
        rare = rows[(rows["section"] == section) & (rows["high"] < _RARE)]
        names = [str(n).removesuffix(" played").removesuffix(" used") for n in rare.index]
        if len(names) > _MOST_NAMES:
            names[_MOST_NAMES:] = [plural(len(names) - _MOST_NAMES, "other")]
        if names:
            yield f"With these bots, under {_RARE:.0%} of games {verb} {listing(names, 'or')}."
