"""The key `pending`: a game's further state, such as an unresolved chain, as plain data.

Card ids change whenever a position is built, so a card that the data names gets a label. It is
written `{card: Raid, label: 1}` in its zone, and `{label: 1}` in the data.
"""

from collections.abc import Callable, Mapping
from typing import Any

from workbench.engine.model.declarations import CardId, SeatId
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.errors import WorkbenchError
from workbench.formats.files.yaml_writer import Block, Inline
from workbench.formats.scenario.reader import as_text
from workbench.names import whole_number
from workbench.text import quote

PENDING, LABEL = "pending", "label"


def pending_of(setup: Setup, state: BaseState) -> tuple[Any, dict[int, int]]:
    """The game's data, or None, and the label of each card that it names."""
    labels: dict[int, int] = {}

    def labelled(value: Any) -> Any:
        if isinstance(value, CardId):
            return Inline({LABEL: labels.setdefault(value, len(labels) + 1)})
        return value

    return _mapped(setup.game.write_pending(setup, state), labelled) or None, labels


def written(setup: Setup, data: Any) -> Any:
    """`data` as a file holds it: with players' names, and a line for each entry of a list."""

    def named(value: Any) -> Any:
        if isinstance(value, SeatId) and value >= len(setup.names):
            raise WorkbenchError("A pending effect names a player who is no longer there.")
        return setup.names[value] if isinstance(value, SeatId) else value

    def in_lines(value: Any) -> Any:
        has_mappings = isinstance(value, list) and any(isinstance(v, Mapping) for v in value)
        return Block(value) if has_mappings else value

    data = _mapped(data, named)
    return {k: in_lines(v) for k, v in data.items()} if isinstance(data, dict) else in_lines(data)


def put_pending(setup: Setup, state: BaseState, data: Any, cards: Mapping[int, int]) -> None:
    """Let the game read `data`. `cards` holds the id for each label. Raises `WorkbenchError`."""

    def found(value: Any) -> Any:
        if not _is_label(value):
            return value
        if (label := whole_number(value[LABEL]) or 0) not in cards:
            raise WorkbenchError(
                f"A pending effect needs the card with the label {quote(value[LABEL])}, which is"
                " not in its place."
            )
        return CardId(cards[label])

    setup.game.read_pending(setup, state, _mapped(as_text(written(setup, data)), found))


def _is_label(value: Any) -> bool:
    return isinstance(value, Mapping) and value.keys() == {LABEL}


def _mapped(data: Any, convert: Callable[[Any], Any]) -> Any:
    """A copy of `data` in which each scalar and each label is converted."""
    if isinstance(data, Mapping) and not _is_label(data):
        return Inline({key: _mapped(value, convert) for key, value in data.items()})
    if isinstance(data, list | tuple):
        return [_mapped(value, convert) for value in data]
    return convert(data)
