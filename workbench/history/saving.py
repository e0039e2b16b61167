"""Writing a history as a scenario."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from workbench.engine.play.position import Position, cited_by
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import select
from workbench.formats.files.yaml_writer import Block, Inline
from workbench.formats.playtest import PLAYTEST, write_playtest
from workbench.formats.scenario.expectations import Expectation, as_mapping
from workbench.formats.scenario.position_writer import describe
from workbench.formats.scenario.reached import write_reached
from workbench.formats.scenario.unseen_deal import describe_unseen_deal
from workbench.formats.scenario.versions import FORMAT, format_of
from workbench.history.loading import Scenario
from workbench.history.tree import Node
from workbench.history.watching import texts_for

_described = lru_cache(maxsize=8)(describe)


def document(scenario: Scenario, *, branches: bool = True) -> dict[str, Any]:
    """The mapping that a file holds. Steps after the scenario's `tip` are kept as a branch."""
    line, setup = scenario.tip.line(), scenario.tip.position.setup
    header = {
        "title": scenario.title,
        "notes": scenario.notes,
        "breakpoints": texts_for(scenario.breakpoints, setup, Condition.parse),
        "watch": texts_for(scenario.watch, setup, select),
        PLAYTEST: scenario.playtest and write_playtest(scenario.playtest),
    }
    start = line[0].given
    position = describe_unseen_deal(start) if start.question else describe(start)
    result = {"format": FORMAT, "game": start.setup.game.name, **_given(header), **position}
    deck = {"deck": result.pop("deck")} if "deck" in result else {}
    result |= _given(
        {"moves": _entries(line), "branches": Block(_branches(line) if branches else ())}
    )
    result["format"] = format_of(result | deck)
    return copy.deepcopy(result | deck)  # parts of it are cached, or belong to the history


def as_test(scenario: Scenario, expect: Sequence[Expectation]) -> dict[str, Any]:
    """The present line. It holds the rules to `expect` alone, so it has no `reached`."""
    test = document(Scenario(scenario.tip, scenario.title, scenario.notes), branches=False)
    for entry in test.get("moves", ()):
        if isinstance(entry, dict):
            entry.pop("reached", None)
    test["expect"] = dict(as_mapping(expect))
    return test | {"format": format_of(test)}


def _changed_keys(before: Position, after: Position) -> dict[str, Any]:
    """The keys of the position that an edit replaced, and null for those that it removed."""
    old, new = _described(before), _described(after)
    return {key: new.get(key) for key in {**new, **old} if old.get(key) != new.get(key)}


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _branches(main: list[Node]) -> Iterator[dict[str, Any]]:
    """Every other line, each after the one that it leaves. A flat list has no limit on depth."""
    lines = [main]
    for number, line in enumerate(lines):
        for node, following in zip(line, [*line[1:], None], strict=True):
            # The line that redo follows comes first, and so is followed again after loading.
            for child in sorted(node.children, key=lambda child: child is not node.next):
                if child is not following:
                    lines.append(list(child.onward()))
                    origin = {"from": number} if number else {}
                    yield {**origin, "step": node.step, "moves": _entries(lines[-1])}


def _entries(nodes: Iterable[Node]) -> Block:
    entries = Block()
    for node in nodes:
        entry = _change(node) | _given({"name": node.name}) | _annotations(node.note, node.expect)
        if entry:
            entries.append(entry["move"] if entry.keys() == {"move"} else entry)
        for remark in node.remarks:
            because = remark.because[0] if len(remark.because) == 1 else list(remark.because)
            refusal = _given({"refuse": remark.refuse, "because": because})
            entries.append(refusal | _annotations(remark.note, remark.expect))
    return entries


def _annotations(note: str, expect: Sequence[Expectation]) -> dict[str, Any]:
    return _given({"note": note, "expect": Inline(as_mapping(expect))})


def _change(node: Node) -> dict[str, Any]:
    change = node.change
    if node.parent is None:
        return {}
    entry: dict[str, Any] = {change.kind: change.text}
    if change.kind == "edit":
        entry["set"] = _changed_keys(node.parent.position, node.given)
    setup = node.position.setup
    if change.kind == "move" and node.position.unknown:
        entry["move"] = f"{setup.names[change.player or 0]}: {change.text}"
        entry |= {"misplay": list(cited_by(change.broke))} if change.broke else {}
    if change.kind == "trigger":
        entry |= {"player": setup.names[change.player or 0], "pay": change.pay}
    if node.chance:
        short = {card.name: card.short or card.name for card in setup.cards}
        entry["chance"] = [r if isinstance(r, int) else [short[n] for n in r] for r in node.chance]
    if _needs_reached(node):
        before = change.given or node.parent.position
        entry["reached"] = node.reached = node.reached or write_reached(before, node.position)
    return entry


def _needs_reached(node: Node) -> bool:
    """Whether a designer's code, which may have changed by the time of loading, made this step."""
    ran = node.change.kind in ("move", "trigger") or (node.parent and node.change.given)
    return bool(ran) and node.position.setup.has_designers_code and not node.position.unknown
