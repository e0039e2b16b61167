"""The key `reached`: what a move changed, so that its result outlives the rules that made it."""

from functools import lru_cache
from typing import Any

from workbench.engine.model.state import MAX_CARDS
from workbench.engine.play.position import Position
from workbench.formats.files.yaml_writer import Inline
from workbench.formats.scenario.position_reader import position_keys, read_position
from workbench.formats.scenario.position_writer import describe
from workbench.formats.scenario.reader import Value, as_text

_KEPT = "kept"
_FEWEST_KEPT = 4  # a shorter end of a list is easier to read written out


def write_reached(before: Position, after: Position) -> Inline:
    """The keys that differ in `after`, a player's as `NAME.key`, and null for those it lacks."""
    old, new = _flat(before), _flat(after)
    changed = (key for key in {**new, **old} if old.get(key) != new.get(key))
    return Inline({key: _shortened(new.get(key), old.get(key)) for key in changed})


def read_reached(before: Position, reached: Value, played: Position | None) -> Position:
    """The position that `reached` describes. That is `played` itself, if the two agree."""
    if played and as_text(write_reached(before, played)) == as_text(reached.raw):
        return played
    keys = dict(_flat(before))
    for key, value in reached.entries().items():
        keys[key] = None if value.is_null else _in_full(value, keys.get(key))
    players = {name: {"name": name} for name in before.setup.names}
    document: dict[str, Any] = {"players": list(players.values())}
    for key, raw in keys.items():
        player, _, own_key = key.rpartition(".")
        if raw is not None and player in players:
            players[player][own_key] = raw
        elif raw is not None:
            document[key] = raw
    game, whole = before.setup.game, Value(reached.reader, document, reached.path)
    position = read_position(whole, game, whole.fields(position_keys(game)))
    return played if played and _flat(played) == _flat(position) else position


@lru_cache(maxsize=8)
def _flat(position: Position) -> dict[str, Any]:
    keys = describe(position)
    for player in keys.pop("players"):
        name = player.pop("name")
        keys |= {f"{name}.{key}": value for key, value in player.items()}
    return keys


def _shortened(new: Any, old: Any) -> Any:
    """Piles change at the top, so a list may end in `{kept: N}` for its last N old entries."""
    if not (isinstance(new, list) and isinstance(old, list)):
        return new
    kept = 0
    while kept < min(len(new), len(old)) and new[-1 - kept] == old[-1 - kept]:
        kept += 1
    return [*new[:-kept], Inline({_KEPT: kept})] if kept >= _FEWEST_KEPT else new


def _in_full(value: Value, old: Any) -> Any:
    entries = value.items() if value.is_list else []
    if not (entries and entries[-1].is_mapping and _KEPT in entries[-1].raw):
        return value.raw
    kept = entries[-1].entries()[_KEPT].number(1, MAX_CARDS)
    return [*value.raw[:-1], *(old[-kept:] if isinstance(old, list) else ())]
