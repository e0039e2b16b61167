"""The `Table` that users hold, and the three ways to get one.

Bots, odds, drawing and pandas are imported where they are needed, so that dealing starts quickly.
"""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from workbench.engine.model.game import Game
from workbench.engine.model.move_text import LegalMove
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.play.unknowns import OpenQuestion
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import Facts, select
from workbench.errors import Problem, WorkbenchError
from workbench.formats.files import yaml_writer
from workbench.formats.files.paths import PathLike, user_path
from workbench.formats.playtest import PlaytestRecord
from workbench.formats.scenario.expectations import expectations_of
from workbench.formats.scenario.setups import given_rules, setup_for
from workbench.history import explaining, replaying, running, saving, triggers
from workbench.history.cursor import Cursor, Stride, locked
from workbench.history.differences import differences
from workbench.history.editing import PositionEditor
from workbench.history.explaining import Explanation, RuleSource
from workbench.history.loading import Scenario, ScenarioSource, read_scenario
from workbench.history.running import Stop
from workbench.history.scenario_file import ScenarioFile, check_length, write_copy
from workbench.history.tree import Change, Events, Misplay, Node
from workbench.history.watching import WatchList
from workbench.names import number_between, whole_number
from workbench.text import plural

if TYPE_CHECKING:
    import pandas as pd

    from workbench.bots import Bots, Lineup
    from workbench.inference.weights import Infer
    from workbench.odds.queries import OddsOptions, OddsQuery
    from workbench.render.results import Result

MID_MOVE = "This was asked in the middle of a move, and is for the position after that move."


def deal(
    game: str | Game[Any],
    players: int | Sequence[str] | None = None,
    *,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
) -> Table:
    """A fresh game.

    `players` is a number or a list of names, `rules` sets switches, and `deck` is a deck, a deck
    file or a list of card rows.
    """
    return Table(Position.dealt(setup_for(game, players, rules, deck), seed))


def record(
    game: str | Game[Any],
    players: int | Sequence[str] | None = None,
    *,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
) -> Table:
    """A table for typing in a game that was played on paper. Its hidden cards are unknown.

    Tell it the moves with `play`, and what it asks with `answer`. The arguments are as for `deal`.
    """
    from workbench.history.recording import new_record
    from workbench.paper.starting import dealt_unseen

    setup = setup_for(game, players, rules, deck)
    table = Table(dealt_unseen(setup).position)
    table.playtest_record = new_record(setup)
    return table


def load(source: ScenarioSource) -> Table:
    """Open a scenario file, or a mapping of the same shape, after its last move."""
    return Table.of(read_scenario(source))


@dataclasses.dataclass(frozen=True)
class Replay:
    """A history under other switches. `table` stands at `step`, the first that differs, if any."""

    table: Table
    step: int | None
    difference: str

    def __repr__(self) -> str:
        return (
            self.difference if self.step is None else f"Step {self.step} differs. {self.difference}"
        )


