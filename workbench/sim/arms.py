"""An arm of an experiment: one way to play a batch of games, and what to note of each."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.bots import Bots, Lineup
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, clone, dtype_of, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_EVENTS, NONE, BaseState
from workbench.engine.ops.chance import MAX_SEED, game_seed
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.hidden_cards import DESIGNER, determinize, list_hidden
from workbench.engine.ops.outcomes import stalled_mask
from workbench.engine.play.position import Position
from workbench.engine.query.facts import as_probes
from workbench.errors import RuleFault, WorkbenchError
from workbench.lab.metrics.terms import Term
from workbench.names import number_between
from workbench.sim import loop
from workbench.sim.interventions import Intervention
from workbench.sim.loop import Gauge, Plan, Row
from workbench.sim.origins import Origin
from workbench.sim.provenance import Provenance
from workbench.sim.runner import WorkerBuffers
from workbench.sim.uses import uses_of

Numbers = NDArray[np.int64]

MOST_TERMS = 500


class Broken(Exception):
    """A compiled game failed. It holds no `RuleFault` until someone has asked for the cause."""

    def __init__(self, arm: "Arm", seed: int, caught: RuleFault | None) -> None:
        super().__init__(arm, seed, caught)
        self.arm, self.seed, self.caught = arm, seed, caught

    def diagnosed(self) -> RuleFault:
        return self.caught or self.arm.lineup.diagnose(self.arm.opening(self.seed))


@dataclass(frozen=True)
class Played:
    """What was noted of some games. `played["turns"]` is a field of `Row`, for each of them."""

    seeds: Numbers
    rows: NDArray[np.void]
    values: dict[Term, Numbers]
    uses: Numbers
    script: NDArray[np.void]

    def __getitem__(self, name: str) -> Numbers:
        return self.rows[name]


@dataclass(frozen=True, eq=False)
class Arm:
    """`watching` also follows the lead, and counts choices, events and the use of cards."""

    origin: Origin
    lineup: Lineup
    seed: int
    provenance: Provenance
    terms: tuple[Term, ...] = ()
    watching: bool = False
    intervention: Intervention = field(default_factory=Intervention)

    @classmethod
    def of(cls, origin: Origin, bots: Bots, seed: object) -> "Arm":
        lineup = Lineup(origin.setup, bots)
        return cls(origin, lineup, number_between("seed", seed, 0, MAX_SEED), Provenance(lineup))

    def __post_init__(self) -> None:
        if len(set(self.terms)) > MOST_TERMS:
            raise WorkbenchError(f"At most {MOST_TERMS} facts can be read from each game.")

    def __reduce__(self) -> tuple[Any, ...]:
        # What is cached holds addresses, which mean nothing in another process.
        return Arm, tuple(getattr(self, each.name) for each in dataclasses.fields(self))

    @property
    def setup(self) -> Setup:
        return self.origin.setup

    def reading(self, terms: Iterable[Term], watching: bool = False) -> "Arm":
        return dataclasses.replace(self, terms=tuple(terms), watching=watching)

    def meddled(self, intervention: Intervention) -> "Arm":
        """The same games with an intervention, and nothing more read from them."""
        return dataclasses.replace(self, terms=(), watching=False, intervention=intervention)

    def seeds(self, games: range) -> Numbers:
        return np.arange(games.start, games.stop, dtype=np.int64) + game_seed(self.seed, 0)

    def new_desk(self) -> WorkerBuffers:
        return WorkerBuffers(self._start, clone(self._start), blank(Moves))

    def opening(self, seed: int) -> Position:
        """The position from which the game of `seed` is played."""
        if self.origin.position is None:
            return Position.dealt(self.setup, seed)
        state, plan = self._surveyed()
        determinize(state, plan.unseen, seed)
        return Position.of(self.setup, state)

    def play(self, buffers: WorkerBuffers, seeds: Numbers) -> Played:
        played = self._play(buffers, seeds)
        games = zip(seeds, played["trace"], strict=True)
        self.provenance.record(((self.intervention, int(seed)), int(t)) for seed, t in games)
        return played

    def replay(self, seed: int) -> Played:
        """The game of `seed` again, with its script. It is refused if it could be another game."""
        game, seeds = (self.intervention, seed), np.array([seed], np.int64)
        self.provenance.check_before(game)
        buffers = self.new_desk()
        try:
            played = self._play(buffers, seeds, script=int(self._play(buffers, seeds)["moves"][0]))
        except Broken as broken:
            raise broken.diagnosed() from None
        self.provenance.check_after(game, int(played["trace"][0]))
        return played

    def _play(self, buffers: WorkerBuffers, seeds: Numbers, script: int = 0) -> Played:
        """Play the games of `seeds`, and keep the first `script` moves of the last."""
        rows, moves = np.zeros(len(seeds), dtype_of(Row)), np.zeros(script, dtype_of(Move))
        values = np.zeros((len(seeds), len(self._terms)), np.int64)
        uses = np.zeros((len(seeds), len(uses_of(self.setup))), np.int64)
        records = self._start, buffers.state, buffers.moves, clone(self._plan), self._gauges.copy()
        try:
            loop.play(*records, self._use_numbers, seeds, rows, values, uses, moves)
        except RuleFault:
            raise Broken(self, buffers.state.seed, self.lineup.caught(buffers.state)) from None
        return Played(seeds, rows, dict(zip(self._terms, values.T, strict=True)), uses, moves)

    def _surveyed(self) -> tuple[BaseState, Plan]:
        origin, plan = self.origin, blank(Plan)
        if origin.position is None:
            return self.setup.undealt_state(), plan
        state = origin.position.copy_state()
        list_hidden(state, DESIGNER if origin.knowing is None else origin.knowing, plan.unseen)
        clear_fired(state)
        state.tally[:] = [0] * MAX_EVENTS
        return state, plan

    @cached_property
    def _start(self) -> BaseState:
        state = self._surveyed()[0]
        self.lineup.install(state)
        return state

    @cached_property
    def _plan(self) -> Plan:
        plan = self._surveyed()[1]
        plan.dealing, plan.watching = self.origin.position is None, self.watching
        plan.stalled = stalled_mask(self.setup.game)
        plan.running = sum(term.is_running for term in self._terms)
        plan.meddling = self.intervention.record(self.setup)
        return plan

    @cached_property
    def _terms(self) -> list[Term]:
        return sorted(dict.fromkeys(self.terms), key=lambda term: not term.is_running)

    @cached_property
    def _gauges(self) -> NDArray[np.void]:
        gauges = [blank(Gauge) for _ in self._terms]
        for gauge, term in zip(gauges, self._terms, strict=True):
            gauge.mode, gauge.probes = term.mode, as_probes(term.steps)
        return np.frombuffer(b"".join(map(to_bytes, gauges)), dtype_of(Gauge))

    @cached_property
    def _use_numbers(self) -> Numbers:
        keys = [use.move for use in uses_of(self.setup)]
        numbers = np.full(np.max([(0, 0, 0), *keys], axis=0) + 1, NONE, np.int64)
        for number, key in enumerate(keys):
            numbers[key] = number
        return numbers
