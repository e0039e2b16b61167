"""Plain words on what stands out in a report. A remark needs the whole interval on its side."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pandas as pd

from workbench.engine.model.setup import Setup
from workbench.lab.cards.waste import MOSTLY, MOSTLY_WASTED, NEVER_PLAYED, NO_CHANCE
from workbench.lab.metrics.standard import (
    MEDIAN_ROUNDS,
    SLIP_ONE_IN,
    secret_cards,
    wins_name,
)
from workbench.lab.results.wording import format_value
from workbench.render.numbers import percent
from workbench.render.wording import names_of
from workbench.sim.simulation import Simulation
from workbench.sim.statistics.intervals import Estimate, shares_of_total
from workbench.text import listing, plural

_MANY_STALLS = 0.01
_MANY_TIES = 0.1
_RUNAWAY, _EARLY = 0.75, 0.4
_RARE = 0.01
_MOST_NAMES = 8


class Claim(NamedTuple):
    """That a figure lies between two bounds, and if it `is_quoted`, that it is about as stated."""

    figure: str
    above: float = -math.inf
    below: float = math.inf
    is_quoted: bool = True


class ReportRemark(NamedTuple):
    """A sentence, and what other bots must show to bear it out. `kind` names what it says."""

    kind: str
    text: str
    claims: tuple[Claim, ...]

    @property
    def quotes_figures(self) -> bool:
        return any(claim.is_quoted for claim in self.claims)


def remarks(
    rows: pd.DataFrame, simulation: Simulation, cards: pd.DataFrame | None = None
) -> list[ReportRemark]:
    """`rows` is a report's table, and `cards` its table of wasted cards."""
    topics = (_length, _seats, _shared_wins, _winners, _ties, _lead, _skill)
    found = [remark for topic in topics for remark in topic(rows, simulation)]
    verdicts = {} if cards is None else dict(cards["verdict"][cards["found"]])
    return [*found, *_wasted(rows, verdicts), *_unused(rows, verdicts)]


def edges(rows: pd.DataFrame, simulation: Simulation) -> dict[str, Estimate]:
    """For each seat and each secret card, its part of the wins less the part that is even."""
    return {
        _edge_name(name): Estimate(*(number - even[name] for number in share))
        for even in (_even_seats(simulation.setup), *_even_cards(simulation))
        for name, share in _shares(rows, even).items()
    }


def waste_name(card: object) -> str:
    return f"{card} wasted"


def use_name(figure: object) -> str:
    """The card or the ability that a row of a report is about."""
    return re.sub(" (played|used)$", "", str(figure))


def _edge_name(figure: str) -> str:
    return f"{figure}, against an even share"


def _remark(kind: str, text: str, *claims: Claim) -> ReportRemark:
    return ReportRemark(kind, text, claims)


def _row(rows: pd.DataFrame, name: str) -> Any:
    return rows.loc[name]


