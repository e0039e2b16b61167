"""Why a move or a card cannot be played, and which code made an event."""

import ast
import linecache
import pdb
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from workbench.engine.events import Event, Source
from workbench.engine.journal import Journal
from workbench.engine.moves import Move, new_move
from workbench.engine.position import Position, explain
from workbench.engine.state import NONE
from workbench.errors import IllegalMove, WorkbenchError
from workbench.spelling import quote

_EXAMPLES = 3


class Explanation(str):
    """An answer in words. `rules` holds the ids that it cites: none, if nothing is barred."""

    rules: tuple[str, ...]

    @classmethod
    def of(cls, text: str, rules: Iterable[str] = ()) -> Self:
        explanation = cls(text)
        explanation.rules = tuple(dict.fromkeys(rules))
        return explanation

    def __repr__(self) -> str:
        return str(self)


def why_not(position: Position, text: str) -> Explanation:
    if text in position.setup.face_of:
        return _why_not_card(position, position.setup.face_of[text])
    try:
        return Explanation.of(f"{quote(position.read(text))} is legal.")
    except IllegalMove as error:
        return Explanation.of(str(error), error.rules)


def _why_not_card(position: Position, face: int) -> Explanation:
    name = position.setup.cards[face].name
    usable = [move for move in position.moves() if any(part.face == face for part in move.parts)]
    if usable:
        more = ", and more" if len(usable) > _EXAMPLES else ""
        return Explanation.of(f"{name} can be used: {'; '.join(usable[:_EXAMPLES])}{more}.")
    attempts = (position.reasons(move) for move in _attempts(position, face))
    reasons = min(filter(None, attempts), key=len, default=[((position.phase.rule,), "")])
    rules = [rule for cited, _ in reasons for rule in cited]
    if not reasons[0][1]:
        mover = position.setup.names[position.state.to_move]
        reasons = [(tuple(rules), f"No move names it while {mover} {position.phase.prompt}")]
    return Explanation.of(f"{name} cannot be used now. {explain(reasons)}", rules)


def _attempts(position: Position, face: int) -> Iterator[Move]:
    """The likely things that a player meant to do with a card that has no legal move."""
    setup = position.setup
    triggers = [trigger for trigger in setup.game.triggers(setup) if trigger.face == face]
    in_use = [t for t in triggers if t.lent and _lies_in(position, face, t.zone)]
    for trigger in in_use or [trigger for trigger in triggers if not trigger.lent]:
        for seat in range(NONE, len(setup.names)):
            move = new_move(trigger.verb, face)
            move.option, move.seat = trigger.option, seat
            yield move
    if not in_use and all(trigger.lent for trigger in triggers):
        for text in setup.game.attempts(setup, position.state, face):
            yield from position.readings(text)[:1]


def _lies_in(position: Position, face: int, zone: str) -> bool:
    places = (place for place in position.setup.places if place.zone.name == zone)
    return any(held.face == face for place in places for held in position.cards(place))


@dataclass(frozen=True, repr=False)
class RuleSource:
    """The function that made an event. `line` is where it reports the event."""

    function: str
    file: str
    line: int
    first_line: int
    code: str

    def __repr__(self) -> str:
        where = "/".join(Path(self.file).parts[-2:])
        return f"# {where}\n{self.code}"


def _definition(source: Source) -> ast.FunctionDef:
    tree = ast.parse("".join(linecache.getlines(source.file)))
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.FunctionDef)
            and node.name == source.function
            and node.lineno <= source.line <= (node.end_lineno or 0)
        ):
            return node
    raise WorkbenchError(f"The source of {source.function} cannot be found in {source.file}.")


def rule_source(event: Event | None) -> RuleSource:
    if event is None or event.source is None:
        raise WorkbenchError("No rule made this step. Go to a step with a move.")
    source, function = event.source, _definition(event.source)
    code = "".join(linecache.getlines(source.file)[function.lineno - 1 : function.end_lineno])
    return RuleSource(source.function, source.file, source.line, function.lineno, code.rstrip())


def debug(position: Position, text: str, rule: str | None) -> None:
    """Make a move on a copy under pdb, stopping where `rule`, or else the move, first acts."""
    move = position.read(text)
    wanted = position.setup.rule_of[rule].id if rule else None
    events = [event for event in position.after(move).events if wanted in (None, event.rule)]
    if not events or events[0].source is None:
        raise WorkbenchError(f"{quote(move)} makes no event that cites {wanted or 'a rule'}.")
    source = events[0].source
    function = _definition(source)
    first = function.body[1 if ast.get_docstring(function) else 0]
    debugger = pdb.Pdb()
    debugger.set_break(source.file, first.lineno, temporary=True)
    debugger.cmdqueue.append("continue")
    try:
        debugger.runcall(position.witnessed, move, Journal(position.setup))
    finally:
        debugger.clear_all_file_breaks(source.file)
