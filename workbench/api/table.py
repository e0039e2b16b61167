"""The table that users hold: a history, with bots, odds and ways to show it."""

import copy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from workbench.api.analysis import Analysis
from workbench.bots.lineup import Bots, Lineup
from workbench.engine.play.position import Position
from workbench.engine.query.conditions import Condition
from workbench.errors import WorkbenchError
from workbench.formats.files.paths import user_path
from workbench.formats.scenario.setups import given_rules
from workbench.history.base import PathLike
from workbench.history.core import STRIDES, period
from workbench.history.frames import differences
from workbench.history.loading import MAX_MOVES
from workbench.history.locking import locked
from workbench.history.replaying import replay
from workbench.history.tree import Events, Node
from workbench.names import number_between
from workbench.odds.queries import OddsOptions
from workbench.render.markdown import markdown_html
from workbench.render.svg import data_uri, escape
from workbench.render.table import table_svg
from workbench.render.text import position_text
from workbench.text import plural, quote


@dataclass(frozen=True)
class Stop:
    """Why `run` stopped. `hit` is the condition that came true, or None."""

    hit: str | None
    moves: int
    message: str

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Replay:
    """A history under other switches. `table` stands at `step`, the first that differs, if any."""

    table: "Table"
    step: int | None
    difference: str

    def __repr__(self) -> str:
        return (
            self.difference if self.step is None else f"Step {self.step} differs. {self.difference}"
        )


class Table(Analysis):
    """One game: its present position, and the tree of moves, edits and triggers around it.

    The members that the API reference lists are public. The rest serve the widgets.
    """

    @locked
    def step(
        self, by: Literal["move", "turn", "round"] = "move", *, bots: Bots = "greedy"
    ) -> Events:
        """Let bots play one move, or up to the next turn or round."""
        if (stride := STRIDES[by]) == "event":
            raise WorkbenchError(
                'A bot plays whole moves. Step by event with undo("event") and redo("event").'
            )
        began, nodes = period(self.position, stride), []
        with self.as_one_change():
            for node in self._bot_moves(bots):
                nodes.append(node)
                if stride == "move" or period(node.position, stride) != began:
                    break
        return Events.of(nodes)

    @locked
    def run(self, until: str | None = None, *, bots: Bots = "greedy", limit: int = 20_000) -> Stop:
        """Let bots play until a condition or a breakpoint hits, or the game ends.

        A breakpoint on a fact hits when it becomes true, so that play can go on from there.
        """
        limit, setup = number_between("limit", limit, 1, MAX_MOVES), self.position.setup
        tests = {text: _breakpoint_test(text, self.position) for text in self.breakpoints}
        if until is not None:
            tests[until] = Condition.parse(setup, until).holds
        hit, count = None, 0
        with self.as_one_change():
            for count, node in enumerate(self._bot_moves(bots), start=1):
                hit = next((text for text, test in tests.items() if test(node.position)), None)
                if hit is not None or count == limit:
                    break
        cause = "the game ended" if self.position.ending else "the limit was reached"
        cause = cause if hit is None else f"{quote(hit)} holds"
        return Stop(hit, count, f"Stopped after {plural(count, 'move')}: {cause}.")

    def _bot_moves(self, bots: Bots) -> Iterator[Node]:
        self.need_whole_move()
        lineup = Lineup(self.position.setup, bots)
        while True:
            self.make(lineup.move(self.position))
            yield self.node
            if self.position.ending:
                return

    @locked
    def log(self, knowing: str | int = "designer") -> pd.DataFrame:
        """One row for each event up to the present step, as the designer or one player saw it."""
        seat = self.seat(knowing)
        rows = [
            (
                node.step,
                (node.parent or node).position.state.round,
                None if event.player is None else node.position.setup.names[event.player],
                node.change.told_to(seat),
                event.kind,
                event.rule,
                event.told_to(seat),
            )
            for node in self.node.line()
            for event in node.events
        ]
        if self.mid_move:
            del rows[(self.event_index or 0) + 1 - len(self.node.events) :]
        return pd.DataFrame(
            rows, columns=["step", "round", "player", "move", "event", "rule", "text"]
        )

    @locked
    def lines(self) -> pd.DataFrame:
        """A row for each named line and each end of the tree. `goto` takes `name` or `node`."""
        ends = [node for node in self.root.walk() if node.name or not node.children]
        present = set(self.root.onward())
        rows = [(node.name, node.step, node.change.text, node in present, node) for node in ends]
        return pd.DataFrame(rows, columns=["name", "step", "last_move", "present", "node"])

    @locked
    def diff(
        self, one: "int | str | Node | Table", other: "int | str | Node | Table | None" = None
    ) -> pd.DataFrame:
        """The switches, deck rows and facts that differ between two steps, lines or tables.

        `other` is by default the present step.
        """
        sides = [self if side is None else side for side in (one, other)]
        first, second = (
            s.position if isinstance(s, Table) else self.locate(s).position for s in sides
        )
        rows = [(name, *values) for name, values in differences(first, second).items()]
        return pd.DataFrame(rows, columns=["fact", "one", "other"], dtype=object)

    @locked
    def replay(self, rules: Mapping[str, Any]) -> Replay:
        """Make the present line's moves again under other switches, with the same chance.

        That includes the steps that `redo` would pass. The cards are the same too, unless the line
        starts from a fresh deal that the switches change.
        """
        tip, step, difference = replay(self.root, given_rules(rules))
        table = self.of_line(tip, self.title, self.notes)
        table.goto(self.node.step if step is None else min(step, tip.step))
        return Replay(table, step, difference)

    def export(
        self,
        path: PathLike,
        *,
        knowing: str | int = "designer",
        odds: bool = True,
        bots: Bots = "greedy",
        playouts: int | None = None,
        seed: int = 0,
        overwrite: bool = False,
    ) -> None:
        """Write the history as one HTML page that works offline, with 1,000 playouts a step.

        With a player's name for `knowing`, the page holds no card that the player has not seen.
        An earlier export is replaced, and any other file only with `overwrite=True`.
        """
        from workbench.output.sharing import page_odds, scenario_page

        lineup, usual = Lineup(self.position.setup, bots), page_odds.USUAL_PLAYOUTS
        effort = OddsOptions.checked(lineup, usual=usual, playouts=playouts, seed=seed)
        asked = (lineup, effort) if odds else None
        table = copy.copy(self)  # the odds take long, and this table may move on meanwhile
        scenario_page.export_table(table, user_path(path), self.seat(knowing), asked, overwrite)

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, position_text(self.shown)]))

    def _repr_html_(self) -> str:
        # As an image, the drawing survives the sanitising of a notebook that is not trusted.
        svg = table_svg(self.shown, highlight=self.moved, problems=self.problems, zoom="none")
        title = f"<p><b>{escape(self.title)}</b></p>" if self.title else ""
        game = escape(self.position.setup.game.title)
        image = f'<img alt="{game} table" style="max-width:100%" src="{data_uri(svg)}">'
        return f"<div>{title}{image}{markdown_html(self.node.note)}</div>"


def _breakpoint_test(text: str, start: Position) -> Callable[[Position], bool]:
    """A test of whether the condition `text` has just become true."""
    try:
        condition = Condition.parse(start.setup, text)
    except WorkbenchError as error:
        message = f"The breakpoint {quote(text)} does not fit this table, so remove it. {error}"
        raise WorkbenchError(message) from None
    held = condition.holds(start)

    def test(position: Position) -> bool:
        nonlocal held
        before, held = held, condition.holds(position)
        return held and (condition.is_about_events or not before)

    return test
