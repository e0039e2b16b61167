"""The observer that writes an interpreted move down."""

import dataclasses
from collections.abc import Iterable
from functools import cache
from types import FrameType

from workbench.engine.model.cards import MANUAL
from workbench.engine.model.moves import Move
from workbench.engine.model.records import clone
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.events import Event, EventKind, Source
from workbench.engine.ops.manual import is_manual
from workbench.engine.ops.observer import Chance, ChanceRecorder, Emitted
from workbench.errors import WorkbenchError
from workbench.text import plural

_source = cache(Source)


class _Amount(int):
    def __format__(self, noun: str) -> str:
        return plural(int(self), noun) if noun else str(int(self))


class MoveRecorder(ChanceRecorder):
    """Collects a move's events and chance. With `filming`, also the state after each event."""

    def __init__(self, setup: Setup, replay: Iterable[Chance] = (), filming: bool = False) -> None:
        super().__init__((card.name for card in setup.cards), replay)
        self.events: list[Event] = []
        self.frames: list[BaseState] = []
        self._setup = setup
        self._filming = filming

    def add(self, state: BaseState, event: Event) -> None:
        self.events.append(event)
        if self._filming:
            self.frames.append(clone(state))

    def event(self, state: BaseState, emitted: Emitted, caller: FrameType) -> None:
        kind = self._setup.game.events[emitted.kind]
        for seat in (emitted.player, emitted.other):
            if not NONE <= seat < state.seats:
                raise WorkbenchError(
                    f"The event {kind.name} got {seat} for a seat, and there is no such seat."
                    " Check the order in emit: a player, a card, the other player, a second card."
                )
        cards = tuple(card for card in (emitted.card, emitted.second) if card != NONE)
        redacted = tuple(
            (seat, self._sentence(state, kind, emitted, seat))
            for seat in range(state.seats)
            if (kind.others and seat != emitted.player)
            or any(not state.cards[card].seen >> seat & 1 for card in cards)
        )
        text = self._sentence(state, kind, emitted, None)
        player = None if emitted.player == NONE else emitted.player
        source = _source(caller.f_code.co_name, caller.f_code.co_filename, caller.f_lineno)
        is_named = emitted.face != NONE and "{face}" in (kind.others or kind.sentence)
        face = emitted.face if is_named else None
        details = player, cards, redacted, kind.notable, source, face, state.event_depth
        self.add(state, Event(kind.name, kind.rule, text, *details))

    def note_manual(self, state: BaseState, move: Move, mover: int) -> None:
        """After a move that played a manual card, say that its effect is left to the designer."""
        if not is_manual(state, move):
            return
        text = f"{self._setup.cards[move.card].name} is not simulated. Make its effect by editing."
        of_rules = (event for event in self.events if event.source)
        naming = [e for e in of_rules if move.card in (state.cards[c].face for c in e.cards)]
        if not self.events or (naming and not any(event.redacted for event in naming)):
            self.add(state, Event(MANUAL, "", text, mover, reminder=text))
            return
        # The card was not shown, and one more event would tell the others that it is manual.
        last = self.events[-1]
        told = {seat: last.told_to(seat) for seat in range(state.seats)}
        told[mover] += f" {text}"
        self.events[-1] = dataclasses.replace(
            last, text=f"{last.text} {text}", redacted=tuple(told.items()), reminder=text
        )

    def _has_seen(self, state: BaseState, card: int, reader: int | None) -> bool:
        return reader is None or bool(state.cards[card].seen >> reader & 1)

    def _sentence(
        self, state: BaseState, kind: EventKind, emitted: Emitted, reader: int | None
    ) -> str:
        def card_name(card: int) -> str:
            if card == NONE or not self._has_seen(state, card, reader):
                return kind.unseen
            return self._setup.cards[state.cards[card].face].name

        def player_name(seat: int) -> str:
            return "nobody" if seat == NONE else self._setup.names[seat]

        is_outsider = kind.others and reader not in (None, emitted.player)
        return (kind.others if is_outsider else kind.sentence).format(
            player=player_name(emitted.player),
            other=player_name(emitted.other),
            card=card_name(emitted.card),
            second=card_name(emitted.second),
            face=kind.unseen if emitted.face == NONE else self._setup.cards[emitted.face].name,
            amount=_Amount(emitted.amount),
            word=kind.words[emitted.word] if kind.words else "",
        )
