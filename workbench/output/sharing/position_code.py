"""The present position as Python code, such as that of a notebook cell.

The code opens no file, so it runs wherever the notebook is sent. Whatever a person wrote enters it
only as a literal that Python itself has quoted.
"""

import json
import pprint
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.errors import WorkbenchError
from workbench.formats.decks.loading import other_deck_named
from workbench.formats.scenario.position_writer import describe
from workbench.history import saving
from workbench.history.frames import reproduces
from workbench.history.loading import Scenario
from workbench.history.tree import Node
from workbench.output.sharing.seat_scenario import seat_document

_MOST_MOVES = 12  # that a cell plays; the position before them is written out
_WIDTH = 96


def table_code(tip: Node, events_back: int = 0) -> str:
    """Code that sets up `table` as the last edit left it, and plays all the moves made since.

    With `events_back`, it stops that many events before the end of the last move.
    """
    lines = _rebuilding("table", Scenario(tip), _first_step(tip), events_back)
    return _cell(tip.position.setup, lines)


def designers_cell(scenario: Scenario, events_back: int = 0) -> str:
    """Code for the position at the scenario's `tip`, with the title and the notes of its line.

    With `events_back`, it shows the table that many events before the end of the last move.
    """
    tip = scenario.tip
    start = _first_step(tip, earliest=tip.step - _MOST_MOVES)
    lines = _rebuilding("position", scenario, start, events_back)
    return _cell(tip.position.setup, [*lines, "position"])


def seats_cell(position: Position, seat: int) -> str:
    """Code for what `seat` knows of `position`. It has no notes, as they may give a card away."""
    if position.unknown or position.problems():
        raise WorkbenchError("Choose the designer's eyes to put this position in a cell.")
    lines = [
        "# This is one player's view. Whatever they have not seen is dealt at random.",
        _load("position", seat_document(position, seat, {}), position.setup),
        f"wb.Bench(position, knowing={position.setup.names[seat]!r})",
    ]
    return _cell(position.setup, lines)


def _cell(setup: Setup, lines: Sequence[str]) -> str:
    advice = ["# This needs your own rules, so run the cells that define them first."]
    return "\n".join([*advice * setup.has_designers_code, "import workbench as wb", "", *lines])


def _rebuilding(variable: str, scenario: Scenario, start: Node, events_back: int) -> list[str]:
    """The lines that set up the position at `start`, and play on to the scenario's `tip`."""
    if events_back and start is scenario.tip:
        raise WorkbenchError("Code cannot stop in the middle of this move. Redo or undo it first.")
    position = start.position
    if position.unknown or position.problems():  # only their history makes these
        whole = saving.document(Scenario(start, scenario.title, scenario.notes), branches=False)
        lines = [_load(variable, whole, position.setup)]
    else:
        lines = [_opening(variable, position), *_heading(variable, scenario, start)]
        lines += _note(variable, start)
    for node in scenario.tip.line()[start.step + 1 :]:
        lines += [_move(variable, node), *_note(variable, node)]
    return lines + [f"{variable}.undo('event')"] * events_back


def _first_step(tip: Node, earliest: int = 0) -> Node:
    """The step from which the code plays. No edit follows it, and the seed makes all luck."""
    return next(
        node
        for node in tip.ancestry()
        if node.position.unknown
        or node.change.kind in ("start", "edit")
        or node.step == earliest
        or not reproduces(node, from_seed=True)
    )


def _opening(variable: str, position: Position) -> str:
    """A deal, where that gives this very position, since it takes one line."""
    setup, described = position.setup, describe(position)
    seed = described["seed"]
    if described != describe(Position.dealt(setup, seed)):
        return _load(variable, {"game": setup.game.name, **described}, setup)
    given = {"seed": seed, **_departures(setup)}
    options = (f"{name}={_literal(value)}" for name, value in given.items())
    return _call(f"{variable} = wb.deal", repr(setup.game.name), _literal(setup.names), *options)


def _load(variable: str, document: dict[str, Any], setup: Setup) -> str:
    """`setup` is that of the last step. An edit may have changed it since the first."""
    if not any(isinstance(entry, dict) and "edit" in entry for entry in document.get("moves", ())):
        rest = {key: value for key, value in document.items() if key not in ("rules", "deck")}
        document = rest | _departures(setup)
    return _call(f"{variable} = wb.load", _literal(document))


def _departures(setup: Setup) -> dict[str, Any]:
    """The switches and the deck, where they are not the game's own."""
    given: dict[str, Any] = {"rules": setup.chosen} if setup.chosen else {}
    if setup.deck is None or setup.deck == setup.game.deck:
        return given
    for name in (f"{setup.game.name}:{path.stem}" for path in setup.game.other_decks):
        if other_deck_named(name) == setup.deck:
            return given | {"deck": name}
    # Art lies in files beside the deck, which a cell cannot reach.
    rows = [{key: row[key] for key in row if key != "art"} for row in setup.deck.rows()]
    return given | {"deck": rows}


def _heading(variable: str, scenario: Scenario, start: Node) -> Iterator[str]:
    """The title, and the notes on the scenario and on the steps that the cell does not play."""
    earlier = (f"Step {n.step}: {_notes_on(n)}" for n in start.line()[:-1] if _notes_on(n))
    notes = "\n\n".join(filter(None, [scenario.notes, *earlier]))
    for name, text in {"title": scenario.title, "notes": notes}.items():
        if text:
            target = f"{variable}.{name} = "
            yield target + _literal(text, indent=len(target))


def _move(variable: str, node: Node) -> str:
    change = node.change
    if change.kind == "move":
        return f"{variable}.play({change.text!r})"
    player = node.position.setup.names[change.player or 0]
    return f"{variable}.trigger({change.text!r}, player={player!r}, pay={change.pay})"


def _note(variable: str, node: Node) -> Iterator[str]:
    if text := _notes_on(node):
        literal = _literal(text)
        if literal.startswith("("):  # a long text comes in brackets, a piece on each line
            literal = "\n".join(piece.lstrip() for piece in literal[1:-1].split("\n"))
        yield _call(f"{variable}.note", literal)


def _notes_on(node: Node) -> str:
    return "\n\n".join(filter(None, [node.note, *(remark.note for remark in node.remarks)]))


def _call(function: str, *arguments: str) -> str:
    short = f"{function}({', '.join(arguments)})"
    if len(short) <= _WIDTH and "\n" not in short:
        return short
    return "\n".join([f"{function}(", textwrap.indent(",\n".join(arguments), "    "), ")"])


def _literal(value: object, indent: int = 0) -> str:
    """`indent` is the column in which it starts."""
    plain = json.loads(json.dumps(value))  # only dicts, lists, text and numbers are left
    text = pprint.pformat(plain, width=_WIDTH - 4 - indent, sort_dicts=False, compact=True)
    return text.replace("\n", "\n" + " " * indent)
