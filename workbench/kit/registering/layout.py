"""Checking that a game's state has a field for all that the game declares."""

import ctypes
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin

from workbench.engine.model.records import Record, blank, ctype_of, hints_of, to_bytes
from workbench.engine.model.setup import DEFAULT_NAMES, Setup, read_switches
from workbench.engine.model.state import MAX_CARDS, MAX_SEATS, BaseState, Pile
from workbench.engine.model.switches import Number, Switch
from workbench.kit.game import Game

_TYPES = "an int, a bool, a Pile, a Record, or a list of one such as Annotated[list[int], 4]"


def type_faults(game: Game[Any]) -> Iterator[str]:
    if not (isinstance(game.layout, type) and issubclass(game.layout, BaseState)):
        yield "layout must be the class of the game's state, which extends BaseState."
        return
    own = hints_of(game.layout)
    for name, hint in hints_of(BaseState).items():
        if own[name] != hint:
            yield f"Every state already has a field `{name}`. Give yours another name."
    yield from _bad_fields(game.layout)


def _bad_fields(record: type) -> Iterator[str]:
    for name, hint in hints_of(record).items():
        while get_origin(hint) is Annotated:
            base = get_args(hint)[0]
            hint = get_args(base)[0] if get_origin(base) is list else base
        if isinstance(hint, type) and issubclass(hint, Record):
            yield from _bad_fields(hint)
        elif hint not in (int, bool):
            yield f"The field `{name}` of {record.__name__} must be {_TYPES}."


def field_faults(game: Game[Any]) -> Iterator[str]:
    state = blank(game.layout)
    players, most = getattr(state, "players", ()), max(game.seats)
    if most > MAX_SEATS:
        yield f"seats allows {most} players, but a game may have at most {MAX_SEATS}."
    elif most > len(players) and _has_players(game):
        yield (
            f"seats allows {most} players, but the state's list `players` has room for"
            f" {len(players)}. Declare it with the length {most}."
        )
    holders = {False: (state, "the state"), True: (next(iter(players), None), "a player's record")}
    for zone in game.zones:
        record, where = holders[zone.per_player]
        if not isinstance(getattr(record, zone.name, None), ctype_of(Pile)):
            yield f"The zone {zone.name} needs a field `{zone.name}` in {where}, of type Pile."
    for counter in game.counters:
        record, where = holders[counter.per_player]
        # Facts and secrets are read as whole `int`s.
        is_read = counter.role != "internal" or counter.seen_by != "everyone"
        kind = _number_type(record, counter.field, counter.index)
        if kind is None or (is_read and kind is not ctypes.c_int64):
            wanted = "int" if counter.index is None else f"list, with an int at {counter.index}"
            yield (
                f"The counter {counter.name} needs a field `{counter.field}` in {where}, of type"
                f" {wanted}."
            )
    on_cards: Any = getattr(state, "on_cards", None)
    on_card = on_cards[0] if getattr(on_cards, "_length_", 0) == MAX_CARDS else None
    for kept in game.card_counters:
        if _number_type(on_card, kept.name, None) is not ctypes.c_int16:
            yield (
                f"The card counter {kept.name} needs a Small field `{kept.name}` in the records of"
                " the state's list `on_cards`, whose length is MAX_CARDS."
            )
    face = next(iter(getattr(state, "faces", ())), None) if game.columns else None
    for column in game.columns:
        if _number_type(face, column.name, None) is None:
            yield (
                f"The column {column.name} needs an int field `{column.name}` in the records of"
                " the state's list `faces`."
            )


def _has_players(game: Game[Any]) -> bool:
    return any(z.per_player for z in game.zones) or any(c.per_player for c in game.counters)


def _number_type(record: Any, field: str, index: int | None) -> Any:
    """The C type of a field, or of its entry `index`. It is None unless that holds a number."""
    kind = dict(getattr(record, "_fields_", ())).get(field)
    if kind is not None and index is not None:
        kind = kind._type_ if 0 <= index < getattr(kind, "_length_", 0) else None
    return None if kind is None or issubclass(kind, ctypes.Array | ctypes.Structure) else kind


def idle_switches(game: Game[Any]) -> Iterator[str]:
    rules = getattr(blank(game.layout), "rules", None)
    for switch in game.switches:
        if not hasattr(rules, switch.name) and not _changes_the_setup(game, switch):
            yield (
                f"The switch {switch.name} would change nothing, because the state's record `rules`"
                f" has no field `{switch.name}`."
            )


def _changes_the_setup(game: Game[Any], switch: Switch) -> bool:
    """A switch without a field can still work through the game's `cards` or `configure`."""
    ends = (switch.low, switch.high) if isinstance(switch, Number) else ()
    names, results = DEFAULT_NAMES[: max(game.seats)], set[object]()
    for value in (*switch.samples(), *ends):
        setup = Setup(game, names, read_switches(game, {switch.name: value}, []), game.deck)
        try:
            results.add((repr(setup.cards), to_bytes(setup.empty_state())))
        except Exception:  # a value that the game cannot deal has certainly been read
            results.add(None)
    return len(results) > 1 or None in results
