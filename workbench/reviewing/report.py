"""`wb.review`: the table of a player's costliest decisions, its caption and its chart."""

import copy
import functools
from collections.abc import Iterator, Sequence
from typing import Any, cast

import plotly.graph_objects as go

from workbench.bots import Bots, Lineup
from workbench.errors import WorkbenchError
from workbench.history.loading import played_end
from workbench.history.tree import Node
from workbench.inference.weights import Infer, inference_for
from workbench.names import number_between
from workbench.odds import captions
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.render import charts
from workbench.render.results import Result
from workbench.reviewing.costs import Cost, costliest
from workbench.reviewing.decisions import Decision, decisions_of
from workbench.table import Table
from workbench.text import listing, plural, quote

USUAL_PLAYOUTS = 4_000  # for each of the two moves in a row, and half as many in a long game
MISTAKE, CLOSE, SOUND = "mistake", "too close to call", "no mistake"

_MOST_ROWS = 100
_LONG_GAME = 150  # steps; it has more decisions, and each playout takes longer
_SHARES = ("cost", "cost_low", "cost_high")


class Review(Result):
    """A row for each decision. `step` is the one at which the player was to move."""

    _metadata = [*Result._metadata, "_table"]  # noqa: RUF012
    _table: Table

    def open(self, row: int) -> Table:
        """A copy of the game, at the moment before the decision in this row."""
        place = number_between("The row", row, -len(self), len(self) - 1)
        table = copy.copy(self._table)
        table.path = table.playtest_record = None  # saved, it is no second copy of the playtest
        table.goto(int(self["step"].iloc[place]))
        return table


def review(
    table: Table,
    player: str | int | None = None,
    *,
    count: int = 5,
    infer: Infer = False,
    bots: Bots = "greedy",
    playouts: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Review:
    """The `count` decisions that cost `player` most, judged from what that player knew.

    A cost is how much more often the best other move wins, when `bots` play on in every seat.
    With `infer=True`, the player also reads what is hidden from how the others have played.
    `player` may be left out for a playtest with one person. The whole present line is reviewed.
    """
    if not isinstance(table, Table):
        raise WorkbenchError(f"A table is needed, not a {type(table).__name__}.")
    table, count = copy.copy(table), number_between("count", count, 1, _MOST_ROWS)
    line = reviewed_line(table)
    table.goto(line[-1])
    table.position.require_known("A review")
    seat, setup = _reviewed_seat(table, player), table.position.setup
    name, lineup = setup.names[seat], Lineup(setup, bots)
    if not (decisions := list(decisions_of(line, seat))):
        raise WorkbenchError(
            f"{name} has not had a choice of moves, so there is nothing to review."
        )
    usual = USUAL_PLAYOUTS // 2 if len(line) > _LONG_GAME else USUAL_PLAYOUTS
    options = OddsOptions.checked(
        lineup, usual=usual, playouts=playouts, seed=seed, threads=threads
    )
    inference = inference_for(infer, setup, bots, options.threads, line)

    @functools.cache
    def ask(decision: Decision) -> OddsQuery:
        position = decision.node.position
        own = Lineup(position.setup, lineup.specs)  # an edit may have changed the rules since
        return OddsQuery(position, seat, own, inference=inference)

    costs = costliest(ask, decisions, count, options)
    method = _method([ask(cost.decision) for cost in costs], options.playouts)
    caption = captions.joined(_finding(name, costs, len(decisions)), *method)
    about: dict[str, Any] = {
        "player": name,
        "decisions": len(decisions),
        "playouts": options.playouts,
    }
    about |= {"bots": list(lineup.names), "knowing": name, "seed": options.seed}
    rows = [_row(cost) for cost in costs]
    result = cast(Review, Review.of(rows, caption, draw=_chart, shares=_SHARES, **about))
    result._table = table
    return result


def reviewed_line(table: Table) -> list[Node]:
    """The steps that people played, or else the present line, since its last change of seats."""
    record = table.playtest_record
    line = ((record and played_end(table.root)) or list(table.root.onward())[-1]).line()
    line = line[min(record.first_step, len(line) - 1) if record else 0 :]
    seats = line[-1].position.state.seats
    changes = (n for n, node in enumerate(line) if len(node.position.setup.names) != seats)
    return line[max(changes, default=-1) + 1 :]


def people_at(table: Table) -> list[str]:
    """The players who were people, if this game was a playtest."""
    players = table.playtest_record.players if table.playtest_record else ()
    return [each.name for each in players if not each.bot and each.name in table.players]


def _reviewed_seat(table: Table, player: str | int | None) -> int:
    if player is None and len(people := people_at(table)) == 1:
        player = people[0]
    if (seat := table.seat(player)) is None:
        raise WorkbenchError(f"Say whose decisions to review: {listing(table.players, 'or')}.")
    return seat


def _row(cost: Cost) -> dict[str, object]:
    node, points = cost.decision.node, cost.points
    return {
        "step": node.step,
        "round": node.position.state.round,
        "played": str(cost.decision.played),
        "other": str(cost.better),
        **dict(zip(_SHARES, points, strict=True)),
        "verdict": MISTAKE if points.low > 0 else SOUND if points.high < 0 else CLOSE,
    }


def _finding(name: str, costs: Sequence[Cost], decisions: int) -> str:
    among = f"{name}'s {plural(decisions, 'decision')}"
    if not (worst := next((cost for cost in costs if cost.points.low > 0), None)):
        return f"No clear mistake was found in {among}."
    return (
        f"The costliest clear mistake found in {among} was {quote(worst.decision.played)} in round"
        f" {worst.decision.node.position.state.round}, where {quote(worst.better)} wins more often."
    )


def _method(queries: Sequence[OddsQuery], playouts: int) -> Iterator[str]:
    query = queries[0]
    yield "A cost is the chance of winning that was given up against the other move shown."
    each = " of each move"
    yield captions.method_over_steps(query.lineup, query.knowing, playouts, each, queries)
    yield f"A bot plays on for {query.knower} too, so a plan that it would not follow looks worse."
    yield (
        "The decisions and the other moves were picked on playouts of their own, so the costs are"
        " not inflated by picking the worst of many."
    )
    if len(queries) > 1:
        yield "The intervals hold all at once."
    if query.setup.game.scored:
        yield "Only wins count, not scores."


def _chart(result: Result) -> go.Figure:
    labels = [
        f"Round {n}: {move}" for n, move in zip(result["round"], result["played"], strict=True)
    ]
    figure = charts.labelled_rows(f"What {result.attrs['player']}'s decisions cost", labels)
    points = 100 * result[list(_SHARES)]
    is_clear = result["verdict"] == MISTAKE
    figure.add_scatter(
        x=charts.rounded(points["cost"]),
        y=list(range(len(result))),
        mode="markers",
        marker={
            "color": charts.colour(1),
            "symbol": ["circle" if clear else "circle-open" for clear in is_clear],
            "size": 11,
        },
        error_x=charts.error_bars(*(points[column] for column in _SHARES)),
        hovertemplate="%{x:.1f} percentage points<extra></extra>",
    )
    figure.update_xaxes(title_text="percentage points of the chance of winning", rangemode="tozero")
    return figure.update_xaxes(zeroline=True, zerolinecolor=charts.MUTED)
