"""Why a move or a card cannot be played, and which code made an event."""

import ast
import contextlib
import linecache
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from workbench.engine.model.declarations import Trigger
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.state import NONE
from workbench.engine.ops.events import Event, Source
from workbench.engine.ops.offers import new_move
from workbench.engine.play.position import Position, cited_by, explain
from workbench.engine.play.recorder import MoveRecorder
from workbench.errors import IllegalMove, UnreadableMove, WorkbenchError
from workbench.history.triggers import prepare
from workbench.names import nearest, unknown
from workbench.text import fold, quote

_OUR_GAMES = Path(__file__).parents[1] / "games"
_EXAMPLES = 3
_TYPO_LIKENESS = 0.85  # how like a card's name a text must be to have meant it


class Explanation(str):
    """An answer in words. `rules` holds the ids that it cites: none, if nothing is refused."""

    rules: tuple[str, ...]

    @classmethod
    def of(cls, text: str, rules: Iterable[str] = ()) -> Self:
        explanation = cls(text)
        explanation.rules = tuple(dict.fromkeys(rules))
        return explanation

    def __repr__(self) -> str:
        return str(self)


def why_not(position: Position, text: str) -> Explanation:
    if faces := _faces_called(position, text):
        answers = [_why_not_card(position, face) for face in faces]
        return Explanation.of(" ".join(answers), (rule for one in answers for rule in one.rules))
    try:
        return Explanation.of(f"{quote(position.read(text))} is legal.")
    except IllegalMove as error:
        return Explanation.of(str(error), error.rules)
    except UnreadableMove:
        if close := nearest(text, position.setup.face_of.names, cutoff=_TYPO_LIKENESS):
            raise UnreadableMove(unknown("card", text, close)) from None
        raise


def _faces_called(position: Position, text: str) -> list[int]:
    """A name without its brackets means the cards of it that the mover has, or else them all."""
    setup = position.setup
    if text in setup.face_of:
        return [setup.face_of[text]]
    stems = (fold(card.name.partition(" (")[0]) for card in setup.cards)
    faces = [face for face, stem in enumerate(stems) if stem == fold(text)]
    own = (place for place in setup.places if place.seat == position.state.to_move)
    held = {card.face for place in own for card in position.cards(place)}
    return [face for face in faces if face in held] or faces


def _why_not_card(position: Position, face: int) -> Explanation:
    name = position.setup.cards[face].name
    usable = [move for move in position.moves() if any(part.face == face for part in move.parts)]
    if own := [move for move in usable if from_bytes(Move, move.code).card in (NONE, face)]:
        return Explanation.of(f"{name} can be used: {some_of(own)}.")
    if position.to_move is None or position.problems():
        reasons = position.reasons(new_move(0, face))  # these hold for any move
    else:
        mover, phase = position.setup.names[position.to_move], position.phase
        reasons = [((phase.rule,), f"There is no way to play it while {mover} {phase.prompt}")]
        reasons = position.obstacles(_attempts(position, face)) or reasons
    how = " by itself" if usable else ""
    others = f" It can be part of another card's move: {some_of(usable)}." if usable else ""
    return Explanation.of(
        f"{name} cannot be used{how} now. {explain(reasons)}{others}", cited_by(reasons)
    )


def some_of(moves: Sequence[str]) -> str:
    return "; ".join(moves[:_EXAMPLES]) + (", and more" if len(moves) > _EXAMPLES else "")


def _attempts(position: Position, face: int) -> Iterator[Move]:
    """The likely things that a player meant to do with a card that has no legal move."""
    setup = position.setup
    triggers = [trigger for trigger in setup.game.triggers(setup) if trigger.face == face]
    in_use = [t for t in triggers if t.lent and _lies_in(position, face, t.zone)]
    for trigger in in_use or [trigger for trigger in triggers if not trigger.lent]:
        yield from _with_targets(position, trigger)
        yield from setup.game.completions(setup, position.state, trigger)
    if not in_use and all(trigger.lent for trigger in triggers):
        for text in setup.game.attempts(setup, position.state, face):
            yield from position.readings(text)[:1]


def _with_targets(position: Position, trigger: Trigger) -> Iterator[Move]:
    """Whole moves, so that a missing target is not taken for what stands in the way."""
    with contextlib.suppress(IllegalMove):
        prepared = prepare(position, trigger, position.state.to_move, pay=False)
        codes = filter(prepared.covers, prepared.position.codes())
        yield from (from_bytes(Move, code) for code in codes)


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

    @property
    def short_file(self) -> str:
        """The end of the file's path, which for one of our games starts with its name."""
        path = Path(self.file)
        if path.is_relative_to(_OUR_GAMES):
            return path.relative_to(_OUR_GAMES).as_posix()
        return "/".join(path.parts[-2:])

    def __repr__(self) -> str:
        return f"# {self.short_file}\n{self.code}"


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
    if not isinstance(event, Event | None):
        raise WorkbenchError(f"Give one event, such as table.event, and not {quote(event)}.")
    if event is None or event.source is None:
        raise WorkbenchError(
            "This step is the start or an edit, so no rule made it. Go to a step with a move."
        )
    source, function = event.source, _definition(event.source)
    lines = linecache.getlines(source.file)[function.lineno - 1 : function.end_lineno]
    code = textwrap.dedent("".join(lines)).rstrip()
    return RuleSource(source.function, source.file, source.line, function.lineno, code)


def debug(position: Position, text: str, rule: str | None) -> None:
    """Make a move on a copy under pdb, stopping where `rule`, or else the move, first acts."""
    move = position.read(text)
    wanted = position.setup.rule_of[rule].id if rule else None
    events = [event for event in position.after(move).events if wanted in (None, event.rule)]
    if not events or events[0].source is None:
        raise WorkbenchError(
            f"{quote(move)} does not use {wanted or 'any rule'}, so there is nowhere to stop."
        )
    source = events[0].source
    function = _definition(source)
    first = function.body[1 if ast.get_docstring(function) else 0]
    import pdb  # it is slow to import

    debugger = pdb.Pdb()
    debugger.set_break(source.file, first.lineno, temporary=True)
    debugger.cmdqueue.append("continue")
    try:
        debugger.runcall(position.recorded, move, MoveRecorder(position.setup))
    finally:
        debugger.clear_all_file_breaks(source.file)
