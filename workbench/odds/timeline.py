"""How a game went: facts and win odds at each step, with each swing split into luck and choice.

For a move, *choice* is how much the odds change by deciding on it rather than leaving it to the
bot, before any chance in the move. *Luck* is the rest of the change.
"""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from workbench.bots import Bots, Lineup
from workbench.engine.query.facts import Facts, ZoneCards, select
from workbench.history.tree import Node
from workbench.inference.weights import Inference
from workbench.odds import captions, timeline_chart
from workbench.odds.answers import inference_attrs, open_batch, sample_wins
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.render.results import Result
from workbench.render.wording import names_of, team_of
from workbench.sim.runner import Batch
from workbench.sim.statistics.intervals import Estimate, bonferroni, change_margin
from workbench.text import quote

USUAL_PLAYOUTS = 2_000  # for each step
_NAMED_SWINGS = 3


class _StepOdds(NamedTuple):
    """Each seat's odds after a step, and once its move was chosen but not yet made."""

    after: list[Estimate]
    chosen: list[float]
    stalled: float
    query: OddsQuery | None = None  # if it was played out


def timeline(
    line: Sequence[Node],
    facts: str | Iterable[str] | None,
    knowing: int | None,
    bots: Bots,
    options: OddsOptions | None,
    inference: Inference | None = None,
) -> Result:
    """One row for each step of `line` since its players last changed.

    Without `options` it has no odds.
    """
    setup = line[-1].position.setup
    same = itertools.takewhile(lambda node: node.position.setup.names == setup.names, line[::-1])
    line[-1].position.require_answered()
    nodes = [node for node in same if not node.position.question][::-1]
    names = [fact.name for fact in select(setup, setup.game.charted if facts is None else facts)]
    rows = [_row(node, names, knowing) for node in nodes]
    if facts is None and knowing is None and not line[-1].position.unknown:
        names += _add_standings(nodes, rows, names)
    caption, swings = captions.joined("Facts after each step.", setup.manual_notice), []
    queries, playouts = list[OddsQuery](), options.playouts if options else 0
    if options:
        odds = _odds_at_steps(nodes, knowing, bots, options, inference)
        queries = [step.query for step in odds if step.query]
        for row, before, now in zip(rows, [odds[0], *odds], odds, strict=False):
            row.update(_odds_columns(setup.names, before, now))
        swings = _biggest_swings(setup.names, rows, odds, playouts)
        caption = _caption(Lineup(setup, bots), knowing, playouts, queries, swings)
    parts = ("win", "low", "high", "luck", "choice")
    return Result.of(
        rows,
        caption,
        draw=timeline_chart.draw,
        shares=["stalled", *(f"{name}.{part}" for name in setup.names for part in parts)],
        facts=list(dict.fromkeys(names)),
        players=list(setup.names),
        playouts=playouts,
        knowing="designer" if knowing is None else setup.names[knowing],
        bots=list(Lineup(setup, bots).names),
        swings=swings,
        **inference_attrs(queries, playouts),
    )


def _row(node: Node, names: list[str], knowing: int | None) -> dict[str, Any]:
    facts, player = Facts(node.position, knowing), node.change.player
    values = {name: facts.get(name) for name in names}
    return {
        "step": node.step,
        "round": node.position.state.round,
        "player": "" if player is None else node.position.setup.names[player],
        "move": node.change.told_to(knowing),
        "notable": " ".join(event.told_to(knowing) for event in node.events if event.notable),
        **{name: len(v) if isinstance(v, ZoneCards) else v for name, v in values.items()},
    }


def _add_standings(nodes: list[Node], rows: list[dict[str, Any]], facts: list[str]) -> list[str]:
    """Add how well the game says each player is doing, unless one of `facts` shows just that.

    It may rest on hidden cards, so it is for the designer alone.
    """
    setup = nodes[-1].position.setup
    valid = [
        (node.position.state, row)
        for node, row in zip(nodes, rows, strict=True)
        if node.position.ending or not node.position.problems()
    ]
    standings = {
        f"{name}.standing": [setup.game.program.score_position(state, seat) for state, _ in valid]
        for seat, name in enumerate(setup.names)
    }
    shown = [[row[fact] for _, row in valid] for fact in facts]
    if all(values in shown for values in standings.values()):
        return []
    for column, values in standings.items():
        for (_, row), value in zip(valid, values, strict=True):
            row[column] = value
    return list(standings)


