"""A history as Python that makes it again."""

import json
import pprint
from typing import Any

from workbench.engine.play.position import Position
from workbench.formats.scenario.position_writer import describe
from workbench.history.frames import reproduces
from workbench.history.saving import document
from workbench.history.tree import Node


def as_code(tip: Node) -> str:
    """Code that loads the position after the last edit, and plays the moves made since.

    A step that the rules would now make otherwise counts as an edit.
    """
    line = tip.line()
    start = next(
        node.step
        for node in tip.ancestry()
        if node.change.kind in ("start", "edit") or not reproduces(node)
    )
    position = line[start].position
    # A position that cannot occur loads only as the result of an edit.
    given = document(line[start], {}, branches=False) if position.problems() else _brief(position)
    plain = json.loads(json.dumps(given))
    scenario = pprint.pformat(plain, width=96, sort_dicts=False, compact=True)
    lines = ["import workbench as wb", "", f"table = wb.load(\n{_indented(scenario)}\n)"]
    for node in line[start + 1 :]:
        change = node.change
        if change.kind == "move":
            lines.append(f"table.play({change.text!r})")
        else:
            player = position.setup.names[change.player or 0]
            lines.append(f"table.trigger({change.text!r}, player={player!r}, pay={change.pay})")
    return "\n".join(lines)


def _brief(position: Position) -> dict[str, Any]:
    """The position, without the switches and deck that are the default."""
    setup = position.setup
    scenario = {"game": setup.game.name, **describe(position), "rules": setup.chosen}
    if setup.deck == setup.game.deck:
        scenario.pop("deck", None)
    return scenario


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines())