def _length(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    text = f"The median game ends in round {_row(rows, MEDIAN_ROUNDS).value:g}."
    yield _remark("length", text, Claim(MEDIAN_ROUNDS))
    stalled = _row(rows, "stalled")
    if stalled.low > _MANY_STALLS:
        text = f"{percent(stalled.value)} of games stall: they hit a limit instead of ending."
        yield _remark("stalls", text, Claim("stalled", above=_MANY_STALLS))


def _even_seats(setup: Setup) -> dict[str, float]:
    return {wins_name(setup, team): 1 / len(setup.teams) for team in setup.teams}


def _even_cards(simulation: Simulation) -> Iterator[dict[str, float]]:
    """A card's even share is that of its copies, except in a position, where they are dealt."""
    for faces in () if simulation.origin.position else secret_cards(simulation.setup).values():
        copies = {name: simulation.setup.cards[face].count for name, face in faces.items()}
        if len(copies) > 1:
            yield {name: count / sum(copies.values()) for name, count in copies.items()}


def _shares(rows: pd.DataFrame, names: Iterable[str]) -> dict[str, Estimate]:
    """Each of these rows' part of all their wins."""
    wins = (rows["value"] * rows["games"]).fillna(0).round()[list(names)]
    return dict(zip(wins.index, shares_of_total(wins.tolist()), strict=True))


def _uneven_shares(rows: pd.DataFrame, even: dict[str, float]) -> tuple[dict[str, float], float]:
    """The rows whose part of all their wins is not the `even` one, and how far any could be off."""
    shares = _shares(rows, even)
    uneven = [(name, s.value) for name, s in shares.items() if not s.low <= even[name] <= s.high]
    missed = max(max(s.high - even[name], even[name] - s.low) for name, s in shares.items())
    return dict(sorted(uneven, key=lambda pair: -pair[1])), missed


def _edge_claims(figures: Iterable[str]) -> Iterator[Claim]:
    return (Claim(_edge_name(figure)) for figure in figures)


def _seats(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    setup = simulation.setup
    teams = {wins_name(setup, team): team for team in setup.teams}
    if len(teams) == 1:
        text = f"The players win together, in {percent(_row(rows, *teams).value)} of games."
        yield _remark("seats", text, *map(Claim, teams))
        return
    uneven, missed = _uneven_shares(rows, _even_seats(setup))
    alike = simulation.origin.position is None and len(set(simulation.lineup.names)) == 1
    if uneven:
        shares = listing(f"{_takes(setup, teams[n])} {percent(s)}" for n, s in uneven.items())
        opening = "The seats are not equal" if alike else "The players' chances differ"
        text = f"{opening}: {shares} of the wins. An even share is {percent(1 / len(teams))}."
    else:
        text = (
            f"No seat advantage was found. The data allows one of up to {100 * missed:.1f} points."
        )
    yield _remark("seats", text, *_edge_claims(uneven or teams))


def _takes(setup: Setup, team: tuple[int, ...]) -> str:
    """`Ann (seat 1) takes`, or `Ann and Cy (seats 1 and 3) take`."""
    seats, verb = ("seat", "takes") if len(team) == 1 else ("seats", "take")
    return f"{names_of(setup, team)} ({seats} {listing(str(seat + 1) for seat in team)}) {verb}"


def _shared_wins(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    if "shared wins" in rows.index and (share := _row(rows, "shared wins").value):
        text = f"The win is shared in {percent(share)} of games, and counts for each winner."
        yield _remark("shared wins", text, Claim("shared wins"))


def _winners(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    for number, even in enumerate(_even_cards(simulation)):
        if uneven := _uneven_shares(rows, even)[0]:
            shares = listing(
                f"{percent(share)} are {name} (its share of the copies is {percent(even[name])})"
                for name, share in uneven.items()
            )
            text = f"The wins are not evenly spread: {shares}."
            yield _remark(f"winners {number}", text, *_edge_claims(uneven))


def _ties(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    verdicts = rows[rows["section"] == "ties"]
    if len(verdicts) and 1 - verdicts["high"].iloc[0] > _MANY_TIES:
        ways = listing(f"{percent(v)} are {name}" for name, v in verdicts["value"].iloc[1:].items())
        text = f"Tie-breaks settle {percent(1 - verdicts['value'].iloc[0])} of games: {ways}."
        outright, *broken = verdicts.index
        yield _remark("ties", text, Claim(outright, below=1 - _MANY_TIES), *map(Claim, broken))


def _lead(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    leader, known = _row(rows, "halfway leader wins"), _row(rows, "winner known after")
    if leader.low > _RUNAWAY:
        text = (
            f"A lead is hard to catch: the leader at halfway wins {percent(leader.value)} of games."
        )
        yield _remark("lead", text, Claim(leader.name, above=_RUNAWAY))
    elif (comebacks := _row(rows, "comebacks")).low > 1 - _RUNAWAY:
        text = f"The game stays open: {percent(comebacks.value)} of winners were behind at halfway."
        yield _remark("lead", text, Claim(comebacks.name, above=1 - _RUNAWAY))
    if known.high < _EARLY:
        text = f"The winner is known early: on average after {percent(known.value)} of the game."
        yield _remark("known early", text, Claim(known.name, below=_EARLY))


def _skill(rows: pd.DataFrame, simulation: Simulation) -> Iterator[ReportRemark]:
    choices = _row(rows, "choices a turn")
    if choices.high < 1 / 2:  # then fewer than half of the turns can hold a choice
        text = f"Most turns are forced: a player has {choices.value:.2f} real choices a turn."
        yield _remark("forced turns", text, Claim(choices.name, below=1 / 2))
    random, slips = _row(rows, "cost of random play"), _row(rows, "cost of slips")
    little = 1 / len(simulation.setup.teams) / 4
    if set(simulation.lineup.names) == {"random"}:
        yield _remark("skill", "These bots play at random, so they show nothing about skill.")
    elif random.low > 0:
        text = f"Skill counts: playing at random costs a player {_points(random)} of win chance."
        claims = [Claim(random.name)]
        if slips.low > 0:
            text += f" Making one move in {SLIP_ONE_IN} at random costs {_points(slips)}."
            claims.append(Claim(slips.name))
        yield _remark("skill", text, *claims)
    elif random.high < 0:
        text = (
            f"These bots play badly: a player who moves at random gains {_points(random)} of win"
            " chance. Do not trust this report until stronger bots bear it out."
        )
        yield _remark("skill", text, Claim(random.name))
    elif random.high < little:
        text = "Skill counts for little: a player who moves at random does about as well."
        yield _remark("skill", text, Claim(random.name, below=little, is_quoted=False))


def _points(row: Any) -> str:
    return format_value(abs(row.value), "points").removeprefix("+").replace("pts", "points")


def _wasted(rows: pd.DataFrame, verdicts: dict[Any, str]) -> Iterator[ReportRemark]:
    sentences = {
        NEVER_PLAYED: "These bots never play {}, although they could.",
        MOSTLY_WASTED: "These bots mostly waste {}: most players who get the chance pass it up.",
        NO_CHANCE: "These bots get no chance to play {}.",
    }
    figures = {use_name(name): name for name in rows.index[rows["section"] == "cards"]}

    def claim(card: str) -> Claim:
        if verdicts[card] == MOSTLY_WASTED:
            return Claim(waste_name(card), above=MOSTLY, is_quoted=False)
        return Claim(figures[card], below=_RARE, is_quoted=False)

    for verdict, sentence in sentences.items():
        if names := [name for name in verdicts if verdicts[name] == verdict]:
            text = sentence.format(_some_of(names, "and" if verdict == MOSTLY_WASTED else "or"))
            pronoun = "it" if len(names) == 1 else "them"
            yield _remark(
                verdict, f"{text} Figures about {pronoun} mean little.", *map(claim, names)
            )


def _unused(rows: pd.DataFrame, mentioned: Iterable[str]) -> Iterator[ReportRemark]:
    sentences = {
        "cards": "With these bots, under {share} of games use {names}.",
        "rules": "With these bots, under {share} of games have an event that cites {names}.",
    }
    for section, sentence in sentences.items():
        rare = rows[(rows["section"] == section) & (rows["high"] < _RARE)]
        if figures := [name for name in rare.index if use_name(name) not in mentioned]:
            names = _some_of(list(map(use_name, figures)), "or")
            text = sentence.format(share=f"{_RARE:.0%}", names=names)
            claims = (Claim(figure, below=_RARE, is_quoted=False) for figure in figures)
            yield _remark(f"rare {section}", text, *claims)


def _some_of(names: list[str], last: str) -> str:
    rest = [plural(len(names) - _MOST_NAMES, "other")] if len(names) > _MOST_NAMES else []
    return listing([*names[:_MOST_NAMES], *rest], last)