def _odds_at_steps(
    nodes: list[Node],
    knowing: int | None,
    bots: Bots,
    options: OddsOptions,
    inference: Inference | None,
) -> list[_StepOdds]:
    seats = range(len(nodes[0].position.setup.names))
    odds: list[_StepOdds] = []
    earlier: OddsQuery | None = None
    with open_batch("Following the game", options.playouts * len(nodes), options) as batch:
        for node in nodes:
            position, chosen = node.position, [math.nan for _ in seats]
            if earlier and node.change.kind == "move" and not position.unknown:
                chosen = _odds_once_chosen(batch, earlier, node, options) or [
                    share.value for share in odds[-1].after
                ]
            if not position.ending and position.problems():
                earlier = None
                odds.append(_StepOdds([Estimate.unknown() for _ in seats], chosen, math.nan))
                continue
            lineup = Lineup(position.setup, bots)
            earlier = OddsQuery(position, knowing, lineup, paired=True, inference=inference)
            tally = sample_wins(batch, earlier, options)
            after = [tally.estimate(tally.wins(seat)) for seat in seats]
            odds.append(
                _StepOdds(after, chosen, tally.stalled.value, None if tally.exact else earlier)
            )
    return odds


def _odds_once_chosen(
    batch: Batch, before: OddsQuery, node: Node, options: OddsOptions
) -> list[float] | None:
    """The odds given the move of `node`. None if it was forced, or another seat's to choose."""
    position = before.position
    if len(position.codes()) == 1 or before.knowing not in (None, position.to_move):
        return None
    batch.progress.extend(options.playouts)
    query = dataclasses.replace(before, first_move=position.read(node.change.text))
    tally = sample_wins(batch, query, options)
    return [tally.wins(seat) / tally.playouts for seat in range(position.state.seats)]


def _odds_columns(names: Sequence[str], before: _StepOdds, now: _StepOdds) -> dict[str, float]:
    columns: dict[str, float] = {}
    for name, old, new, chosen in zip(names, before.after, now.after, now.chosen, strict=True):
        parts = {"win": new.value, "low": new.low, "high": new.high}
        parts |= {"luck": new.value - chosen, "choice": chosen - old.value}
        columns |= {f"{name}.{part}": value for part, value in parts.items()}
    return {**columns, "stalled": now.stalled}


def _biggest_swings(
    names: Sequence[str], rows: list[dict[str, Any]], odds: list[_StepOdds], playouts: int
) -> list[dict[str, Any]]:
    """The largest changes for any one player, leaving out those that sampling could explain."""
    # They are picked from every step and player, so the margins must hold for all of those.
    alpha = bonferroni((len(odds) - 1) * len(names))
    swings = []
    for row, (before, now) in zip(rows[1:], itertools.pairwise(odds), strict=True):
        shifts = zip(names, before.after, now.after, strict=True)
        name, old, new = max(shifts, key=lambda shift: abs(shift[2].value - shift[1].value))
        change, margin = new.value - old.value, change_margin(old, new, playouts, alpha)
        if abs(change) > margin:
            swing = {"step": row["step"], "mover": row["player"], "move": row["move"]}
            swing |= {"player": name, "change": change, "margin": margin}
            swings.append(swing | {part: row[f"{name}.{part}"] for part in ("luck", "choice")})
    return sorted(swings, key=lambda swing: -abs(swing["change"]))[:_NAMED_SWINGS]


def _caption(
    lineup: Lineup,
    knowing: int | None,
    playouts: int,
    queries: list[OddsQuery],
    swings: list[dict[str, Any]],
) -> str:
    lines = [captions.method_over_steps(lineup, knowing, playouts, " from each step", queries)]
    on_paper = any(query.position.unknown for query in queries)
    if knowing is not None and not on_paper:
        lines[0] += " The other players' choices count as luck."
    for number, swing in enumerate(swings, start=1):
        change, luck, choice = (100 * swing[part] for part in ("change", "luck", "choice"))
        unsplit = "recorded from paper" if on_paper else "an edit or a trigger"
        split = unsplit if math.isnan(luck) else f"luck {luck:+z.0f}, choice {choice:+z.0f}"
        mover = f" by {swing['mover']}" if swing["mover"] else ""
        team = names_of(lineup.setup, team_of(lineup.setup, lineup.setup.seat_of[swing["player"]]))
        lines.append(
            f"Swing {number}: step {swing['step']}, {quote(swing['move'])}{mover}."
            f" {team} {change:+.0f} ± {100 * swing['margin']:.0f} percentage points ({split})."
        )
    return "\n".join(lines)
