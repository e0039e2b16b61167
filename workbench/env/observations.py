"""What a seat can see, as a vector of whole numbers."""

import numpy as np
from numpy.typing import NDArray

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.engine.query.facts import facts_by_name, value_in
from workbench.engine.query.probes import Op

LARGEST = 2**15 - 1  # an unlimited supply reads as this


class Observer:
    """`features` names the entries: the seat, each public fact, and then each zone's cards.

    A zone has a count for each face, one for the cards that the seat has not seen, and for each of
    the game's marks one more for each face.
    """

    def __init__(self, setup: Setup) -> None:
        facts = (facts_by_name(setup)[name] for name in facts_by_name(setup).names)
        self._setup = setup
        self._public = [
            fact
            for fact in facts
            if fact.step.op != Op.MOVE_COUNT
            and (fact.place is None or (fact.type == "card" and fact.place.zone.stack))
        ]
        faces = [card.name for card in setup.cards]
        columns = [*faces, *(f"{f} ({mark})" for mark in setup.game.marks for f in faces), "?"]
        self._width = len(columns)
        self.features = (
            "seat",
            *(fact.name for fact in self._public),
            *(f"{place.name}: {column}" for place in setup.places for column in columns),
        )

    def observe(self, position: Position, seat: int) -> NDArray[np.int16]:
        setup = self._setup
        counts = np.zeros((len(setup.places), self._width), np.int16)
        for place, row in zip(setup.places, counts, strict=True):
            for card in position.cards(place, seat):
                row[-1 if card.face is None else card.face] += 1
                for mark in card.marks:
                    row[
                        (1 + setup.game.marks.index(mark)) * len(setup.cards) + (card.face or 0)
                    ] += 1
        numbers = [seat, *(value_in(position, [fact.step]) for fact in self._public)]
        return np.concatenate(
            [np.clip(numbers, -LARGEST, LARGEST).astype(np.int16), counts.ravel()]
        )
