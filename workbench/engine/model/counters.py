"""Numbers that are part of a position."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

from workbench.engine.model.records import field_offset, store_number
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.model.zones import Audience, owner
from workbench.names import number_between, numbered, truth

YES_OR_NO = ("no", "yes")

_LARGEST = 2**63 - 1
_INT_BYTES = 8
_LARGEST_SMALL = 2**15 - 1


@dataclass(frozen=True)
class Counter:
    """A number that is part of the position: the `int` field `field`, or its entry `index`.

    A file writes it as `name`, inside the mapping `within` if there is one. Its fact is
    `NAME.name` for a player, else `within.name`. With `default` None it may be absent (NONE).
    A `derived` counter is set by `Game.refresh`, and not saved. `role` says how it is shown: as
    tokens of the colour `name`, as a detail beside a name, or not at all (and then it is no fact).
    With `words`, people read and write it as the word of that index.

    A person may set it from `low` to `high`. Without a `low` that is from minus `high` (from 0 for
    tokens), and a file may hold any number, since the rules may have led to it.

    For a seat that it is not `seen_by`, it is drawn evenly from that range. If it is `shuffled`,
    everyone knows which values the players have between them, and only those are dealt anew.
    """

    name: str
    field: str
    per_player: bool = False
    index: int | None = None
    within: str = ""
    default: int | None = 0
    high: int = 9999
    derived: bool = False
    role: Literal["tokens", "detail", "internal"] = "internal"
    words: tuple[str, ...] = ()
    _: dataclasses.KW_ONLY
    low: int | None = None
    seen_by: Audience = "everyone"
    shuffled: bool = False
    personal: bool = False  # it describes the player, as an age does, and outlasts a redeal

    @property
    def values(self) -> range:
        """What a person may set it to."""
        if self.words:
            return range(len(self.words))
        unsigned = self.role == "tokens" or self.default is None
        return range(
            (0 if unsigned else -self.high) if self.low is None else self.low, self.high + 1
        )

    def is_seen(self, holder: int | None, viewer: int | None) -> bool:
        """Whether `viewer` sees `holder`'s value. None is the designer, who sees everything."""
        owns = self.seen_by == "owner" and holder == viewer
        return viewer is None or self.seen_by == "everyone" or owns

    def location(self, state: BaseState, seat: int | None) -> tuple[Any, int | None]:
        """The record whose `field` holds the value, and its index if that field is a list."""
        return owner(state, seat), self.index

    def offset(self, state: BaseState, seat: int | None) -> int:
        """How many bytes into the state its value lies."""
        record, index = self.location(state, seat)
        return field_offset(state, record, self.field) + _INT_BYTES * (index or 0)

    def parse(self, label: str, value: object) -> int:
        """`value` as people write it. `label` names the counter in an error."""
        if self.words == YES_OR_NO and (flag := truth(value)) is not None:
            return int(flag)
        if self.words:
            return numbered(f"value of {label}", self.words)[value]
        return number_between(label, value, self.values[0], self.high)

    def read(self, label: str, value: object) -> int | None:
        """`value` as a file has it. None is an absent one, and the first release's word for -1."""
        if value is None and self.default is None:
            return None
        if self.low is not None or (self.words and value is not None):
            return self.parse(label, value)
        return NONE if value is None else number_between(label, value, -_LARGEST, _LARGEST)

    def written(self, value: int | None) -> int | str | None:
        if not self.words or value is None:
            return value
        return None if value == NONE else self.words[value]


class _SeatCounter(Counter):
    """A counter that the engine keeps for each seat, in a list of `BaseState`."""

    def location(self, state: BaseState, seat: int | None) -> tuple[Any, int | None]:
        return state, seat

    def read(self, label: str, value: object) -> int | None:
        """It is never absent, and no release has saved it as null."""
        return super().read(label, "null" if value is None else value)


SCORE = _SeatCounter("score", "seat_scores", True, high=10**9, role="detail")
ELIMINATED = _SeatCounter(
    "eliminated", "seat_eliminated", True, role="detail", words=YES_OR_NO, low=0
)


@dataclass(frozen=True)
class CardCounter:
    """A number that is kept on a card: the `Small` field `name` of `state.on_cards[card]`.

    It holds tokens of the colour `name`, a plain number, or a player as their seat plus 1. It is 0
    on a card that lies in a hidden zone, and exists only in a set-up that uses its `rule`.
    """

    name: str
    rule: str
    role: Literal["tokens", "number", "player"] = "number"

    def get(self, state: BaseState, card: int) -> int:
        return int(getattr(cast(Any, state).on_cards[card], self.name))

    def set(self, state: BaseState, card: int, value: int) -> None:
        setattr(cast(Any, state).on_cards[card], self.name, value)

    def offset(self, state: BaseState, card: int) -> int:
        """How many bytes into the state its value for `card` lies."""
        return field_offset(state, cast(Any, state).on_cards[card], self.name)

    def parse(self, value: object, players: Sequence[str]) -> int:
        """`value` as people write it. None is 0."""
        if value in (None, ""):
            return 0
        if self.role == "player":
            return numbered("player", players)[value] + 1
        return number_between(self.name, value, 0, _LARGEST_SMALL)

    def written(self, value: int, players: Sequence[str]) -> int | str:
        return players[value - 1] if self.role == "player" else value

    def describe(self, value: int, players: Sequence[str]) -> str:
        """`2 red`, `turns 2`, `played by Ann`."""
        name, shown = self.name.replace("_", " "), self.written(value, players)
        return f"{shown} {name}" if self.role == "tokens" else f"{name} {shown}"


def read_counter(state: BaseState, counter: Counter, seat: int | None) -> int:
    record, index = counter.location(state, seat)
    value = getattr(record, counter.field)
    return int(value if index is None else value[index])


def write_counter(state: BaseState, counter: Counter, seat: int | None, value: int | None) -> None:
    record, index = counter.location(state, seat)
    store_number(record, counter.field, NONE if value is None else value, index)
