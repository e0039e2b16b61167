"""The witness that writes an interpreted move down."""

from collections.abc import Iterable
from functools import cache
from types import FrameType

from workbench.engine.events import Event, EventKind, Source
from workbench.engine.records import clone
from workbench.engine.setup import Setup
from workbench.engine.state import NONE, Common
from workbench.engine.witness import Chance, Happening, Tape
from workbench.spelling import plural

_source = cache(Source)


class _Amount(int):
    def __format__(self, noun: str) -> str:
        return plural(int(self), noun) if noun else str(int(self))


class Journal(Tape):
    """Collects a move's events and chance. With `filming`, also the state after each event."""

    def __init__(self, setup: Setup, replay: Iterable[Chance] = (), filming: bool = False) -> None:
        super().__init__((card.name for card in setup.cards), replay)
        self.events: list[Event] = []
        self.frames: list[Common] = []
        self._setup = setup
        self._filming = filming

    def add(self, state: Common, event: Event) -> None:
        self.events.append(event)
        if self._filming:
            self.frames.append(clone(state))

    def event(self, state: Common, happening: Happening, caller: FrameType) -> None:
        kind = self._setup.game.events[happening.kind]
        cards = tuple(card for card in (happening.card, happening.second) if card != NONE)
        veiled = tuple(
            (seat, self._sentence(state, kind, happening, seat))
            for seat in range(state.seats)
            if any(not state.cards[card].seen >> seat & 1 for card in cards)
        )
        text = self._sentence(state, kind, happening, None)
        player = None if happening.player == NONE else happening.player
        source = _source(caller.f_code.co_name, caller.f_code.co_filename, caller.f_lineno)
        self.add(
            state, Event(kind.name, kind.rule, text, player, cards, veiled, kind.notable, source)
        )

    def _sentence(
        self, state: Common, kind: EventKind, happening: Happening, reader: int | None
    ) -> str:
        def card_name(card: int) -> str:
            if card == NONE or (reader is not None and not state.cards[card].seen >> reader & 1):
                return kind.unseen
            return self._setup.cards[state.cards[card].face].name

        def player_name(seat: int) -> str:
            return "nobody" if seat == NONE else self._setup.names[seat]

        return kind.sentence.format(
            player=player_name(happening.player),
            other=player_name(happening.other),
            card=card_name(happening.card),
            second=card_name(happening.second),
            amount=_Amount(happening.amount),
            word=kind.words[happening.word] if kind.words else "",
        )
