"""The observer that writes an interpreted move down."""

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
        details = player, cards, redacted, kind.notable, source, state.event_depth
        self.add(state, Event(kind.name, kind.rule, text, *details))

    def note_manual(self, state: BaseState, move: Move, mover: int) -> None:
        """After a move that played a manual card, say that its effect is left to the designer."""
        if not is_manual(state, move):
            return
        text = f"{self._setup.cards[move.card].name} is not simulated. Make its effect by editing."
        named = (card for event in self.events if not event.redacted for card in event.cards)
        is_public = any(state.cards[card].face == move.card for card in named)
        others = () if is_public else (seat for seat in range(state.seats) if seat != mover)
        redacted = tuple((seat, f"{self._setup.names[mover]} has moved.") for seat in others)
        self.add(state, Event(MANUAL, "", text, mover, redacted=redacted))

    def _sentence(
        self, state: BaseState, kind: EventKind, emitted: Emitted, reader: int | None
    ) -> str:
        def card_name(card: int) -> str:
            if card == NONE or (reader is not None and not state.cards[card].seen >> reader & 1):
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
            amount=_Amount(emitted.amount),
            word=kind.words[emitted.word] if kind.words else "",
        )
