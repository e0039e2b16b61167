"""Letting bots play on from the present step."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from workbench.engine.model.move_text import LegalMove
from workbench.engine.play.position import Position
from workbench.engine.query.conditions import Condition
from workbench.errors import WorkbenchError
from workbench.history.cursor import STRIDES, Cursor, period
from workbench.history.tree import MAX_MOVES, Events, Node
from workbench.names import number_between
from workbench.text import plural, quote

Chooser = Callable[[Position], LegalMove]


@dataclass(frozen=True)
class Stop:
    """Why `run` stopped. `hit` is the condition that came true, or None."""

    hit: str | None
    moves: int
    message: str

    def __repr__(self) -> str:
        return self.message


def step(cursor: Cursor, choose: Chooser, by: str) -> Events:
    """Play one move, or up to the next turn or round."""
    if (stride := STRIDES[by]) == "event":
        raise WorkbenchError(
            'A bot plays whole moves. Step by event with undo("event") and redo("event").'
        )
    began, nodes = period(cursor.position, stride), []
    with cursor.as_one_change():
        for node in _play_on(cursor, choose):
            nodes.append(node)
            if stride == "move" or period(node.position, stride) != began:
                break
    return Events.of(nodes)


def run(
    cursor: Cursor, choose: Chooser, breakpoints: Iterable[str], until: str | None, limit: int
) -> Stop:
    """Play until `until` holds, a breakpoint hits, the game ends, or `limit` moves are made."""
    limit = number_between("limit", limit, 1, MAX_MOVES)
    tests = {text: _breakpoint_test(text, cursor.position) for text in breakpoints}
    if until is not None:
        tests[until] = Condition.parse(cursor.position.setup, until).holds
    hit, count = None, 0
    with cursor.as_one_change():
        for count, node in enumerate(_play_on(cursor, choose), start=1):
            hit = next((text for text, test in tests.items() if test(node.position)), None)
            if hit is not None or count == limit:
                break
    cause = "the game ended" if cursor.position.ending else "the limit on moves was reached"
    cause = cause if hit is None else f"{quote(hit)} holds"
    return Stop(hit, count, f"Stopped after {plural(count, 'move')}: {cause}.")


def _play_on(cursor: Cursor, choose: Chooser) -> Iterator[Node]:
    cursor.need_whole_move()
    cursor.position.require_known("A bot")
    while True:
        cursor.make(choose(cursor.position))
        yield cursor.node
        if cursor.position.ending:
            return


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
