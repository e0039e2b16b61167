"""Writing and reading the scenario key `pending`: the chain, lasting effects and what is due.

Each record is a mapping of those of its fields that are not at their usual value.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from workbench.games.hoarders.model import chain
from workbench.games.hoarders.model.enums import COLOUR_NAMES, KIND_NAMES, Moment, Phase
from workbench.games.hoarders.model.events import KINDS
from workbench.games.hoarders.model.instructions import Op
from workbench.games.hoarders.model.memos import LARGEST_PILE
from workbench.games.hoarders.model.state import MAX_LASTING, State
from workbench.kit import NONE, CardId, GameSetup, SeatId, WorkbenchError, face_of
from workbench.kit.text import number_between, numbered, truth, unknown

_LARGE = 10**12


@dataclass(frozen=True)
class _Field:
    """How a field is written and read. Without a `usual` value it must be there."""

    write: Callable[[Any], Any]
    read: Callable[[str, Any], Any]
    usual: int | None = 0


def _number(high: int, usual: int | None = 0, low: int = 0) -> _Field:
    return _Field(int, lambda name, value: number_between(name, value, low, high), usual)


def _word(words: Sequence[str], usual: int | None = None) -> _Field:
    return _Field(words.__getitem__, lambda name, value: numbered(name, words)[value], usual)


def _read_flag(name: str, value: object) -> bool:
    flag = truth(value)
    if flag is None:
        raise WorkbenchError(f"{name} must be true or false.")
    return flag


def _read_card(name: str, value: object) -> int:
    if not isinstance(value, CardId):
        raise WorkbenchError(f"{name} must point to a card on the table.")
    return value


def _write_heard(numbers: Sequence[int]) -> list[CardId]:
    return [CardId(number - 1) for number in numbers if number]


def _read_heard(name: str, cards: object) -> tuple[int, ...]:
    if not isinstance(cards, list) or len(cards) > chain.MAX_PLAYERS:
        raise WorkbenchError(f"{name} must be a list of at most {chain.MAX_PLAYERS} cards.")
    return tuple(_read_card(name, card) + 1 for card in cards)


def _names(enum: Any) -> list[str]:
    return [each.name.lower() for each in enum]


def _list(length: int, high: int) -> _Field:
    def read(name: str, values: object) -> tuple[int, ...]:
        if not isinstance(values, list) or len(values) != length:
            raise WorkbenchError(f"{name} must be a list of {length} numbers.")
        return tuple(number_between(name, value, 0, high) for value in values)

    return _Field(list, read)


_FLAG = _Field(bool, _read_flag)
_CARD = _Field(CardId, _read_card, NONE)
Fields = Mapping[str, "_Field | Fields"]


class Pending:
    """The written form for one state."""

    def __init__(self, setup: GameSetup, state: State) -> None:
        self._setup, self._state = setup, state
        seat = _Field(SeatId, lambda _, name: setup.seat_of[name], NONE)
        someone = _Field(seat.write, seat.read, None)
        face = _Field(
            lambda face: setup.cards[face].name, lambda _, name: setup.face_of[name], NONE
        )
        target = _Field(
            lambda target: None if target == chain.NOBODY else SeatId(target),
            lambda _, name: chain.NOBODY if name is None else setup.seat_of[name],
            NONE,
        )
        ability = self._place("ability", self._abilities(), NONE)
        self._happening: Fields = {
            "moment": _word(_names(Moment), 0),
            "listeners": _number(chain.Listeners.TRIGGERS | chain.Listeners.RESPONSES),
            **dict.fromkeys(("before", "redirected", "to_hand"), _FLAG),
            "depth": _number(chain.MAX_DEPTH),
            "level": _number(99),
            **dict.fromkeys(("by", "on"), seat),
            "kind": _word(KIND_NAMES, NONE),
            "card": _CARD,
            "ability": ability,
            "event": _word([kind.name for kind in KINDS], 0),
            "amount": _number(_LARGE),
            "tokens": _list(len(COLOUR_NAMES), _LARGE),
        }
        self._frame: Fields = {
            "task": _word(_names(chain.Task)),
            "actor": someone,
            "card": _CARD,
            "ability": ability,
            "step": _number(999, low=-2),
            "level": _number(99),
            **dict.fromkeys(("cancelled", "named", "waived", "done", "begun", "counted"), _FLAG),
            "target": target,
            **dict.fromkeys(("owner", "each"), seat),
            "colour": _word(COLOUR_NAMES, NONE),
            "rolled": _number(99),
            **dict.fromkeys(("number", "left", "loop_number"), _number(_LARGE)),
            "waiting": _number((1 << state.seats) - 1),
            "kept": _list(len(COLOUR_NAMES), 9999),
            "hand_sizes": _list(chain.MAX_PLAYERS, 999),
            "loop_colour": _number(len(COLOUR_NAMES) - 1, low=NONE),
            "piles": _list(chain.MAX_PLAYERS * len(COLOUR_NAMES), LARGEST_PILE),
            "heard": _Field(_write_heard, _read_heard),
            "option": _number(99),
            "used_again": _number((1 << chain.MAX_USED_AGAIN) - 1),
            "answered": _number(4095),
            "move": {**dict.fromkeys(("first", "second"), face), "numbers": _list(8, 9999)},
            "cause": self._happening,
        }
        self._lasting: Fields = {
            "card": _Field(lambda card: face.write(face_of(state, card)), self._any_copy, None),
            "standing": self._place("lasting effect", self._lasting_effects(), None),
            **dict.fromkeys(("seat", "whose"), someone),
            "turns": _number(100, None, 1),
            "until_start": _FLAG,
            "mask": _number(31),
        }
        self._chain: Fields = {
            "phase": _word(_names(Phase)[: Phase.DRAFT]),
            "mover": someone,
            "sequel": _word(_names(chain.Sequel), 0),
            "length": _number(9999),
            "overflowed": _FLAG,
        }
        self._player: Fields = {
            "gained": _number(_LARGE),
            "skips": _list(len(state.players[0].skips), 99),
            "extra_turns": _number(99),
        }
        self._turn: Fields = dict.fromkeys(("uses", "plays", "in_extra_turn"), _number(9999))

    def _abilities(self) -> Iterator[tuple[int, int]]:
        """Each face with each of its abilities, and last with its play."""
        for face in range(len(self._setup.cards)):
            row = self._state.tables.faces[face]
            yield from ((face, index) for index in range(row.first, row.first + row.count))
            if row.play != NONE:
                yield face, row.play

    def _lasting_effects(self) -> Iterator[tuple[int, int]]:
        tables = self._state.tables
        for face, index in self._abilities():
            ability = tables.abilities[index]
            rows = tables.instructions[ability.first : ability.first + ability.count]
            yield from ((face, row.jump) for row in rows if row.op == Op.LASTING)

    def _place(self, what: str, places: Iterator[tuple[int, int]], usual: int | None) -> _Field:
        """An index into the card tables, as a card's name and a number: `Assassin 2`."""

        @cache
        def by_name() -> dict[str, int]:
            named, counts = {}, Counter[int]()
            for face, index in places:
                counts[face] += 1
                named[f"{self._setup.cards[face].name} {counts[face]}"] = index
            return named

        def read(_: str, name: object) -> int:
            if not isinstance(name, str) or name not in by_name():
                raise WorkbenchError(unknown(what, str(name), by_name()))
            return by_name()[name]

        return _Field(
            lambda index: next(n for n, i in by_name().items() if i == index), read, usual
        )

    def _any_copy(self, _: str, name: object) -> int:
        """The card of a lasting effect only lends it a name, and may be anywhere by now."""
        state, face = self._state, self._setup.face_of[name]
        copies = [card for card in range(state.card_count) if face_of(state, card) == face]
        if not copies:
            raise WorkbenchError(f"This game has no {name}.")
        return max(copies, key=lambda card: state.cards[card].seen)

    def write(self) -> dict[str, Any] | None:
        state, pending = self._state, self._state.chain
        players = (
            {"player": SeatId(seat), **due}
            for seat in range(state.seats)
            if (due := _write(state.players[seat], self._player))
        )
        data = {
            **_write(state, self._turn),
            "players": list(players),
            "lasting": [
                _write(each, self._lasting) for each in state.lasting[: state.lasting_count]
            ],
            "chain": _write(pending, self._chain) if pending.depth else None,
            "frames": [_write(each, self._frame) for each in pending.frames[: pending.depth]],
            "queue": [_write(each, self._happening) for each in pending.queue[: pending.queued]],
        }
        return {key: value for key, value in data.items() if value} or None

    def read(self, data: object) -> None:
        state, pending, parts = self._state, self._state.chain, _mapping(data)
        for entry in map(_mapping, _entries(parts, "players", state.seats)):
            player = state.players[self._setup.seat_of[entry.pop("player", None)]]
            _read(player, self._player, entry)
        state.lasting_count = _read_all(
            state.lasting, self._lasting, _entries(parts, "lasting", MAX_LASTING)
        )
        pending.depth = _read_all(
            pending.frames, self._frame, _entries(parts, "frames", chain.MAX_DEPTH)
        )
        pending.queued = _read_all(
            pending.queue, self._happening, _entries(parts, "queue", chain.MAX_QUEUED)
        )
        if pending.depth:
            _read(pending, self._chain, parts.pop("chain", {}))
        _read(state, self._turn, parts)


