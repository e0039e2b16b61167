"""Watching an interpreted move: its events, and the results of chance."""

from collections import deque
from collections.abc import Iterable
from types import FrameType
from typing import Any, NamedTuple, Protocol, cast

from workbench.engine.model.state import BaseState, Pile

Chance = int | tuple[str, ...]  # a random pick, or a shuffled pile's card names, top first


class Emitted(NamedTuple):
    """The arguments of one `emit`."""

    kind: int
    player: int
    card: int
    other: int
    second: int
    amount: int
    word: int
    face: int


class Observer(Protocol):
    """Watches an interpreted move, and may overrule chance."""

    def event(self, state: BaseState, emitted: Emitted, caller: FrameType) -> None: ...

    def picked(self, state: BaseState, result: int, bound: int) -> int: ...

    def shuffled(self, state: BaseState, pile: Pile) -> None: ...

    def drawing(self, state: BaseState, pile: Pile) -> None: ...


def attach(state: BaseState, observer: Observer | None) -> None:
    cast(Any, state).observer = observer


def observer_of(state: BaseState) -> Observer | None:
    return cast(Observer | None, getattr(state, "observer", None))


class ChanceRecorder:
    """Records chance, and plays back an earlier recording wherever that still fits."""

    def __init__(self, names: Iterable[str], replay: Iterable[Chance] = ()) -> None:
        self.results: list[Chance] = []
        self._names = tuple(names)
        self._replay = deque(replay)

    def picked(self, state: BaseState, result: int, bound: int) -> int:
        recorded = self._next()
        if isinstance(recorded, int) and 0 <= recorded < bound:
            result = recorded
        self.results.append(result)
        return result

    def shuffled(self, state: BaseState, pile: Pile) -> None:
        cards = pile.cards[: pile.size][::-1]
        order = tuple(self._names[state.cards[card].face] for card in cards)
        recorded = self._next()
        if isinstance(recorded, tuple) and sorted(recorded) == sorted(order):
            copies: dict[str, deque[int]] = {}
            for name, card in zip(order, cards, strict=True):
                copies.setdefault(name, deque()).append(card)
            pile.cards[: pile.size] = [copies[name].popleft() for name in recorded][::-1]
            order = recorded
        self.results.append(order)

    def drawing(self, state: BaseState, pile: Pile) -> None:
        """The order of a pile is already known, so a draw adds nothing."""

    def _next(self) -> Chance | None:
        return self._replay.popleft() if self._replay else None
