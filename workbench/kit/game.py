"""The base class for a game that is written outside the package."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from workbench.engine import game
from workbench.engine.cards import Card, Deck
from workbench.engine.moves import Move, Part
from workbench.engine.position import Position
from workbench.engine.setup import Setup
from workbench.engine.state import Common
from workbench.kit.verbs import Verbs

S = TypeVar("S", bound=Common)


class Game(game.Game[S]):
    """A game whose cards are the list `faces`, and whose move text comes from `verbs`."""

    faces: Sequence[Card]
    verbs: Verbs

    def cards(self, switches: Mapping[str, Any], deck: Deck | None) -> Sequence[Card]:
        return self.faces

    def read_move(self, setup: Setup, state: S, text: str) -> Sequence[Move]:
        return self.verbs.read(setup, text)

    def spell_move(self, setup: Setup, state: S, move: Move) -> Sequence[Part]:
        return list(self.verbs[move.verb].spell(setup, move))

    def dealt(self, setup: Setup, zone: game.Zone, phase: str) -> int:
        """A zone that a scenario leaves out gets as many cards as the deal gives it."""
        if zone == setup.home(zone.holds[0]).zone:
            return 0
        place = setup.place(zone.name, 0 if zone.per_player else None)
        return place.pile(Position.dealt(setup, 0).state).size

    def attempts(self, setup: Setup, state: S, face: int) -> Sequence[str]:
        forms = (verb.form.replace("{card}", setup.cards[face].name) for verb in self.verbs)
        named = (form for form, verb in zip(forms, self.verbs, strict=True) if form != verb.form)
        return [form for form in named if "{" not in form]