def _write(record: Any, fields: Fields) -> dict[str, Any]:
    written: dict[str, Any] = {}
    for name, field in fields.items():
        value = getattr(record, name)
        if not isinstance(field, _Field):
            written |= {name: part} if (part := _write(value, field)) else {}
        elif value != field.usual if isinstance(value, int) else any(value):
            written[name] = field.write(value)
    return written


def _mapping(data: object) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise WorkbenchError("There should be a mapping of names to values here.")
    return dict(data)


def _entries(parts: dict[str, Any], key: str, most: int) -> list[Any]:
    entries = parts.pop(key, [])
    if not isinstance(entries, list) or len(entries) > most:
        raise WorkbenchError(f"{key} must be a list of at most {most}.")
    return entries


def _read_all(records: Sequence[Any], fields: Fields, entries: list[Any]) -> int:
    for record, entry in zip(records, entries, strict=False):
        _read(record, fields, entry)
    return len(entries)


def _read(record: Any, fields: Fields, data: object) -> None:
    values = _mapping(data)
    for name in values.keys() - fields.keys():
        raise WorkbenchError(unknown("key", name, fields))
    for name, field in fields.items():
        if not isinstance(field, _Field):
            _read(getattr(record, name), field, values.get(name, {}))
        elif name in values:
            setattr(record, name, field.read(name, values[name]))
        elif field.usual is None:
            raise WorkbenchError(f"{name} is missing.")
        elif field.usual:
            setattr(record, name, field.usual)
