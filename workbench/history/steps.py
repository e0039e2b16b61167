"""Making the steps that a scenario lists, also where the rules have changed since it was saved."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARDS
from workbench.engine.ops.observer import Chance
from workbench.engine.play.position import Position, Transition, explain
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.plugins.references import is_ours
from workbench.errors import AmbiguousMove, IllegalMove, Problem, WorkbenchError
from workbench.formats.scenario.building import settled
from workbench.formats.scenario.position_reader import position_keys, read_position
from workbench.formats.scenario.position_writer import describe
from workbench.formats.scenario.reached import read_reached, write_reached
from workbench.formats.scenario.reader import DocumentReader, Value
from workbench.formats.scenario.spec import FROM_PAPER
from workbench.formats.scenario.versions import FORMAT
from workbench.history.editing import edited
from workbench.history.tree import START, Change, Node, Step
from workbench.history.triggers import fire
from workbench.names import whole_number
from workbench.text import listing, quote

_NAMED = 4
_ALWAYS_SAVED = {"format", "pinned", "counts"}  # people seldom type all of these
_OPTIONAL = {"expect", "refuse", "because", "breakpoints", "watch"}  # a history reads without them


class StepReader:
    """Turns the entries of one scenario into nodes.

    `illegal` holds the moves that could not be played, and `outdated` the first step of each line
    that a designer's code makes otherwise than when the file was saved.
    """

    def __init__(self, reader: DocumentReader) -> None:
        self.illegal: list[Problem] = []
        self.outdated: list[Problem] = []
        self.unconfirmed: list[Problem] = []
        self.playing = False  # whether the line being read has reached its present entry
        self._reader = reader
        self._saved = False  # whether the product wrote the file
        self._unrecorded = False  # whether it did so without `reached`
        self._met_designers_code = False
        self._line_is_outdated = False
        self._unplayed: set[Node] = set()

    def detect_origin(self, game: Game[Any], fields: Mapping[str, Value]) -> None:
        """In a typed file a fault is a mistake. In a saved one it may be a later change of code."""
        self._saved = fields.keys() >= _ALWAYS_SAVED
        is_test = "expect" in fields  # a saved test has no `reached`, in any format
        self._unrecorded = self._saved and (is_test or whole_number(fields["format"].raw) == FORMAT)
        if self._saved and not _is_shipped(game):
            self._reader.lenient_keys = {"rules", *_OPTIONAL}

    def begin_line(self) -> None:
        self.playing = not self._reader.problems and not self.illegal
        self._line_is_outdated = False

    def opening(self, position: Position) -> Node:
        shipped = _is_shipped(position.setup.game)
        for problem in position.problems():
            (self.outdated.append if self._saved and not shipped else self._reader.add)(problem)
        if position.unknown:
            from workbench.paper.starting import settled_unseen

            start = settled_unseen(position)
            return Node(start.position, replace(START, given=position), start.events)
        start = settled(position)
        # No entry records how the start ran on, so it is kept as typed only where that is certain.
        given = position if start.events and shipped and not start.chance else None
        return Node(start.position, replace(START, given=given), start.events)

    def confirmed(self, node: Node, kind: str, entry: Value) -> Node:
        """`node`, or the step after it if `entry` goes on without confirming a step on paper."""
        while self.playing and node.position.question:
            from workbench.history.recording import confirmation

            step = confirmation(node.position, entry.text() if kind == "answer" else None)
            if step is None:
                break
            told = quote(node.position.question.options[0])
            message = f'{told} is taken to have happened. To confirm it, add "- answer: yes".'
            self.unconfirmed.append(Problem(message, entry.line))
            node = node.add_child(*step, always=True)
        return node

    def step(self, node: Node, kind: str, fields: Mapping[str, Value]) -> Node:
        """The child of `node` that an entry leads to, or `node` if it cannot be played."""
        if kind == "answer" or "misplay" in fields or (kind == "move" and node.position.unknown):
            return self._paper_step(node, kind, fields)
        if self._saved and node.position.setup.has_designers_code and not node.position.unknown:
            self._met_designers_code = True
            self._reader.lenient_keys |= _OPTIONAL
        if self.playing and "reached" in fields:
            return self._recorded_change(node, kind, fields)
        if self.playing and self._unrecorded and self._met_designers_code:
            return self._unrecorded_change(node, kind, fields)
        value, made = fields[kind], None
        with value.checking():
            try:
                made = self._make(node.position, kind, fields)
            except (IllegalMove, AmbiguousMove) as error:
                self.illegal.append(Problem(str(error), value.line))
        if made is None:
            self.playing = False
            return node
        if not _chance_fits(made[1], fields):
            fields["chance"].report(
                "The recorded chance does not fit this move. If you have changed the file above"
                ' this line, remove the key "chance", and the seed will decide instead.'
            )
        return node.add_child(*made, always=True)

    def _paper_step(self, node: Node, kind: str, fields: Mapping[str, Value]) -> Node:
        from workbench.history import recording

        value, position = fields[kind], node.position
        for key in fields.keys() & (
            {"chance", "reached"} if position.unknown else {"answer", "misplay"}
        ):
            can = "cannot be used" if position.unknown else "can be used only"
            fields[key].report(f'"{key}" {can} in a file that has "{FROM_PAPER}: true".')
        text = value.text()
        self.playing &= not self._reader.problems
        try:
            if self.playing and kind == "move":
                steps = [recording.played(position, text)]
            else:
                steps = recording.answered(position, [text]) if self.playing else []
        except WorkbenchError as error:
            self.illegal.append(Problem(str(error), value.line))
            self.playing, steps = False, []
        for change, outcome in steps:
            if bool(change.broke) != ("misplay" in fields):
                verdict = f"a misplay. {explain(change.broke)}" if change.broke else "legal now."
                marked = (
                    "is not marked, but is" if change.broke else "is marked as a misplay, but is"
                )
                self.outdated.append(Problem(f"{quote(text)} {marked} {verdict}", value.line))
            node = node.add_child(change, outcome, always=True)
        return node

    def _recorded_change(self, node: Node, kind: str, fields: Mapping[str, Value]) -> Node:
        """The step as the rules make it, or else an edit to the position that was saved."""
        made, cause = self._attempt(node, kind, fields)
        before = _edit_of(node.position, fields) if kind == "edit" else node.position
        saved = read_reached(before, fields["reached"], made[1].position if made else None)
        if made and saved is made[1].position:
            return node.add_child(*made, always=True)
        if made:
            changed = listing(list(write_reached(saved, made[1].position))[:_NAMED])
            cause = f"{quote(fields[kind].text())} has another result for {changed}."
        self._report(
            fields[kind],
            f"From step {node.step + 1} the game no longer goes as it was saved, because the rules"
            f" or the file have changed: {cause} Each step that differs keeps its saved result,"
            " and is shown as an edit.",
        )
        sentence = f"{quote(fields[kind].text())} goes as it did under earlier rules."
        return node.add_child(*edited(saved, sentence))

    def _unrecorded_change(self, node: Node, kind: str, fields: Mapping[str, Value]) -> Node:
        """The step as the rules make it, or else one that changes nothing and holds its notes."""
        if node not in self._unplayed:
            made, cause = self._attempt(node, kind, fields)
            if made and _chance_fits(made[1], fields):
                return node.add_child(*made, always=True)
            self._report(
                fields[kind],
                f"From step {node.step + 1} or earlier the game no longer goes as it was saved,"
                f" because the rules have changed: {cause or 'The recorded chance does not fit.'}"
                f" The steps after step {node.step} cannot be played, and keep only their notes."
                " To see the whole game, open it with the earlier rules.",
            )
        sentence = f"{quote(fields[kind].text())} is left out, because the rules have changed."
        unplayed = node.add_child(*edited(node.position, sentence))
        self._unplayed.add(unplayed)
        return unplayed

    def _attempt(
        self, node: Node, kind: str, fields: Mapping[str, Value]
    ) -> tuple[Step | None, str]:
        """The step, or why it cannot be made."""
        with self._reader.trying() as problems:
            try:
                made, cause = self._make(node.position, kind, fields), ""
            except WorkbenchError as error:
                made, cause = None, str(error)
            except Exception as error:  # from a designer's game
                made, cause = None, f"A rule raised {type(error).__name__}: {error}."
        # A rule that is not defined has not changed: its cell is yet to be run.
        self._reader.problems += [p for p in problems if {"rules", "deck"}.intersection(p.path)]
        return (None, problems[0].message) if problems else (made, cause)

    def _report(self, change: Value, message: str) -> None:
        if not self._line_is_outdated:
            self.outdated.append(Problem(message, change.line))
        self._line_is_outdated = True

    def _make(self, position: Position, kind: str, fields: Mapping[str, Value]) -> Step | None:
        text = fields[kind].text()
        if kind == "edit":
            position = _edit_of(position, fields)
            return edited(position, text, _read_chance(position.setup, fields))
        recorder = MoveRecorder(position.setup, _read_chance(position.setup, fields))
        if not self.playing:
            if kind == "move":
                position.readings(text)
            return None
        if kind == "move":
            move = position.read(text)
            change = Change("move", str(move), move.redacted, position.to_move)
            return change, position.recorded(move, recorder)
        seat = (
            position.setup.seat_of[fields["player"].raw] if "player" in fields else position.to_move
        )
        return fire(
            position, text, seat or 0, "pay" not in fields or fields["pay"].flag(), recorder
        )


def _is_shipped(game: Game[Any]) -> bool:
    return all(map(is_ours, game.functions))


def _edit_of(position: Position, entry: Mapping[str, Value]) -> Position:
    """`position` with the keys in the entry's `set` replaced. A null removes a key."""
    position.require_answered()
    game, reader = position.setup.game, entry["edit"].reader
    changes = entry.get("set", Value(reader, {}, entry["edit"].path))
    fields = {key: Value(reader, raw, changes.path) for key, raw in describe(position).items()}
    fields |= changes.fields(position_keys(game))
    kept = {
        key: value
        for key, value in fields.items()
        if not value.is_null or value.raw in position.setup.names
    }
    return read_position(changes, game, kept)


def _chance_fits(outcome: Transition, fields: Mapping[str, Value]) -> bool:
    return "chance" not in fields or outcome.chance == _read_chance(outcome.position.setup, fields)


def _read_chance(setup: Setup, fields: Mapping[str, Value]) -> tuple[Chance, ...]:
    return tuple(
        tuple(setup.cards[card.among(setup.face_of) or 0].name for card in result.items())
        if result.is_list
        else result.number(0, MAX_CARDS**3)
        for result in (fields["chance"].items() if "chance" in fields else ())
    )
