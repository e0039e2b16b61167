"""Plain words on what stands out in a report. A remark needs the whole interval on its side."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from workbench.lab.metrics.metrics import SLIPS, secret_cards
from workbench.lab.results.findings import shown
from workbench.render.results import percent
from workbench.sim.arms import Arm
from workbench.sim.statistics.intervals import ALPHA, proportion
from workbench.text import listing, plural

_MANY_STALLS = 0.01
_MANY_TIES = 0.1
_RUNAWAY, _EARLY = 0.75, 0.4
_RARE = 0.01
_SHOWN = 8


def remarks(rows: pd.DataFrame, arm: Arm) -> list[str]:
    """`rows` is a report's table."""
    topics = (_length, _seats, _winners, _ties, _lead, _skill, _idle)
    return [sentence for topic in topics for sentence in topic(rows, arm)]


def _row(rows: pd.DataFrame, name: str) -> Any:
    return rows.loc[name]


def _length(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    yield f"The median game ends in round {_row(rows, 'median rounds').value:g}."
    stalled = _row(rows, "stalled")
    if stalled.low > _MANY_STALLS:
        yield f"{percent(stalled.value)} of games stall: they reach a limit, and do not end."


def _off_par(rows: pd.DataFrame, par: dict[str, float]) -> tuple[list[tuple[str, float]], float]:
    """The shares that miss their `par`, allowing for their number, and how far any could be off."""
    wins = (rows["value"] * rows["games"]).fillna(0).round()[list(par)]
    found = {name: proportion(wins[name], wins.sum(), ALPHA / len(par)) for name in par}
    off = [
        (name, value) for name, (value, low, high) in found.items() if not low <= par[name] <= high
    ]
    missed = max(max(high - par[name], par[name] - low) for name, (_, low, high) in found.items())
    return sorted(off, key=lambda pair: -pair[1]), missed


def _seats(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    names = arm.setup.names
    seats = rows.loc[[f"{name} wins" for name in names]].set_axis(list(names))
    off, missed = _off_par(seats, dict.fromkeys(names, 1 / len(names)))
    alike = arm.origin.position is None and len(set(arm.lineup.names)) == 1
    if off:
        shares = listing(
            f"{name} (seat {names.index(name) + 1}) takes {percent(share)}" for name, share in off
        )
        opening = "The seats are not equal" if alike else "The players' chances differ"
        yield f"{opening}: {shares} of the wins, where {percent(1 / len(names))} is even."
    else:
        yield f"No seat advantage was found; up to {100 * missed:.1f} points could be missed."


def _winners(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    """A card's par is its share of the copies. In a position they are dealt, so there is none."""
    for faces in () if arm.origin.position else secret_cards(arm.setup).values():
        copies = {name: arm.setup.cards[face].count for name, face in faces.items()}
        par = {name: count / sum(copies.values()) for name, count in copies.items()}
        if len(par) > 1 and (off := _off_par(rows, par)[0]):
            shares = listing(
                f"{percent(share)} are {name} ({percent(par[name])} of the copies)"
                for name, share in off
            )
            yield f"Of the games, {shares}."


def _ties(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    verdicts = rows[rows["section"] == "ties"]
    if len(verdicts) and 1 - verdicts["high"].iloc[0] > _MANY_TIES:
        ways = listing(f"{percent(v)} are {name}" for name, v in verdicts["value"].iloc[1:].items())
        yield f"Tie-breaks settle {percent(1 - verdicts['value'].iloc[0])} of games: {ways}."


def _lead(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    leader, known = _row(rows, "halfway leader wins"), _row(rows, "winner known after")
    if leader.low > _RUNAWAY:
        yield f"Leads run away: whoever leads at halfway wins {percent(leader.value)} of the time."
    elif (comebacks := _row(rows, "comebacks")).low > 1 - _RUNAWAY:
        yield f"The game stays open: {percent(comebacks.value)} of winners were behind at halfway."
    if known.high < _EARLY:
        yield f"The winner is known early: on average after {percent(known.value)} of the game."


def _skill(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    choices = _row(rows, "choices a turn")
    if choices.high < 1 / 2:  # then fewer than half of the turns can hold a choice
        yield f"Most turns are forced: on average a turn holds {choices.value:.2f} real choices."
    random, slips = _row(rows, "cost of random play"), _row(rows, "cost of slips")
    if set(arm.lineup.names) == {"random"}:
        yield "These bots play at random, so they show nothing about skill."
    elif random.low > 0:
        loss = shown(random.value, "points")[1:].replace("pts", "points")
        some = f", and {100 * slips.value:.1f} by slipping once in {SLIPS}" if slips.low > 0 else ""
        yield f"Skill counts: a player's chance falls {loss} by playing at random{some}."
    elif random.high < 1 / len(arm.setup.names) / 4:
        yield "Skill counts for little: a player who moves at random does about as well."


def _idle(rows: pd.DataFrame, arm: Arm) -> Iterator[str]:
    for section, verb in (("cards", "use"), ("rules", "hold an event of")):
        rare = rows[(rows["section"] == section) & (rows["high"] < _RARE)]
        names = [str(n).removesuffix(" played").removesuffix(" used") for n in rare.index]
        if len(names) > _SHOWN:
            names[_SHOWN:] = [plural(len(names) - _SHOWN, "other")]
        if names:
            yield f"With these bots, under {_RARE:.0%} of games {verb} {listing(names, 'or')}."
