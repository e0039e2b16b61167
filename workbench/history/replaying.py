"""Playing a history again under other switches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.errors import InvalidInput, MoveError
from workbench.formats.scenario.building import build, settled
from workbench.formats.scenario.reshaping import reshaped
from workbench.formats.scenario.spec import PositionSpec, spec_of
from workbench.history.differences import fact_differences
from workbench.history.editing import edited, personal_counters
from workbench.history.frames import perform, reproduces
from workbench.history.tree import Node
from workbench.text import listing

_NAMED = 4


def replay(root: Node, rules: Mapping[str, Any]) -> tuple[Node, int | None, str]:
    """The present line's start, moves and chance under `rules`, while the moves stay legal.

    Returns the new line's end, the first step that differs (or None), and how it differs. What the
    switches themselves change, such as the size of a supply, counts only if nothing else differs.
    A change to the players' own cards always counts.
    """
    line = list(root.onward())
    for node in line:
        node.position.require_known("A replay")
    start = _under(root.given, rules)
    if start.problems():
        raise InvalidInput(
            start.problems(), "With these switches, the starting position breaks the rules"
        )
    node = Node(settled(start).position)
    held = {place.name for place in start.setup.places if place.seat is not None}
    given = fact_differences(root.given, start).keys() - held
    at_once, found = _difference(root, node), _difference(root, node, given)
    remarks = []
    for original in line[1:]:
        try:
            outcome = _again(node.position, original, rules)
        except MoveError as error:
            found = found or (original.step, str(error))
            remarks.append(f"The replay stops before step {original.step}, which cannot be played.")
            break
        node = node.add_child(original.change, outcome)
        found = found or _difference(original, node, given)
    step, reason = found or at_once or (None, "")
    remarks += _cautions(line, node.line(), rules, step)
    if step is None:
        reason = "The moves have the same results as before." if remarks else "Nothing differs."
    return node, step, " ".join([reason, *remarks])


def _cautions(
    line: list[Node], again: list[Node], rules: Mapping[str, Any], step: int | None
) -> Iterator[str]:
    """What the first difference, or the lack of one, does not tell."""
    start = line[0].given
    if _changes_the_deal(start, again[0].position.setup) and not _is_fresh_deal(start):
        yield (
            "These switches would also deal other cards. That was not tried, because this "
            "history does not start from a fresh deal."
        )
    if step is not None:
        if outdated := next((node for node in line[: step + 1] if not reproduces(node)), None):
            yield (
                f"A rule in Python has changed since step {outdated.step} was played, so the "
                "switches may not be the cause."
            )
        return
    for one, other in zip(line, again, strict=True):
        if set(one.position.moves()) != set(other.position.moves()):
            yield f"Other moves would be legal, first after step {one.step}."
            break
    if any(len(node.children) > 1 for node in line):
        yield "The other lines of play were not replayed."


def _under(position: Position, rules: Mapping[str, Any]) -> Position:
    """`position` with other switches: the same cards, unless they change a fresh deal."""
    setup = position.setup.with_rules(rules)
    if _is_fresh_deal(position) and _changes_the_deal(position, setup):
        counters = personal_counters(spec_of(position))
        return build(
            PositionSpec(setup, position.state.seed, position.state.turn, counters=counters), []
        )
    return _same_cards(position, setup)


def _same_cards(position: Position, setup: Setup) -> Position:
    return build(reshaped(spec_of(position), setup), [])


def _is_fresh_deal(position: Position) -> bool:
    dealt = Position.dealt(position.setup, position.state.seed)
    same_cards = position.phase == dealt.phase and _faces(position) == _faces(dealt)
    return same_cards and _counters(position) == _counters(dealt) and not position.sealed()


def _counters(position: Position) -> dict[object, int | None]:
    """The counters that people see, and that a new deal would replace."""
    spec = spec_of(position)
    kept = personal_counters(spec)
    return {k: n for k, n in spec.counters.items() if k not in kept and k[0].role != "internal"}


def _faces(position: Position) -> list[list[int | None]]:
    return [[held.face for held in position.cards(place)] for place in position.setup.places]


def _changes_the_deal(position: Position, setup: Setup) -> bool:
    """Whether `setup` deals otherwise from the same seed, apart from the face-down piles."""
    old, new = (Position.dealt(each, position.state.seed) for each in (position.setup, setup))
    face_down = {place.name for place in setup.places if place.zone.seen_by == "nobody"}
    return bool(fact_differences(_same_cards(old, setup), new).keys() - face_down)


def _again(position: Position, original: Node, rules: Mapping[str, Any]) -> Transition:
    if original.change.kind == "edit":
        return edited(_under(original.given, rules), original.change.text, original.chance)[1]
    return perform(position, original.change, MoveRecorder(position.setup, original.chance))


def _difference(original: Node, again: Node, given: Iterable[str] = ()) -> tuple[int, str] | None:
    ignored = {"moves", *given}
    changed = fact_differences(original.position, again.position)
    facts = [name for name in changed if name not in ignored]
    old, new = ([str(event) for event in node.events if node.parent] for node in (original, again))
    if not facts and old == new:
        return None
    parts = [f"These facts differ: {listing(facts[:_NAMED])}."] if facts else []
    parts += [f"No longer: {text}" for text in old if text not in new][:1]
    parts += [f"Now: {text}" for text in new if text not in old][:1]
    return original.step, " ".join(parts) or "The same events come in another order."
