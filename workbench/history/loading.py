"""Reading a scenario into a history, by playing its moves."""

import itertools
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from workbench.engine.play.position import Position
from workbench.engine.query.conditions import read_steps
from workbench.engine.query.facts import select
from workbench.errors import AmbiguousMove, IllegalMove, InvalidInput, Problem, WorkbenchError
from workbench.formats.files import yaml_reader
from workbench.formats.files.paths import PathLike, user_path
from workbench.formats.files.text import decode, read_bytes, refusal
from workbench.formats.playtest import PLAYED_LINE, PLAYTEST, PlaytestRecord, read_playtest
from workbench.formats.scenario.expectations import Expectation, failures, read_expectations
from workbench.formats.scenario.position_reader import build_read, position_keys, read_spec
from workbench.formats.scenario.reader import DocumentReader, Value
from workbench.formats.scenario.setup_reader import read_game
from workbench.formats.scenario.spec import PositionSpec
from workbench.formats.scenario.unseen_deal import is_unseen_deal
from workbench.history.steps import StepReader
from workbench.history.tree import MAX_MOVES, Node, Remark
from workbench.history.watching import Check, WatchEntry, fits
from workbench.text import listing, quote

ScenarioSource = PathLike | Mapping[str, Any]

_HEADER_KEYS = ("format", "game", "title", "notes", "breakpoints", "watch", PLAYTEST)
_HISTORY_KEYS = ("moves", "expect", "branches")
_BRANCH_KEYS = ("from", "step", "moves")
_CHANGES = ("move", "trigger", "edit", "answer")
_NEEDS = {
    "because": "refuse",
    "player": "trigger",
    "pay": "trigger",
    "set": "edit",
    "misplay": "move",
}
_ENTRY_KEYS = (*_CHANGES, "refuse", "note", "expect", "name", "chance", "reached", *_NEEDS)


@dataclass
class Scenario:
    """All that a scenario file holds: a history that opens at `tip`, and what is said about it.

    `failures` holds the expectations and refusals that do not hold, and `illegal` the moves that
    could not be played, each of which cut its line short. A history is `outdated` if a designer's
    code has changed since it was saved; `failures` then says where.
    """

    tip: Node
    title: str = ""
    notes: str = ""
    breakpoints: Sequence[WatchEntry] = ()
    watch: Sequence[WatchEntry] = ()
    failures: Sequence[Problem] = ()
    illegal: Sequence[Problem] = ()
    outdated: bool = False
    path: Path | None = None
    playtest: PlaytestRecord | None = None

    @property
    def root(self) -> Node:
        return self.tip.line()[0]

    @property
    def played(self) -> Node:
        """The last step of the playtest, which the designer may have left since."""
        return played_end(self.root) or self.tip


def played_end(root: Node) -> Node | None:
    """The step at which a playtest ended, if one has."""
    return next((node for node in root.walk() if node.name == PLAYED_LINE), None)


def read_scenario(source: ScenarioSource) -> Scenario:
    """A scenario to play on. A move that cannot be played is an error, and a failure a warning."""
    if isinstance(source, Mapping):
        scenario = read_mapping(source)
    elif isinstance(source, str | os.PathLike):
        scenario = read_file(user_path(source))
    else:
        raise WorkbenchError(
            f"Give a scenario as a file's path or as a dict, not {type(source).__name__}."
        )
    name = str(scenario.path or "")
    if scenario.illegal:
        raise InvalidInput([*scenario.failures, *scenario.illegal], name)
    if scenario.failures:
        warnings.warn(str(InvalidInput(scenario.failures, name)), stacklevel=3)
    return scenario


def read_file(path: Path) -> Scenario:
    document = yaml_reader.parse(decode(read_bytes(path), path), path)
    return _Loader(DocumentReader(document, str(path)), path).load()


def read_received(document: yaml_reader.Document) -> Scenario:
    """A scenario from someone else, which may open no deck file and no art."""
    return _Loader(DocumentReader(document, opens_files=False), None).load()


def read_mapping(data: Mapping[str, Any]) -> Scenario:
    return _Loader(DocumentReader(yaml_reader.Document(data)), None).load()


class _FileLine(NamedTuple):
    """The steps of one line, which the file numbers from `first`."""

    first: int
    nodes: list[Node]


