"""Checking that a designer's declarations fit the game's state, before a game is ever dealt."""

from collections.abc import Iterator
from typing import Any

from workbench.engine.model import registry
from workbench.engine.model.game import Game
from workbench.engine.model.records import blank, to_bytes
from workbench.engine.model.setup import DEFAULT_NAMES, Setup, read_switches
from workbench.engine.model.state import MAX_MEASURES, MAX_PILES, MAX_SEATS
from workbench.engine.model.switches import Number, Switch
from workbench.engine.plugins.inspection import refuse_outside_chance
from workbench.errors import InvalidInput, Problem, WorkbenchError


def register(game: Game[Any]) -> None:
    """Check `game`, and make it known by its name in place of any earlier game of that name."""
    if not isinstance(game, Game):
        raise WorkbenchError("Register an instance of the game's class, as in register(MyGame()).")
    refuse_outside_chance(*game.functions)
    state = blank(game.layout)
    faults = [*_seat_faults(game, state), *_field_faults(game, state)] or [*_idle_switches(game)]
    if faults:
        raise InvalidInput(map(Problem, faults), game.title)
    registry.registered[game.name] = game


def _seat_faults(game: Game[Any], state: Any) -> Iterator[str]:
    most, room = max(game.seats), len(getattr(state, "players", ()))
    per_player = sum(zone.per_player for zone in game.zones)
    if most > MAX_SEATS:
        yield f"seats allows {most} players, but a game may have at most {MAX_SEATS}."
    elif most > room and (per_player or any(counter.per_player for counter in game.counters)):
        yield (
            f"seats allows {most} players, but the state's list `players` has room for {room}."
            f" Declare it with the length {most}."
        )
    piles = len(game.zones) + per_player * (most - 1) + 1  # one holds the cards out of the game
    if piles > MAX_PILES:
        yield f"With {most} players the zones make {piles} piles; at most {MAX_PILES} are possible."


def _field_faults(game: Game[Any], state: Any) -> Iterator[str]:
    player = next(iter(getattr(state, "players", ())), None)
    fields = [("zone", zone.name, zone.name, zone.per_player) for zone in game.zones]
    fields += [("counter", each.name, each.field, each.per_player) for each in game.counters]
    for kind, name, field, per_player in fields:
        if not hasattr(player if per_player else state, field):
            record = "the record of a player" if per_player else "the state"
            yield f"The {kind} {name} needs a field `{field}` in {record}."
    if len(game.measures) > MAX_MEASURES:
        yield f"It has {len(game.measures)} measures; at most {MAX_MEASURES} are possible."


def _idle_switches(game: Game[Any]) -> Iterator[str]:
    rules = getattr(blank(game.layout), "rules", None)
    for switch in game.switches:
        if not hasattr(rules, switch.name) and not _changes_the_box(game, switch):
            yield (
                f"The switch {switch.name} would change nothing, because the state's record `rules`"
                f" has no field `{switch.name}`."
            )


def _changes_the_box(game: Game[Any], switch: Switch) -> bool:
    """A switch without a field can still work through the game's `cards` or `configure`."""
    ends = (switch.low, switch.high) if isinstance(switch, Number) else ()
    names, boxes = DEFAULT_NAMES[: max(game.seats)], set[object]()
    for value in (*switch.samples(), *ends):
        setup = Setup(game, names, read_switches(game, {switch.name: value}, []), game.deck)
        try:
            boxes.add((repr(setup.cards), to_bytes(setup.empty_state())))
        except Exception:  # a value that the game cannot deal has certainly been read
            boxes.add(None)
    return len(boxes) > 1 or None in boxes
