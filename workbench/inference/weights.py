"""The weights that a seat should give to what it has not seen in one position."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

import numpy as np
from numpy.typing import NDArray

from workbench.bots import Bots, Lineup
from workbench.bots.learning.bot import plain_measurer
from workbench.bots.observation import ObservationPlan, observe_with
from workbench.engine.model.records import to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.ops.hidden_cards import Weighting
from workbench.engine.ops.piles import has_seen
from workbench.engine.play.position import Position
from workbench.engine.plugins.fingerprint import fingerprint
from workbench.errors import WorkbenchError
from workbench.history.tree import Node
from workbench.inference.model import BeliefModel, model_of
from workbench.inference.ruling_out import ruled_out
from workbench.inference.slots import Slots
from workbench.inference.swapping import weighting_at
from workbench.text import plural, quote

Infer = bool | Bots  # True to go by the bots that play on, or else the bots to go by

NO_INFERENCE = "No inference is drawn from how the others have played."

_RULED_OUT = -100.0  # a log weight; with a weight of 0, two impossible deals could not be compared


@dataclass(frozen=True, eq=False)
class DealWeights:
    """The logarithm of each slot's weight. They go by name, so they also serve a changed deck."""

    logs: dict[tuple[str, str | int], float]
    method: str  # the sentences on how they were found
    games: int  # that they were learned from
    oddity: str  # what makes the position unlike those of the games, if anything does
    _tables: dict[Setup, NDArray[np.uint8]] = field(default_factory=dict, repr=False)

    @property
    def caption(self) -> str:
        warning = f" Do not rely on the inference here: {self.oddity}." if self.oddity else ""
        return self.method + warning

    @property
    def digest(self) -> str:
        return fingerprint(np.array([*self.logs.values()]))

    def weighting(self, setup: Setup) -> Weighting:
        if setup not in self._tables:
            slots = Slots.of(setup)
            values = np.exp([self.logs.get(name, 0.0) for name in slots.names])
            # A `WeightTable` up to its last slot, since a timeline holds one for every step.
            table = np.frombuffer(bytearray(to_bytes(slots.first) + values.tobytes()), np.uint8)
            self._tables.setdefault(setup, table)
        return weighting_at(self._tables[setup].ctypes.data)


class Inference:
    """Reads positions as if `bots` had played up to them. It learns when it is first asked.

    For a position of `history`, it also goes by the moves that led there.
    """

    def __init__(
        self, bots: Bots, threads: int | None = None, history: Iterable[Node] = ()
    ) -> None:
        self._bots, self._threads = bots, threads
        self._nodes = {node.position: node for node in history}
        self._models: dict[Setup, BeliefModel] = {}
        self._labels: dict[Setup, str] = {}  # of the bots

    def model(self, setup: Setup) -> BeliefModel:
        if setup not in self._models:
            lineup = Lineup(setup, self._bots)
            self._models[setup], self._labels[setup] = model_of(lineup, self._threads), lineup.label
        return self._models[setup]

    def weights(self, position: Position, seat: int) -> DealWeights:
        """They depend only on what the seat sees, and on what it saw earlier."""
        if not is_view_recorded(position, seat):
            name = position.setup.names[seat]
            raise WorkbenchError(
                f"Inference needs everything that {name} can see, and some of that is missing from"
                f" this record. Name {name}'s own cards, or leave out infer."
            )
        setup, model = position.setup, self.model(position.setup)
        observation = _observation(position, seat, model.features.plan)
        logs = model.log_weights(observation[None])[0].tolist()
        method = (
            f"What {setup.names[seat]} has not seen is inferred from the table: a deal comes up"
            " more often the better it explains what is in view. That was learned from"
            f" {plural(model.games, 'game')} with {self._labels[setup]}, and the intervals do not"
            " allow for mistakes in it."
        )
        by_name = dict(zip(Slots.of(setup).names, logs, strict=True))
        if position in self._nodes and (excluded := ruled_out(self._nodes[position], seat)):
            by_name |= {slot: _RULED_OUT for slot in by_name if slot in excluded}
            method += " Cards that a player would have had to play earlier are ruled out."
        oddity = model.ranges.oddity(setup, model.features, observation, position.state.round)
        return DealWeights(by_name, method, model.games, oddity)


def inference_for(
    infer: object,
    setup: Setup,
    bots: Bots,
    threads: int | None = None,
    history: Iterable[Node] = (),
) -> Inference | None:
    """What a user's `infer` asks for, where `bots` play on. A game may have nothing to infer."""
    if not isinstance(infer, bool | np.bool_):
        try:
            Lineup(setup, bots := cast(Bots, infer))
        except WorkbenchError as error:
            raise WorkbenchError(
                f"infer is True, False, or the bots to infer by, not {quote(infer)}. {error}"
            ) from None
    return Inference(bots, threads, history) if infer and Slots.of(setup).names else None


def is_view_recorded(position: Position, seat: int) -> bool:
    """Whether all that `seat` has seen is known, which it need not be in a game on paper."""
    if not position.unknown:
        return True
    state, counters = position.state, position.setup.counters
    cards = (card for card in range(state.card_count) if has_seen(state, seat, card))
    seen = ((counter, holder) for counter, holder in counters if counter.is_seen(holder, seat))
    return all(map(position.is_known, cards)) and all(position.shows(*key, seat) for key in seen)


def _observation(position: Position, seat: int, plan: ObservationPlan) -> NDArray[np.int16]:
    observation = np.zeros(plan.size, np.int16)
    observe_with(position.state, seat, plan, observation.data, plain_measurer(position.setup))
    return observation
