"""Playing a history again under other switches."""

from collections.abc import Iterable, Mapping
from typing import Any

from workbench.engine.journal import Journal
from workbench.engine.position import Outcome, Position
from workbench.errors import InvalidInput, MoveError
from workbench.scenario.layout import layout_of
from workbench.scenario.placing import build, settled
from workbench.spelling import listing
from workbench.table.editing import edited
from workbench.table.film import differences, perform
from workbench.table.history import Node
from workbench.table.reshaping import reshaped

_NAMED = 4


def replay(tip: Node, rules: Mapping[str, Any]) -> tuple[Node, int | None, str]:
    """The same start, moves and chance under `rules`, for as long as the moves stay legal.

    Returns the new line's end, the first step that differs (or None), and how it differs. What the
    switches themselves change, such as the size of a supply, counts only if nothing else differs.
    """
    first, *line = tip.line()
    start = _under(first.position, rules)
    if start.problems():
        raise InvalidInput(start.problems(), "Under these switches the start cannot occur")
    node = Node(settled(start).position)
    given = differences(first.position, start).keys()
    at_once, found = _difference(first, node), _difference(first, node, given)
    for original in line:
        try:
            outcome = _again(node.position, original, rules)
        except MoveError as error:
            found = found or (original.step, str(error))
            break
        node = node.grow(original.change, outcome)
        found = found or _difference(original, node, given)
    step, reason = found or at_once or (None, "Nothing differs.")
    return node, step, reason


def _under(position: Position, rules: Mapping[str, Any]) -> Position:
    return build(reshaped(layout_of(position), position.setup.with_rules(rules)), [])


def _again(position: Position, original: Node, rules: Mapping[str, Any]) -> Outcome:
    if original.change.kind == "edit":
        return edited(_under(original.position, rules), original.change.text)[1]
    return perform(position, original.change, Journal(position.setup, original.chance))


def _difference(original: Node, again: Node, given: Iterable[str] = ()) -> tuple[int, str] | None:
    ignored = {"moves", *given}
    facts = [name for name in differences(original.position, again.position) if name not in ignored]
    old, new = ([str(event) for event in node.events if node.parent] for node in (original, again))
    if not facts and old == new:
        return None
    parts = [f"These facts differ: {listing(facts[:_NAMED])}."] if facts else []
    parts += [f"No longer: {text}" for text in old if text not in new][:1]
    parts += [f"Now: {text}" for text in new if text not in old][:1]
    return original.step, " ".join(parts)
