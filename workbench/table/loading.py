"""Reading a scenario into a history, by playing its moves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workbench.engine.conditions import read_steps
from workbench.engine.facts import select
from workbench.engine.journal import Journal
from workbench.engine.position import Outcome, Position
from workbench.engine.setup import Setup
from workbench.engine.state import MAX_CARDS
from workbench.engine.witness import Chance
from workbench.errors import AmbiguousMove, IllegalMove, Problem, WorkbenchError
from workbench.files import yaml_reader
from workbench.files.text import decode, read_bytes, refusal
from workbench.scenario.expectations import Expectation, failures, read_expectations
from workbench.scenario.placing import settled
from workbench.scenario.position_reader import position_keys, read_position
from workbench.scenario.position_writer import describe
from workbench.scenario.reader import Reader, Value
from workbench.scenario.setup_reader import read_game
from workbench.spelling import listing, quote
from workbench.table.editing import edited
from workbench.table.history import Change, Node, Remark
from workbench.table.triggers import fire

MAX_MOVES = 100_000

_HEADER_KEYS = ("format", "game", "title", "notes", "breakpoints", "watch")
_HISTORY_KEYS = ("moves", "expect", "branches")
_BRANCH_KEYS = ("from", "step", "moves")
_CHANGES = ("move", "trigger", "edit")
_NEEDS = {"because": "refuse", "player": "trigger", "pay": "trigger", "set": "edit"}
_ENTRY_KEYS = (*_CHANGES, "refuse", "note", "expect", "name", "chance", *_NEEDS)


@dataclass
class Loaded:
    """A history that ends at `tip`.

    `failures` holds the expectations and refusals that do not hold, and `illegal` the moves that
    could not be played, each of which cut its line short.
    """

    root: Node
    tip: Node
    title: str = ""
    notes: str = ""
    breakpoints: list[str] = field(default_factory=list)
    watch: list[str] = field(default_factory=list)
    failures: list[Problem] = field(default_factory=list)
    illegal: list[Problem] = field(default_factory=list)


def read_file(path: Path) -> Loaded:
    document = yaml_reader.parse(decode(read_bytes(path), path), path)
    return _Loader(Reader(document, str(path)), path.parent).load()


def read_mapping(data: Mapping[str, Any]) -> Loaded:
    return _Loader(Reader(yaml_reader.Document(data)), None).load()


def apply_edit(position: Position, changes: Value) -> Position:
    """`position` with the keys in `changes` replaced. A null removes a key."""
    game, reader = position.setup.game, changes.reader
    fields = {key: Value(reader, raw, changes.path) for key, raw in describe(position).items()}
    fields |= changes.fields(position_keys(game))
    kept = {
        key: value
        for key, value in fields.items()
        if not value.is_null or value.raw in position.setup.names
    }
    return read_position(changes, game, kept)


class _Loader:
    def __init__(self, reader: Reader, folder: Path | None) -> None:
        self._reader, self._folder = reader, folder
        self._failures: list[Problem] = []
        self._illegal: list[Problem] = []
        self._playing = False  # whether the line being read has reached its present entry

    def load(self) -> Loaded:
        file = self._reader.root
        game = read_game(file)
        fields = file.fields([*_HEADER_KEYS, *_HISTORY_KEYS, *position_keys(game)])
        absent = Value(self._reader, None, ())
        branches = [b.fields(_BRANCH_KEYS) for b in fields.get("branches", absent).items()]
        lines = [owner.get("moves", absent).items() for owner in (fields, *branches)]
        if sum(map(len, lines)) > MAX_MOVES:
            raise refusal(f"A file holds at most {MAX_MOVES:,} moves.", source=self._reader.source)
        root = self._opening(read_position(file, game, fields, self._folder))
        played = [self._line(root, lines[0])]
        tip = played[0][-1]
        if "expect" in fields:
            self._expect(tip, read_expectations(tip.position.setup, fields["expect"]), merge=True)
        for branch, entries in zip(branches, lines[1:], strict=True):
            played.append(self._line(self._fork(played, branch), entries))
        loaded = Loaded(
            root,
            tip,
            title=fields.get("title", absent).text(),
            notes=fields.get("notes", absent).text(),
            breakpoints=_checked_texts(fields.get("breakpoints", absent), read_steps, root),
            watch=_checked_texts(fields.get("watch", absent), select, root),
            failures=self._failures,
            illegal=self._illegal,
        )
        self._reader.finish()
        return loaded

    def _opening(self, position: Position) -> Node:
        for problem in position.problems():
            self._reader.add(problem)
        start = settled(position)
        return Node(start.position, events=start.events)

    def _fork(self, played: list[list[Node]], branch: Mapping[str, Value]) -> Node:
        """Where a branch starts: at `step` of the main line, or of the branch numbered `from`."""
        line = played[branch["from"].number(0, len(played) - 1) if "from" in branch else 0]
        if "step" not in branch or self._illegal or self._reader.problems:
            return line[0]
        return line[branch["step"].number(line[0].step, line[-1].step) - line[0].step]

    def _line(self, node: Node, entries: list[Value]) -> list[Node]:
        nodes = [node]
        self._playing = not self._reader.problems and not self._illegal
        for entry in entries:
            if (reached := self._entry(nodes[-1], entry)) is not nodes[-1]:
                nodes.append(reached)
        return nodes

    def _entry(self, node: Node, entry: Value) -> Node:
        fields = entry.fields(_ENTRY_KEYS) if entry.is_mapping else {"move": entry}
        for key, needed in _NEEDS.items():
            if key in fields and needed not in fields:
                fields[key].complain(f'"{key}" goes with "{needed}".')
        kinds = [kind for kind in _CHANGES if kind in fields]
        if len(kinds) > 1 or ("chance" in fields and not kinds):
            entry.complain(
                f"An entry with chance, or a change, has one of {listing(_CHANGES, 'or')}."
            )
        note = fields["note"].text() if "note" in fields else ""
        refused = self._refusal(node.position, fields) if "refuse" in fields else None
        if kinds:
            node.remarks += (Remark(*refused),) if refused else ()
            node, refused = self._change(node, kinds[0], fields), None
        expect = (
            read_expectations(node.position.setup, fields["expect"]) if "expect" in fields else ()
        )
        own = not refused and not node.remarks and not (note and node.note)
        self._expect(node, expect, merge=own)
        if own:
            node.note = note or node.note
        else:
            node.remarks += (Remark(*refused or ("", ()), note, expect),)
        if "name" in fields:
            node.name = fields["name"].text()
        return node

    def _expect(self, node: Node, expect: tuple[Expectation, ...], merge: bool) -> None:
        if self._playing:
            self._failures += failures(node.position, expect)
        if merge:
            node.expect += expect

    def _change(self, node: Node, kind: str, fields: Mapping[str, Value]) -> Node:
        value, position = fields[kind], node.position
        recorded = _read_chance(position, fields["chance"]) if "chance" in fields else ()
        made = None
        with value.checking():
            try:
                made = self._make(position, kind, fields, Journal(position.setup, recorded))
            except (IllegalMove, AmbiguousMove) as error:
                self._illegal.append(Problem(str(error), value.line))
        if made is None:
            self._playing = False
            return node
        if "chance" in fields and made[1].chance != recorded:
            fields["chance"].complain(
                "The recorded chance does not fit this move. If the file was changed above, "
                "remove this key to let the seed decide."
            )
        return node.grow(*made, anew=True)

    def _make(
        self, position: Position, kind: str, fields: Mapping[str, Value], journal: Journal
    ) -> tuple[Change, Outcome] | None:
        text = fields[kind].text()
        if kind == "edit":
            changes = fields.get("set", Value(self._reader, {}, fields[kind].path))
            return edited(apply_edit(position, changes), text)
        if not self._playing:
            if kind == "move":
                position.readings(text)
            return None
        if kind == "move":
            move = position.read(text)
            change = Change("move", str(move), move.veiled, position.to_move)
            return change, position.witnessed(move, journal)
        seat = (
            position.setup.seat_of[fields["player"].raw] if "player" in fields else position.to_move
        )
        return fire(position, text, seat or 0, "pay" not in fields or fields["pay"].flag(), journal)

    def _refusal(
        self, position: Position, fields: Mapping[str, Value]
    ) -> tuple[str, tuple[str, ...]]:
        value, because = fields["refuse"], fields.get("because")
        named = [] if because is None else because.items() if because.is_list else [because]
        rules = tuple(rule.id for each in named if (rule := each.among(position.setup.rule_of)))
        text, failure = value.text(), None
        with value.checking():
            try:
                position.read(text)
                failure = "is legal"
            except AmbiguousMove:
                failure = "is ambiguous, not illegal"
            except IllegalMove as error:
                if missing := [rule for rule in rules if rule not in error.rules]:
                    failure = f"is refused by {listing(error.rules)}, not by {listing(missing)}"
        if failure and self._playing:
            self._failures.append(
                Problem(f"{quote(text)} should be refused, but {failure}.", value.line)
            )
        return text, rules


def _checked_texts(texts: Value, check: Callable[[Setup, str], object], root: Node) -> list[str]:
    """Edits may rename players or change the deck, so a text need only fit some step's set-up."""
    setups = list(dict.fromkeys(node.position.setup for node in root.walk()))

    def fault(setup: Setup, text: str) -> str | None:
        try:
            check(setup, text)
        except WorkbenchError as error:
            return str(error)
        return None

    entries = {entry.text(): entry for entry in texts.items()}
    for text, entry in entries.items():
        if all(fault(setup, text) for setup in setups):
            entry.complain(str(fault(setups[0], text)))
    return list(entries)


def _read_chance(position: Position, chance: Value) -> tuple[Chance, ...]:
    setup = position.setup
    return tuple(
        tuple(setup.cards[card.among(setup.face_of) or 0].name for card in result.items())
        if result.is_list
        else result.number(0, MAX_CARDS**3)
        for result in chance.items()
    )
