"""The base class of every game."""

import dataclasses
import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from workbench.engine.model import game
from workbench.engine.model.book import Book
from workbench.engine.model.cards import MANUAL, Card, Deck
from workbench.engine.model.declarations import S, Trigger
from workbench.engine.model.game import GameSetup
from workbench.engine.model.move_text import MovePart
from workbench.engine.model.moves import Move
from workbench.engine.model.refusals import Refusal, Refusals
from workbench.engine.model.zones import Zone
from workbench.errors import WorkbenchError
from workbench.formats.decks import read_deck_file
from workbench.kit import candidates
from workbench.kit.default_book import default_book
from workbench.kit.earlier_names import Program, with_secret_lot
from workbench.kit.verbs import Verb, Verbs
from workbench.names import unknown


class Game(game.Game[S]):
    """A card game. Subclass it, fill in the declarations, and pass an instance to `register`.

    Its cards are the fixed list `faces`, or the spreadsheet `deck_file`, which a designer may
    replace. Its moves are read, written and listed by `verbs`.
    """

    faces: Sequence[Card] = ()
    deck_file: str | os.PathLike[str] | None = None
    verbs: Verbs = Verbs()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if isinstance(vars(cls).get("bars"), Refusals):  # its earlier name
            cls.refusals = vars(cls)["bars"]
        if isinstance(getattr(cls, "program", None), Program) and (lot := getattr(cls, "lot", "")):
            cls.counters = with_secret_lot(cls.counters, lot)

    refusals = Refusals()

    @cached_property
    def deck(self) -> Deck | None:  # type: ignore[override]
        return None if self.deck_file is None else read_deck_file(self.deck_file, self)

    @cached_property
    def play_verbs(self) -> Sequence[int]:  # type: ignore[override]
        """Unless the game lists them, the verbs that take their `{card}` from the mover."""
        return [verb.number for verb in self._own_card_verbs()]

    def _own_card_verbs(self) -> list[Verb]:
        own = {zone.name for zone in self.zones if zone.per_player}
        return [verb for verb in self.verbs if verb.sources.get("card") in own]

    @property
    def reads_text(self) -> bool:
        return type(self).read_card is not Game.read_card

    @cached_property
    def move_lister(self) -> candidates.Lister:
        return self.program.legal or candidates.move_lister(self, self.verbs)

    def refusals_of(self, setup: GameSetup, state: S, move: Move) -> Sequence[Refusal]:
        """The game's own `refusals` is asked only about moves that their verb allows."""
        if self.program.legal:
            return super().refusals_of(setup, state, move)
        if found := list(candidates.verb_refusals(self, setup, state, self.verbs[move.verb], move)):
            return found
        refusals = self.program.refusals(state, move)
        if refusals & self.refusals.if_able:
            refusals &= ~candidates.excused_refusals(self, state)
        return self.refusals.among(refusals)

    def cards(self, switches: Mapping[str, Any], deck: Deck | None) -> Sequence[Card]:
        return self.faces if deck is None else deck.cards

    def read_card(self, card: Card) -> Card:
        kinds = list(dict.fromkeys(kind for zone in self.zones for kind in zone.holds))
        if card.kind not in kinds:
            raise WorkbenchError(unknown("kind", card.kind, kinds))
        return dataclasses.replace(card, simulated=False) if card.logic == MANUAL else card

    def read_move(self, setup: GameSetup, state: S, text: str) -> Sequence[Move]:
        return self.verbs.read(setup, text)

    def spell_move(self, setup: GameSetup, state: S, move: Move) -> Sequence[MovePart]:
        return list(self.verbs[move.verb].spell(setup, move))

    def write_book(self, setup: GameSetup) -> Book:
        """Unless the game writes its own, a book that is made from its `rules` and `zones`."""
        return default_book(self, setup)

    def dealt(self, setup: GameSetup, zone: Zone, phase: str) -> int:
        """A zone that a scenario leaves out gets as many cards as the deal gives it."""
        if zone == setup.home(zone.holds[0]).zone:
            return 0
        state: Any = setup.undealt_state()
        self.program.deal(state)
        return setup.place(zone.name, 0 if zone.per_player else None).pile(state).size

    def attempts(self, setup: GameSetup, state: S, face: int) -> Sequence[str]:
        return [
            " ".join(part.text for part in verb.spell(setup, move))
            for verb in self.verbs
            if "card" in verb.blanks
            for move in candidates.moves_with(self, state, verb, face)
        ]

    def completions(self, setup: GameSetup, state: S, trigger: Trigger) -> Iterator[Move]:
        if self.program.legal:
            return super().completions(setup, state, trigger)
        moves = candidates.moves_with(self, state, self.verbs[trigger.verb], trigger.face)
        return (move for move in moves if move.option == trigger.option)

    def triggers(self, setup: GameSetup) -> Sequence[Trigger]:
        verbs = [verb for verb in self.verbs if verb.trigger]
        return [
            dataclasses.replace(use, name=f"{use.name} {verb.options[use.option]}")
            if verb.options
            else use
            for verb, use in self._uses(setup, verbs)
        ]

    def plays(self, setup: GameSetup) -> Sequence[Trigger]:
        """Each move that takes its `{card}` from a zone of the mover, or else the triggers."""
        return [use for _, use in self._uses(setup, self._own_card_verbs())] or self.triggers(setup)

    def _uses(self, setup: GameSetup, verbs: Sequence[Verb]) -> Iterator[tuple[Verb, Trigger]]:
        """A card's first use bears its name, and one with another first word says that too."""
        zones, first_words = {zone.name: zone for zone in self.zones}, dict[int, str]()
        for verb, (face, card) in itertools.product(verbs, enumerate(setup.cards)):
            zone, word = zones[verb.sources["card"]], verb.form.split()[0]
            if card.kind in zone.holds:
                is_usual = first_words.setdefault(face, word) == word
                name = card.name if is_usual else f"{card.name} ({word})"
                phase = self.phases[verb.phase or 0].name
                for option in range(max(1, len(verb.options))):
                    yield verb, Trigger(name, face, verb.number, zone.name, phase, option)
