"""Weighing a card that players acquire by the game's own rules, as in an auction.

Such a card cannot be handed over, since its price and its points are settled as it is acquired. So
the deal is played with one copy in its pile and without it, and the game itself picks the player.
"""

import dataclasses
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.query.facts import Instruction
from workbench.engine.query.probes import Op
from workbench.sim.interventions import CardAction, Intervention
from workbench.sim.simulation import Numbers, PlayedGames, Simulation, WorkerBuffers
from workbench.sim.terms import Mode, Term


def owned_zones(setup: Setup, face: int) -> list[str]:
    """The zones in which a player can own a card."""
    kind = setup.cards[face].kind
    return [zone.name for zone in setup.game.zones if zone.per_player and kind in zone.holds]


@dataclass(eq=False, kw_only=True)
class OwnerSimulation(Simulation):
    """Games with the copy or without it. `twin` plays the same deals the other way.

    A game's subject is the player who ends with one more copy where it was left in. If there is
    none, or if that is not the intervention's seat, the card counts as not handed over.
    """

    twin: Simulation

    @classmethod
    def of(cls, simulation: Simulation, intervention: Intervention) -> Self:
        setup, face = simulation.setup, intervention.face
        places = (
            setup.place(zone, seat)
            for seat in range(len(setup.names))
            for zone in owned_zones(setup, face)
        )
        terms = [Term(Mode.AT_END, (Instruction(Op.COPIES, p.number, face),)) for p in places]
        own = simulation.with_intervention(intervention).reading(terms)
        is_kept = intervention.action == CardAction.GIVE
        opposite = replace(intervention, action=CardAction.WITHHOLD if is_kept else CardAction.GIVE)
        fields = {each.name: getattr(own, each.name) for each in dataclasses.fields(own)}
        return cls(**fields, twin=replace(own, intervention=opposite))

    def play(self, buffers: WorkerBuffers, seeds: Numbers) -> PlayedGames:
        played = super().play(buffers, seeds)
        gained = self._copies(played) - self._copies(self.twin.play(buffers, seeds))
        if self.intervention.action == CardAction.WITHHOLD:
            gained = -gained
        owners, seat = gained.argmax(axis=0), self.intervention.seat
        counts = (gained.max(axis=0) > 0) & ((owners == seat) | (seat == NONE))
        played["subject"][:], played["handed_at"][~counts] = owners, NONE
        return played

    def _copies(self, played: PlayedGames) -> Any:
        """How many copies each seat ends each game with."""
        by_seat = np.split(np.array([played.values[t] for t in self.terms]), len(self.setup.names))
        return np.sum(by_seat, axis=1)