class _Text:
    """An attribute that keeps whatever it is given as text, so that a saved file can be read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: object, owner: type) -> str:
        return "" if holder is None else str(vars(holder)[self._name])

    def __set__(self, holder: object, value: object) -> None:
        vars(holder)[self._name] = "" if value is None else str(value)


class Table:
    """One game: its present position, and the tree of moves, edits and triggers around it.

    The members that the API reference lists are public. The rest serve the widgets, as do the parts
    `cursor` and `file`. `failures` lists what did not hold in the scenario that was opened.
    """

    title, notes = _Text(), _Text()

    def __init__(self, position: Position) -> None:
        self.cursor = Cursor(Node(position))
        self.lock = self.cursor.lock
        self.file = ScenarioFile()
        self.edit = PositionEditor(self.cursor)
        self.breakpoints = WatchList(self.cursor, Condition.parse)
        self.watch = WatchList(self.cursor, select)
        self.title = self.notes = ""
        self.failures: tuple[Problem, ...] = ()
        self.playtest_record: PlaytestRecord | None = None

    @classmethod
    def of(cls, scenario: Scenario) -> Table:
        """A table that takes over the history of `scenario`."""
        table = cls(scenario.tip.position)
        table.file.opened(scenario)
        table._show(scenario)
        return table

    # What is on the table

    @property
    def root(self) -> Node:
        return self.cursor.root

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def position(self) -> Position:
        """The position after the whole of the present step."""
        return self.cursor.position

    @property
    def mid_move(self) -> bool:
        """Whether stepping by event has stopped before the end of a move."""
        return self.cursor.mid_move

    @property
    def event(self) -> Event | None:
        """The event that has just happened."""
        return self.cursor.event

    @property
    @locked
    def facts(self) -> Facts:
        """Every fact of the position, by name."""
        return Facts(self.cursor.shown, mid_move=self.mid_move)

    @property
    def game(self) -> str:
        return self.position.setup.game.name

    @property
    def players(self) -> tuple[str, ...]:
        return self.position.setup.names

    @property
    def rules(self) -> dict[str, Any]:
        """The value of every switch, as a copy."""
        return copy.deepcopy(dict(self.position.setup.switches))

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why an edited position cannot occur. While there is any, no move is legal."""
        return self.position.problems()

    def seat(self, player: str | int | None) -> int | None:
        """The seat of a player's name or number. "designer" and None give None."""
        if player is None or (isinstance(player, str) and player.casefold() == "designer"):
            return None
        if isinstance(player, str):
            return self.position.setup.seat_of[player]
        return number_between("A seat", player, 0, len(self.players) - 1)

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after every change. Returns a function that ends this."""
        return self.cursor.subscribe(listener)

    # Playing

    @locked
    def moves(self) -> list[LegalMove]:
        """The legal moves, or on paper those that could be. Each is its own move text."""
        if self.position.unknown and not self.mid_move:
            from workbench.paper.listing import possible_moves

            return list(possible_moves(self.position))
        return [] if self.mid_move else self.position.moves()

    def play(self, move: str) -> Events:
        """Play a move, and return what happened. From an earlier step this starts a branch."""
        return self.cursor.play(move)

    @locked
    def step(
        self, by: Literal["move", "turn", "round"] = "move", *, bots: Bots = "greedy"
    ) -> Events:
        """Let bots play one move, or up to the next turn or round."""
        return running.step(self.cursor, self._lineup(bots).move, by)

    @locked
    def run(self, until: str | None = None, *, bots: Bots = "greedy", limit: int = 20_000) -> Stop:
        """Let bots play until a condition or a breakpoint hits, or the game ends.

        A breakpoint on a fact hits when it becomes true, so that play can go on from there.
        """
        return running.run(self.cursor, self._lineup(bots).move, self.breakpoints, until, limit)

    def _lineup(self, bots: Bots) -> Lineup:
        from workbench.bots import Lineup

        return Lineup(self.position.setup, bots)

    # A game on paper

    @property
    def question(self) -> OpenQuestion | None:
        """What only the real table knows, and must tell before a game on paper goes on."""
        return self.position.question

    def answer(self, *answers: object) -> Events:
        """Answer the open question, and any that follow it: with a card, a number or a word."""
        return self.cursor.answer(answers)

    @property
    @locked
    def misplays(self) -> list[Misplay]:
        """The moves up to the present step that broke a rule."""
        from workbench.history.recording import misplays

        return misplays(self.node)

    @locked
    def feedback(
        self,
        *,
        minutes: float | str | None = None,
        ratings: Mapping[str, int | str | None] | None = None,
        remarks: Mapping[str, str | None] | None = None,
    ) -> None:
        """Keep how long a playtest took, and each player's rating from 1 to 5 and remarks."""
        from workbench.history import recording

        setup, kept = self.position.setup, self.playtest_record
        if not (kept or self.position.unknown):
            raise WorkbenchError(
                "Only a playtest can keep feedback, such as a table from wb.record."
            )
        kept = kept or recording.new_record(setup)
        self.playtest_record = recording.with_feedback(kept, setup, minutes, ratings, remarks)
        self.cursor.changed()

    # The history

    def undo(self, by: Stride = "move") -> bool:
        """Go back, chance included. Returns False at the start."""
        return self.cursor.undo(by)

    def redo(self, by: Stride = "move") -> bool:
        """Go forward along the line last visited. Returns False at its end."""
        return self.cursor.redo(by)

    def goto(self, where: int | str | Node) -> None:
        """Go to a step number on the present line (-1 is its end), or to a named line."""
        self.cursor.goto(where)

    def note(self, text: str) -> None:
        """Set the present step's note, in Markdown. Empty text removes it."""
        self.cursor.note(text)

    def name_line(self, name: str) -> None:
        """Name the line that ends at the present step, for `goto`. An empty name removes it."""
        self.cursor.name_line(name)

    @locked
    def log(self, knowing: str | int = "designer") -> pd.DataFrame:
        """One row for each event up to the present step, as the designer or one player saw it.

        An event's cause is the last row before it with a smaller `depth`.
        """
        seat = self.seat(knowing)
        events = ((node, node.shown_to(seat, event)) for node, event in self.cursor.past_events())
        rows = [
            (
                node.step,
                (node.parent or node).position.state.round,
                None if event.player is None else node.position.setup.names[event.player],
                node.change.told_to(seat),
                event.kind,
                event.rule,
                event.told_to(seat),
                event.depth,
            )
            for node, event in events
        ]
        return _frame(rows, ["step", "round", "player", "move", "event", "rule", "text", "depth"])

    @locked
    def lines(self) -> pd.DataFrame:
        """A row for each named line and each end of the tree. `goto` takes `name` or `node`."""
        ends = [node for node in self.root.walk() if node.name or not node.children]
        present = set(self.root.onward())
        rows = [(node.name, node.step, node.change.text, node in present, node) for node in ends]
        return _frame(rows, ["name", "step", "last_move", "present", "node"])

    @locked
    def diff(
        self, one: int | str | Node | Table, other: int | str | Node | Table | None = None
    ) -> pd.DataFrame:
        """The switches, deck rows and facts that differ between two steps, lines or tables.

        `other` is by default the present step.
        """
        sides = [self if side is None else side for side in (one, other)]
        first, second = (
            s.position if isinstance(s, Table) else self.cursor.locate(s).position for s in sides
        )
        rows = [(name, *values) for name, values in differences(first, second).items()]
        return _frame(rows, ["fact", "one", "other"], dtype=object)

    @locked
    def branch_off(self, node: Node | None = None) -> Table:
        """A separate table with the line up to `node`, by default the present step."""
        return self.of(Scenario((node or self.node).copy_line(), self.title, self.notes))

    @locked
    def replay(self, rules: Mapping[str, Any]) -> Replay:
        """Make the present line's moves again under other switches, with the same chance.

        That includes the steps that `redo` would pass. The cards are the same too, unless the line
        starts from a fresh deal that the switches change.
        """
        tip, step, difference = replaying.replay(self.root, given_rules(rules))
        table = self.of(Scenario(tip, self.title, self.notes))
        table.goto(self.node.step if step is None else min(step, tip.step))
        return Replay(table, step, difference)

    # Triggers and explanations

    def triggers(self) -> list[str]:
        """The names of everything that `trigger` can fire."""
        setup = self.position.setup
        present = (t.name for t in setup.game.triggers(setup) if setup.cards[t.face].count)
        return list(dict.fromkeys(present))

    @locked
    def trigger_options(
        self, what: str, player: str | int | None = None, *, pay: bool = True
    ) -> list[LegalMove]:
        """Each way to fire `what`, as text that `trigger` takes. If none, the error says why."""
        self.cursor.need_whole_move()
        return [move for _, move in triggers.choices(self.position, what, self._actor(player), pay)]

    @locked
    def preview(
        self, what: str, player: str | int | None = None, *, pay: bool = True
    ) -> Transition:
        """What `trigger` would lead to. Nothing changes."""
        return self._fire(what, player, pay)[1]

    @locked
    def trigger(self, what: str, player: str | int | None = None, *, pay: bool = True) -> Events:
        """Fire a card or ability now, for `player` (by default whoever is to move).

        `what` is its name, followed by targets as in move text where there is a choice. The player
        need not hold it. With `pay=False` its costs are waived.
        """
        return self.cursor.commit(*self._fire(what, player, pay))

    def _fire(self, what: str, player: str | int | None, pay: bool) -> tuple[Change, Transition]:
        self.cursor.need_whole_move()
        position = self.position
        return triggers.fire(
            position, str(what), self._actor(player), pay, MoveRecorder(position.setup)
        )

    def _actor(self, player: str | int | None) -> int:
        seat = self.seat(player)
        return (self.position.to_move or 0) if seat is None else seat

    @locked
    def why_not(self, move_or_card: str) -> Explanation:
        """The rules that stand in the way of a move, or of any use of a card."""
        self.cursor.need_whole_move()
        if self.position.unknown:
            from workbench.history import recording

            return recording.why_not(self.position, str(move_or_card))
        return explaining.why_not(self.position, str(move_or_card))

    def source(self, event: Event | None = None) -> RuleSource:
        """The rule function that made `event`, by default the one that has just happened."""
        return explaining.rule_source(event or self.event)

    def debug(self, move: str, *, rule: str | None = None) -> None:
        """Try `move` under pdb, stopping in the function that applies `rule`. Nothing changes."""
        self.cursor.need_whole_move()
        explaining.debug(self.position, str(move), rule)

    @locked
    def watched(self, knowing: str | int | None = None) -> dict[str, Any]:
        """The watched facts. One that an edit has taken away is left out."""
        shown, values = self.cursor.shown, dict[str, Any]()
        facts = Facts(shown, self.seat(knowing), self.mid_move)
        for name in self.watch:
            if name in facts or name.startswith("*."):
                values |= {fact.name: facts[fact.name] for fact in select(shown.setup, name)}
        return values

    # Odds. No question changes the table.

    def odds(
        self,
        *,
        knowing: str | int = "designer",
        infer: Infer = False,
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """Each player's chance of winning, with a 95% interval, as `knowing` sees the table.

        `knowing` is "designer" or a player, whose unseen cards are then dealt anew. `bots` play on.
        With `infer=True`, deals come up more often the better they explain what that player sees.
        It takes 10,000 `playouts` by default; `precision=0.005` asks for ±0.5 points instead.
        `exact` is True to count every case, False to sample, and None to count where that is quick.

        A shared win counts for each winner, so the chances need not add up to 1. A game that stalls
        is nobody's win, and their share is in `attrs["stalled"]`.
        """
        from workbench.odds import win_odds

        options = {"playouts": playouts, "precision": precision, "exact": exact}
        asked = self._ask(knowing, infer, bots, seed=seed, threads=threads, **options)
        return self._captioned(win_odds.win_odds(*asked))

    def move_odds(
        self,
        *,
        knowing: str | int = "designer",
        infer: Infer = False,
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """Every legal move with the mover's chance of winning after it, the best first.

        Each gets the same `playouts`, so `difference` from the best is paired, and `verdict` says
        which moves cannot be told from it.
        """
        from workbench.odds import move_odds

        options = {"playouts": playouts, "precision": precision, "exact": exact}
        options["usual"] = move_odds.USUAL_PLAYOUTS
        query, checked = self._ask(knowing, infer, bots, seed=seed, threads=threads, **options)
        if query.position.unknown:
            from workbench.paper.listing import with_certain_moves

            query = dataclasses.replace(query, position=with_certain_moves(query.position))
        return self._captioned(move_odds.move_odds(query, checked))

    def chance(
        self,
        condition: str,
        within: str | None = None,
        *,
        knowing: str | int = "designer",
        infer: Infer = False,
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """The chance that `condition` holds at some point `within`, by default, the whole game.

        `within` is a number of moves, turns or rounds, counting the one under way, or of cards
        drawn straight off the pile: `chance("Pardon", within="5 cards")`.
        """
        from workbench.odds import fact_odds

        options = {"playouts": playouts, "precision": precision, "exact": exact}
        asked = self._ask(knowing, infer, bots, seed=seed, threads=threads, **options)
        return self._captioned(fact_odds.chance(*asked, condition, within))

    def distribution(
        self,
        fact: str,
        after: str | None = None,
        *,
        knowing: str | int = "designer",
        infer: Infer = False,
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """The chance of each value of a fact or a sum at the end, or `after` "2 rounds"."""
        from workbench.odds import fact_odds

        options = {"playouts": playouts, "precision": precision, "exact": exact}
        asked = self._ask(knowing, infer, bots, seed=seed, threads=threads, **options)
        return self._captioned(fact_odds.distribution(*asked, fact, after))

    def timeline(
        self,
        facts: str | Iterable[str] | None = None,
        *,
        knowing: str | int = "designer",
        infer: Infer = False,
        bots: Bots = "greedy",
        playouts: int | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """One row for each step so far: `facts`, and each player's odds, luck and choice.

        `*.pairs` stands for that fact of each player. `playouts=0` leaves out the odds.
        """
        from workbench.inference.weights import inference_for
        from workbench.odds import timeline
        from workbench.odds.queries import OddsOptions

        lineup, options = self._lineup(bots), None
        if whole_number(playouts) != 0:
            usual = timeline.USUAL_PLAYOUTS
            options = OddsOptions.checked(
                lineup, usual=usual, playouts=playouts, seed=seed, threads=threads
            )
        seat, line = self.seat(knowing), self.node.line()
        inference = inference_for(infer, lineup.setup, bots, threads, line)
        return timeline.timeline(line, facts, seat, bots, options, inference)

    def beliefs(
        self,
        secrets: str | Iterable[str] | None = None,
        *,
        knowing: str | int,
        infer: Infer = True,
        bots: Bots = "greedy",
        playouts: int | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """What the player `knowing` should believe about each secret, if `bots` have played so far.

        `secrets` names hidden zones or secret counters, and `*.hand` stands for every hand. The
        default is each hidden single card and secret counter, or in a game with none, the hands.
        """
        from workbench.odds import beliefs

        asked = self._ask(knowing, infer, bots, playouts=playouts, seed=seed, threads=threads)
        return self._captioned(beliefs.beliefs(*asked, secrets))

    def _ask(
        self, knowing: str | int, infer: Infer, bots: Bots, **options: Any
    ) -> tuple[OddsQuery, OddsOptions]:
        from workbench.inference.weights import inference_for
        from workbench.odds.queries import OddsOptions, OddsQuery

        lineup = self._lineup(bots)
        inference = inference_for(infer, lineup.setup, bots, options["threads"], [self.node])
        query = OddsQuery(self.position, self.seat(knowing), lineup, inference=inference)
        return query, OddsOptions.checked(lineup, **options)

    def _captioned(self, result: Result) -> Result:
        """Say in the caption if the answer is for a later position than the one that is shown."""
        if self.mid_move:
            result.attrs["caption"] = f"{MID_MOVE}\n{result.caption}"
        return result

    # Files

    @property
    def path(self) -> Path | None:
        """The file last opened or saved to."""
        return self.file.path

    @path.setter
    def path(self, path: PathLike | None) -> None:
        self.file.path = path

    def open(self, source: ScenarioSource) -> None:
        """Replace all that is on this table, so that its widgets show the other scenario."""
        scenario = read_scenario(source)
        with self.lock:
            self.file.opened(scenario)
            self._show(scenario)

    @locked
    def resume(self, document: Mapping[str, Any], path: Path | None) -> None:
        """Take up unsaved work on `path`. Unless that is this table's file, saving will ask."""
        scenario = read_scenario(document)
        self.file.resumed(path)
        self._show(scenario)

    @locked
    def document(self) -> dict[str, Any]:
        """The whole history, as the mapping that `save` writes and `load` reads."""
        return saving.document(self._scenario(self.node))

    def as_yaml(self) -> str:
        """The whole history, as the text that `save` writes."""
        return yaml_writer.dump(self.document())

    @locked
    def as_code(self) -> str:
        """Python that makes the present position again."""
        from workbench.output.sharing.position_code import table_code

        is_whole = self.cursor.shown is self.position  # as at each event of an edit
        return table_code(self.node, 0 if is_whole else self.cursor.events_back)

    @locked
    def save(self, path: PathLike | None = None, *, overwrite: bool = False) -> None:
        """Write the whole history, so that it opens at the present step.

        Comments in an earlier version of the file are kept. A file that this table did not come
        from, one that has changed since, and a bundled example are replaced only with
        `overwrite=True`. A read-only file is never replaced.
        """
        check_length(self.root)
        self.file.save(path, self.document(), overwrite)
        self.cursor.changed()

    @locked
    def save_as_test(
        self, path: PathLike, facts: Iterable[str], *, overwrite: bool = False
    ) -> None:
        """Write the line up to here, with `facts` expected to be what they are now."""
        self.cursor.need_whole_move()
        expect = expectations_of(self.position, facts)
        if not expect:
            raise WorkbenchError('A test needs at least one fact to check, such as ["winner"].')
        check_length(self.root)
        write_copy(path, saving.as_test(self._scenario(self.node), expect), overwrite)

    def export(
        self,
        path: PathLike,
        *,
        knowing: str | int = "designer",
        infer: Infer = False,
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
        from workbench.inference.weights import inference_for
        from workbench.odds.queries import OddsOptions
        from workbench.output.sharing import page_odds, scenario_page

        for node in self.root.walk():
            node.position.require_known("A page")
        lineup, usual = self._lineup(bots), page_odds.USUAL_PLAYOUTS
        options = OddsOptions.checked(lineup, usual=usual, playouts=playouts, seed=seed)
        inference = inference_for(odds and infer, lineup.setup, bots, history=self.root.walk())
        asked = (lineup, options, inference) if odds else None
        # The odds take long, and this table may move on meanwhile.
        scenario = dataclasses.replace(self._snapshot(), path=self.path)
        scenario_page.export_table(scenario, user_path(path), self.seat(knowing), asked, overwrite)

    def _scenario(self, tip: Node) -> Scenario:
        lists, record = (self.breakpoints.entries, self.watch.entries), self.playtest_record
        return Scenario(tip, self.title, self.notes, *lists, self.failures, playtest=record)

    @locked
    def _snapshot(self) -> Scenario:
        return self._scenario(self.root.copies()[self.node])

    def _show(self, scenario: Scenario) -> None:
        self.title, self.notes = scenario.title, scenario.notes
        self.failures, self.playtest_record = tuple(scenario.failures), scenario.playtest
        self.breakpoints.entries = tuple(scenario.breakpoints)
        self.watch.entries = tuple(scenario.watch)
        self.cursor.root = self.cursor.node = scenario.root
        self.cursor.arrive(scenario.tip)

    # Copying and showing

    @locked
    def __copy__(self) -> Table:
        """A separate table with the whole tree. No widget follows it."""
        table = self.of(self._snapshot())
        table.file, table.cursor.event_index = copy.deepcopy(self.file), self.cursor.event_index
        return table

    def __deepcopy__(self, memo: dict[int, Any]) -> Table:
        return self.__copy__()  # the positions that the two share never change

    @locked
    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the scenario, so it is read under the rules that are then defined."""
        file = copy.deepcopy(self.file)
        return _unpickle, (self.document(), file, self.failures, self.cursor.event_index)

    def __repr__(self) -> str:
        from workbench.render.text import position_text

        parts = self.title, position_text(self.cursor.shown), *self._paper_notes()
        return "\n".join(filter(None, parts))

    def _paper_notes(self) -> Iterator[str]:
        if self.position.unknown and (count := len(self.misplays)):
            yield f"{plural(count, 'misplay')} so far: see table.misplays."
        if self.question:
            yield repr(self.question)

    def _repr_html_(self) -> str:
        from workbench.markup import h
        from workbench.render.markdown import markdown_html
        from workbench.render.svg import data_uri
        from workbench.render.table import table_svg

        # As an image, the drawing survives the sanitising of a notebook that is not trusted.
        shown, moved = self.cursor.shown, self.cursor.moved
        svg = table_svg(shown, highlight=moved, problems=self.problems, zoom="none")
        alt = f"{self.position.setup.game.title} table"
        image = h("img", alt=alt, style="max-width:100%", src=data_uri(svg))
        title = h("p", h("b", self.title)) if self.title else None
        return str(
            h(
                "div",
                title,
                image,
                [h("p", n) for n in self._paper_notes()],
                markdown_html(self.node.note),
            )
        )


def _unpickle(
    document: dict[str, Any],
    file: ScenarioFile,
    failures: tuple[Problem, ...],
    event_index: int | None,
) -> Table:
    table = load(document)
    table.file = file
    if not table.failures:  # else the step may have become an edit, with other events
        table.failures, table.cursor.event_index = failures, event_index
    return table


def _frame(rows: Sequence[object], columns: list[str], dtype: type | None = None) -> pd.DataFrame:
    from workbench.formats.text_frame import TextFrame  # pandas is slow to import

    return TextFrame(rows, columns=columns, dtype=dtype)
