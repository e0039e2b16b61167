"""Where cards can lie."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, cast

from workbench.engine.model.state import BaseState, Pile

Audience = Literal["everyone", "owner", "nobody"]


@dataclass(frozen=True)
class Zone:
    """A place for cards: the `Pile` field `name` of the state, or of each of `state.players`.

    A `stack` is ordered, and is written top first. A `single` zone holds at most one card, and is
    written without brackets. Cards lie in sets of `group`. Cards placed nowhere go to the first
    shared zone that holds their kind. An `optional` zone is shared, and exists only in a set-up
    that uses its rule.
    """

    name: str
    holds: tuple[str, ...]
    rule: str
    per_player: bool = False
    seen_by: Audience = "everyone"
    stack: bool = False
    single: bool = False
    group: int = 1
    optional: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Place:
    """One zone of one seat, or a shared zone. `name` is `Ann.hand` or `draw`."""

    number: int
    name: str
    zone: Zone
    seat: int | None

    def pile(self, state: BaseState) -> Pile:
        return cast(Pile, getattr(owner(state, self.seat), self.zone.name))

    @property
    def path(self) -> tuple[str | int, ...]:
        """Where it is written in a scenario document."""
        return (self.zone.name,) if self.seat is None else ("players", self.seat, self.zone.name)

    @property
    def label(self) -> str:
        """`Ann's hand`, `the draw pile`."""
        if self.seat is not None:
            return f"{self.name.removesuffix('.' + self.zone.name)}'s {self.zone.name}"
        if self.zone.name == "out":
            return "the cards out of the game"
        return f"the {self.zone.name} pile" if self.zone.stack else f"the {self.zone.name}"


def owner(state: BaseState, seat: int | None) -> Any:
    """The record that holds a seat's zones and counters, or the shared ones."""
    return state if seat is None else cast(Any, state).players[seat]


def source_order(places: Iterable[Place], target: Place) -> list[Place]:
    """`places` in the order in which to look for a card for `target`, least disturbing first.

    That is `target` itself, the shared zones, its owner's other zones, and then other players'.
    """
    return sorted(places, key=lambda p: (p != target, p.seat is not None, p.seat != target.seat))