class _Loader:
    def __init__(self, reader: DocumentReader, path: Path | None) -> None:
        self._reader, self._path = reader, path
        self._failures: list[Problem] = []
        self._steps = StepReader(reader)

    def load(self) -> Scenario:
        file = self._reader.root
        game = read_game(file)
        fields = file.fields([*_HEADER_KEYS, *_HISTORY_KEYS, *position_keys(game)])
        absent = Value(self._reader, None, ())
        branches = [b.fields(_BRANCH_KEYS) for b in fields.get("branches", absent).items()]
        lines = [owner.get("moves", absent).items() for owner in (fields, *branches)]
        if sum(map(len, lines)) > MAX_MOVES:
            raise refusal(f"A file holds at most {MAX_MOVES:,} moves.", source=self._reader.source)
        self._steps.detect_origin(game, fields)
        folder = self._path.parent if self._path else None
        root = self._opening(read_spec(file, game, fields, folder), fields)
        played = [self._line(0, root, lines[0])]
        tip = played[0].nodes[-1]
        if "expect" in fields:
            self._expect(tip, read_expectations(tip.position.setup, fields["expect"]), merge=True)
        for branch, entries in zip(branches, lines[1:], strict=True):
            played.append(self._line(*self._fork(played, branch), entries))
        title, notes = (fields.get(key, absent).optional_text() for key in ("title", "notes"))
        breakpoints = _checked_texts(fields.get("breakpoints", absent), read_steps, tip)
        watch = _checked_texts(fields.get("watch", absent), select, tip)
        playtest = read_playtest(fields[PLAYTEST]) if PLAYTEST in fields else None
        self._reader.finish()
        outdated = list(dict.fromkeys([*self._steps.outdated, *self._reader.excused]))
        failed = [*outdated, *self._steps.unconfirmed, *self._failures]
        illegal = self._steps.illegal
        header = title, notes, breakpoints, watch
        return Scenario(tip, *header, failed, illegal, bool(outdated), self._path, playtest)

    def _opening(self, spec: PositionSpec, fields: Mapping[str, Value]) -> Node:
        given = {key: fields[key] for key in position_keys(spec.setup.game) if key in fields}
        if self._reader.problems or not is_unseen_deal(spec, given):
            return self._steps.opening(build_read(self._reader.root, spec, fields))
        from workbench.paper.starting import dealt_unseen

        return Node(dealt_unseen(spec.setup, spec.counters).position)

    def _fork(self, played: list[_FileLine], branch: Mapping[str, Value]) -> tuple[int, Node]:
        """Where a branch starts: at `step` of the main line, or of the branch numbered `from`."""
        first, nodes = played[branch["from"].number(0, len(played) - 1) if "from" in branch else 0]
        if "step" not in branch or self._steps.illegal or self._reader.problems:
            return first, nodes[0]
        step = branch["step"].number(first, first + len(nodes) - 1)
        return step, nodes[step - first]

    def _line(self, first: int, node: Node, entries: list[Value]) -> _FileLine:
        nodes = [node]
        self._steps.begin_line()
        for entry in entries:
            self._entry(nodes, entry)
        return _FileLine(first, nodes)

    def _entry(self, nodes: list[Node], entry: Value) -> None:
        """Add its steps to `nodes`. An answer makes one for each card that it names."""
        node = nodes[-1]
        entry = _as_move(entry, node.position) or entry
        fields = entry.fields(_ENTRY_KEYS) if entry.is_mapping else {"move": entry}
        for key, needed in _NEEDS.items():
            if key in fields and needed not in fields:
                fields[key].report(f'"{key}" can be used only together with "{needed}".')
        kinds = [kind for kind in _CHANGES if kind in fields]
        if len(kinds) > 1 or (fields.keys() & {"chance", "reached"} and not kinds):
            entry.report(f"This entry must have exactly one of the keys {listing(_CHANGES, 'or')}.")
        note = fields["note"].optional_text() if "note" in fields else ""
        refused = self._refusal(node.position, fields) if "refuse" in fields else None
        if kinds:
            node.remarks += (Remark(*refused),) if refused else ()
            nodes[-1] = before = self._steps.confirmed(node, kinds[0], fields[kinds[0]])
            node, refused = self._steps.step(before, kinds[0], fields), None
            nodes += reversed(list(itertools.islice(node.ancestry(), node.step - before.step)))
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
            node.name = fields["name"].optional_text()

    def _expect(self, node: Node, expect: tuple[Expectation, ...], merge: bool) -> None:
        if self._steps.playing:
            self._failures += failures(node.position, expect)
        if merge:
            node.expect += expect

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
        if failure and self._steps.playing:
            self._failures.append(
                Problem(f"{quote(text)} should be refused, but {failure}.", value.line)
            )
        return text, rules


def _as_move(entry: Value, position: Position) -> Value | None:
    """On paper, `- Bo: draw` is a move even without quotes, although YAML reads it as a mapping."""
    if not (position.unknown and entry.is_mapping and len(entry.raw) == 1):
        return None
    ((name, move),) = entry.entries().items()
    is_player = name in position.setup.seat_of and name not in _ENTRY_KEYS
    return Value(entry.reader, f"{name}: {move.text()}", entry.path) if is_player else None


def _checked_texts(texts: Value, check: Check, tip: Node) -> list[WatchEntry]:
    """Edits may rename players or change the deck, so a text need only fit some step's set-up."""
    setups = list(dict.fromkeys(node.position.setup for node in (tip, *tip.line()[0].walk())))
    found = []
    for text, entry in {entry.text(): entry for entry in texts.items()}.items():
        fitting = next((setup for setup in setups if fits(check, setup, text)), None)
        if fitting is None:
            with entry.checking():
                check(setups[0], text)
        found.append(WatchEntry(text, (fitting or setups[0]).names))
    return found
