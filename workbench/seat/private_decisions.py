"""Decisions that a player gets only because of their hidden cards, such as a chance to react.

No game declares them. They are found by making the move before again, and watching what it reads.
"""

import contextlib
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from workbench.engine.model.counters import read_counter
from workbench.engine.model.move_text import LegalMove, MovePart
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState, CardState
from workbench.engine.ops.events import Event
from workbench.engine.ops.observer import attach
from workbench.engine.ops.turns import count_decision
from workbench.engine.play.lazy_cards import LazyCard, overlay
from workbench.engine.play.lazy_counters import LazyCounters
from workbench.engine.play.position import Position
from workbench.engine.play.recorder import MoveRecorder
from workbench.history.tree import Node

_FACES_TRIED = 8


class PrivateDecision(NamedTuple):
    """The move with which its player does nothing, and how many events say so.

    The step before had `events_before` events when it last looked at that player's secrets.
    """

    passing: str
    pass_events: int
    events_before: int


def private_decision(node: Node) -> PrivateDecision | None:
    """The decision at `node`, if its player can pass, and might have been skipped instead."""
    position = node.position
    is_open_to_any = position.phase.shared and not (position.phase.sealed or position.ending)
    if node.change.kind == "move" and is_open_to_any:
        with contextlib.suppress(Exception):  # a designer's rule may fail, which play reports
            if reads := _Replay(node, [position.state.to_move]).run().reads:
                passing = _only_pass(position)
                return PrivateDecision(*passing, reads[-1]) if passing else None
    return None


def would_skip_to(node: Node, events: int, seats: Collection[int], later: Event | None) -> bool:
    """Whether the step's first `events` would lead straight to `later`, had `seats` been skipped.

    Its other events then only announce the decision, as in "Ann is about to gain 2 tokens".
    """
    faces = range(len(node.position.setup.cards))
    for face in faces[:: max(1, len(faces) // _FACES_TRIED)]:
        with contextlib.suppress(Exception):  # the rules need not cope with a hand of copies
            instead = (
                _Replay(node, seats, (events, face)).run().recorder.events[events : events + 1]
            )
            if [(e.kind, e.player) for e in instead] == (
                [(later.kind, later.player)] if later else []
            ):
                return True
    return False


class _Replay:
    """A step's move, made again. `reads` has the number of events before each look at a secret.

    With `pretend`, a number of events and a face, later looks at those cards see that face.
    """

    def __init__(
        self, node: Node, seats: Collection[int], pretend: tuple[int, int] | None = None
    ) -> None:
        before = cast(Node, node.parent).position
        self._setup, self._move = before.setup, before.read(node.change.text)
        self._pretend = pretend
        self.recorder, self.reads = MoveRecorder(before.setup, node.chance), list[int]()
        real = before.copy_state()
        # It would make the engine read a whole hand, only to keep the seats' memories of copies.
        real.engine_tables.has_copies = False
        counters = _WatchedCounters(before.setup, real, seats, self._note_read)
        self._state = overlay(real, **counters.state_attributes())
        self._state.cards = cards = real.cards[: real.card_count]
        self._kinds = {card.face: card.kind for card in cards}
        # A card that is drawn in this move counts too, so they are taken from where it ends.
        for place in before.setup.places:
            pile = place.pile(node.position.state)
            if place.seat in seats and place.zone.seen_by != "everyone":
                for card in pile.cards[: pile.size]:
                    watch = partial(self._read_card, cards[card], pile.holds)
                    cards[card] = cast(CardState, LazyCard(cards[card], watch))

    def run(self) -> "_Replay":
        attach(self._state, self.recorder)
        count_decision(self._state)
        self._setup.game.program.apply(self._state, from_bytes(Move, self._move.code))
        return self

    def _note_read(self) -> None:
        self.reads.append(len(self.recorder.events))

    def _read_card(self, card: CardState, kinds_held: int) -> None:
        self._note_read()
        if self._pretend and len(self.recorder.events) >= self._pretend[0]:
            face = self._pretend[1]
            if self._kinds.get(face, 0) & kinds_held:
                card.face, card.kind = face, self._kinds[face]


class _WatchedCounters(LazyCounters):
    """Leaves every counter as it is, and calls `on_read` for the secret ones of `seats`."""

    def __init__(
        self, setup: Setup, state: BaseState, seats: Collection[int], on_read: Callable[[], None]
    ) -> None:
        super().__init__(setup, state, source=cast(Any, None))
        self._watched = {c.offset(state, seat) for c, seat in setup.counters if seat in seats}
        self._on_read = on_read

    def decide(self, offset: int) -> None:
        if offset in self._watched:
            self._on_read()


def _only_pass(position: Position) -> tuple[str, int] | None:
    """The one move that has nothing to choose and changes nothing, and its number of events."""
    plain = (code for code in position.codes() if from_bytes(Move, code).card == NONE)
    bare = (move for move in map(position.spell, plain) if move.parts == (MovePart(move),))
    passes = [(str(move), n) for move in bare if (n := _pass_events(position, move)) is not None]
    return passes[0] if len(passes) == 1 else None


def _pass_events(position: Position, move: LegalMove) -> int | None:
    """1 for "Bo passes", 0 for a pass that is not told, and None for a move that does something."""
    recorder = MoveRecorder(position.setup, filming=True)
    position.recorded(move, recorder)
    if not recorder.events:
        return 0
    first, then = recorder.events[0], recorder.frames[0]
    if first.player != position.to_move or then.turns != position.state.turns:
        return 0
    is_unchanged = _holdings(position.setup, then) == _holdings(position.setup, position.state)
    return 1 if is_unchanged and not first.cards else None


def _holdings(setup: Setup, state: BaseState) -> Sequence[object]:
    piles = (place.pile(state) for place in setup.places)
    counters = (key for key in setup.counters if key[0].role != "internal")
    return [*(p.cards[: p.size] for p in piles), *(read_counter(state, *key) for key in counters)]
