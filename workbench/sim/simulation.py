"""A way to play games through the play loop, and what comes back from it."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from workbench.bots import Bots, Lineup
from workbench.engine.backend import calls, installing
from workbench.engine.backend.installing import SpeedDescriber
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, clone, dtype_of
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.chance import MAX_SEED, game_seed
from workbench.engine.ops.hidden_cards import DESIGNER, Weighting, list_hidden
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Instruction, as_probes
from workbench.errors import RuleFault, WorkbenchError
from workbench.names import number_between
from workbench.sim.card_uses import CardUse, card_uses, number_uses
from workbench.sim.interventions import Intervention
from workbench.sim.limits import Limit, decision_limit
from workbench.sim.loop import GameSummary, LoopSettings, open_world, play_games
from workbench.sim.provenance import Provenance
from workbench.sim.terms import Term, TermRecord, pack_terms

Numbers = NDArray[np.int64]

MOST_TERMS = 500


class WorldWeights(Protocol):
    """How likely each world is among those that a seat cannot tell apart."""

    @property
    def caption(self) -> str: ...

    @property
    def digest(self) -> str: ...

    def weighting(self, setup: Setup) -> Weighting:
        """The addresses by which worlds of `setup` are dealt. They last as long as this object."""
        ...


@dataclass(frozen=True)
class Origin:
    """Where games begin: at a fresh deal, or at `position` with all that the seat `knowing` has
    not seen there drawn anew, evenly or by `weights`.

    For captions, `mid_move` says that the table stood within the move that led to the position,
    and `moved` names the zones whose size other switches or cards have changed.
    """

    setup: Setup
    position: Position | None = None
    knowing: int | None = None
    mid_move: bool = False
    moved: tuple[str, ...] = ()
    weights: WorldWeights | None = None


@dataclass(frozen=True)
class WorkerBuffers:
    """One thread's records. Each game is played in `state`, which is first reset to `start`."""

    start: BaseState
    state: BaseState
    moves: Moves

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(blank(setup.game.layout), blank(setup.game.layout), blank(Moves))


@dataclass(frozen=True)
class PlayedGames:
    """Arrays with an entry for each game. `played["turns"]` is that field of `GameSummary`."""

    seeds: Numbers
    summaries: NDArray[np.void]
    values: dict[Term, Numbers]
    uses: Numbers  # by `card_uses`: everyone's if detailed, else the subject's once it has the card
    chances: Numbers  # by `card_uses`, if asked for: the seats that COULD make it, and that DID
    events: Numbers  # by kind of event, if detailed
    script: NDArray[np.void]  # the moves of a replayed game

    def __getitem__(self, name: str) -> Numbers:
        return self.summaries[name]

    def won(self, seat: int | Numbers) -> Numbers:
        """1 for each game that `seat` won, alone or with others, and else 0."""
        return self["outcome"] >> seat & 1


@dataclass(eq=False)
class Simulation:
    """Games from `origin`, and what to read from each. Only `dataclasses.replace` may change it."""

    origin: Origin
    lineup: Lineup
    seed: int = 0
    _: dataclasses.KW_ONLY
    terms: tuple[Term, ...] = ()
    until: tuple[Instruction, ...] = ()  # a game stops as soon as this condition holds
    limit: Limit | None = None
    first_moves: tuple[bytes, ...] = ()  # the seeds are played with each of these codes in turn
    paired: bool = False  # bots draw their luck as they would from earlier positions of the game
    detailed: bool = False  # follow the lead, and count events and the use of cards
    notes_chances: bool = False  # fill `PlayedGames.chances`
    intervention: Intervention = field(default_factory=Intervention)
    provenance: Provenance | None = None

    @classmethod
    def replayable(cls, origin: Origin, bots: Bots, seed: object) -> Self:
        """One whose `replay` notices that a designer's rules or bots have changed since."""
        lineup, checked = Lineup(origin.setup, bots), number_between("seed", seed, 0, MAX_SEED)
        return cls(origin, lineup, checked, provenance=Provenance(lineup))

    def __post_init__(self) -> None:
        if len(set(self.terms)) > MOST_TERMS:
            raise WorkbenchError(f"At most {MOST_TERMS} facts can be read from each game.")
        self._start: BaseState | None = None

    def __getstate__(self) -> dict[str, Any]:
        # The start holds addresses, which mean nothing in another process.
        fields = {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}
        return fields | {"_start": None}

    @property
    def setup(self) -> Setup:
        return self.origin.setup

    @property
    def calls_python(self) -> bool:
        """Whether a bot or, as far as is known yet, a rule runs as plain Python."""
        return self.lineup.calls_python or installing.calls_python(self.setup)

    @property
    def is_quick(self) -> bool:
        """Whether its games are so short that they are best played many at a time."""
        simple = all(bot.is_quick for bot in self.lineup.bots)
        return simple and not self.calls_python

    def reading(self, terms: Iterable[Term], detailed: bool = False) -> Self:
        """The same games, with other things read from them."""
        return dataclasses.replace(self, terms=tuple(terms), detailed=detailed)

    def with_lineup(self, lineup: Lineup) -> Self:
        """The same deals with other bots."""
        provenance = self.provenance and Provenance(lineup)
        return dataclasses.replace(self, lineup=lineup, provenance=provenance)

    def with_intervention(self, intervention: Intervention) -> Self:
        """The same games with an intervention, and nothing more read from them."""
        return dataclasses.replace(self, terms=(), detailed=False, intervention=intervention)

    def seeds(self, games: range) -> Numbers:
        """The seeds of the games with these numbers."""
        return np.arange(games.start, games.stop, games.step, dtype=np.int64) + game_seed(
            self.seed, 0
        )

    def install(
        self, *, cross_check: bool = True, describe_speed: SpeedDescriber | None = None
    ) -> BaseState:
        """The state from which games start. The first call puts rules and bots into it, as
        `Lineup.install` does, and may compile.
        """
        if self._start is None:
            position, _ = self._sampled
            start = position.copy_state() if position else self.setup.undealt_state()
            self.lineup.install(start, cross_check=cross_check, describe_speed=describe_speed)
            self._start = start
        return self._start

    def play(self, buffers: WorkerBuffers, seeds: Numbers) -> PlayedGames:
        """Play on this thread. Raises `GameFailed` if a rule or a bot raises an error."""
        played = self._play(buffers, seeds)
        if self.provenance:
            games = zip(seeds, played["trace"], strict=True)
            self.provenance.record(((self.intervention, int(s)), int(t)) for s, t in games)
        return played

    def replay(self, seed: int) -> PlayedGames:
        """The game of `seed` again, with its script. It is refused if it could be another game."""
        assert self.provenance, "only a replayable simulation can be replayed"
        game, seeds = (self.intervention, seed), np.array([seed], np.int64)
        self.provenance.check_before(game)
        buffers = WorkerBuffers.of(self.setup)
        try:
            played = self._play(buffers, seeds, int(self._play(buffers, seeds)["moves"][0]))
        except GameFailed as failed:
            raise failed.diagnose() from None
        self.provenance.check_after(game, int(played["trace"][0]))
        return played

    def opening(self, seed: int) -> Position:
        """The position from which the game of `seed` is played."""
        position, _ = self._sampled
        if position is None:
            return Position.dealt(self.setup, seed)
        state, settings = position.copy_state(), clone(self._settings)
        list_hidden(state, settings.knowing, settings.hidden)
        settings.hidden.weighting = settings.weighting
        self.lineup.sample_world(state, settings.hidden, seed)
        open_world(state, settings)
        return Position.of(self.setup, state)

    def position_after(self, seed: int, moves: int) -> Position:
        """The game of `seed` after that many moves, and after an intervention that is due then."""
        limit = decision_limit(self.install().decisions + moves)
        shorter, buffers = dataclasses.replace(self, limit=limit), WorkerBuffers.of(self.setup)
        shorter._play(buffers, np.array([seed], np.int64))
        wipe(buffers.state.code)
        return Position.of(self.setup, buffers.state)

    def _play(self, buffers: WorkerBuffers, seeds: Numbers, script_length: int = 0) -> PlayedGames:
        first_moves = _records(Move, b"".join(code * len(seeds) for code in self.first_moves))
        if self.first_moves:
            seeds = np.tile(seeds, len(self.first_moves))
        kinds = len(self.setup.game.events) if self.detailed else 0
        widths = len(self._terms), len(self._uses), kinds
        values, uses, events = (np.zeros((len(seeds), width), np.int64) for width in widths)
        chances = np.zeros((len(seeds), len(self._uses) * self.notes_chances, 2), np.int64)
        summaries = np.zeros(len(seeds), dtype_of(GameSummary))
        script = np.zeros(script_length, dtype_of(Move))
        calls.copy_state(buffers.start, self.install())
        # Settings and terms hold scratch space, so each thread needs its own copy.
        settings, terms = clone(self._settings), _records(TermRecord, self._packed_terms)
        inputs = settings, terms, self._use_numbers, seeds, first_moves
        outputs = summaries, values, uses, chances, events, script
        try:
            play_games(buffers.start, buffers.state, buffers.moves, *inputs, *outputs)
        except RuleFault:
            seed, caught = buffers.state.seed, self.lineup.caught(buffers.state)
            handed_at = int(summaries["handed_at"][np.argmax(seeds == seed)])
            raise GameFailed(self, seed, handed_at, caught) from None
        read = dict(zip(self._terms, values.T, strict=True))
        return PlayedGames(seeds, summaries, read, uses, chances, events, script)

    @cached_property
    def _sampled(self) -> tuple[Position | None, int]:
        """The position in which worlds are sampled, and the viewer whose knowledge they keep."""
        position = self.origin.position
        return position.sampled_as(self.origin.knowing) if position else (None, DESIGNER)

    @cached_property
    def _settings(self) -> LoopSettings:
        position, knowing, settings = self.origin.position, self.origin.knowing, blank(LoopSettings)
        settings.deals = position is None
        settings.knowing = self._sampled[1]
        if self.origin.weights:
            settings.weighting = self.origin.weights.weighting(self.setup)
        if position and self.paired:
            for seat in range(len(self.setup.names)):
                # How often another seat was asked to decide can betray its hand.
                settings.decided[seat] = position.state.decided[seat] * (knowing in (None, seat))
        settings.detailed, settings.until = self.detailed, as_probes(self.until)
        settings.running_terms = sum(term.is_running for term in self._terms)
        settings.limit = self.limit or decision_limit()
        settings.intervention = self.intervention.record(self.setup)
        return settings

    @cached_property
    def _terms(self) -> list[Term]:
        """Each term once, the running ones first."""
        return sorted(dict.fromkeys(self.terms), key=lambda term: not term.is_running)

    @cached_property
    def _packed_terms(self) -> bytes:
        return pack_terms(self._terms)

    @cached_property
    def _uses(self) -> tuple[CardUse, ...]:
        names_a_use = self.intervention.face != NONE or self.intervention.topic != NONE
        return card_uses(self.setup) if self.detailed or self.notes_chances or names_a_use else ()

    @cached_property
    def _use_numbers(self) -> Numbers:
        return number_uses(self._uses)


class GameFailed(Exception):
    """A rule or a bot raised an error in the play loop, which cannot say what it was."""

    def __init__(
        self, simulation: Simulation, seed: int, handed_at: int, caught: RuleFault | None
    ) -> None:
        super().__init__(simulation, seed, handed_at, caught)
        self.simulation, self.seed, self.handed_at, self.caught = self.args

    def diagnose(self) -> RuleFault:
        """The real error, found by playing the game again in Python."""
        simulation: Simulation = self.simulation
        caught: RuleFault | None = self.caught
        if caught:
            return caught
        if self.handed_at == NONE:
            opening = simulation.opening(self.seed)
            first_moves = [opening.spell(code) for code in simulation.first_moves]
            return simulation.lineup.diagnose(opening, first_moves)
        fault = simulation.lineup.diagnose(simulation.position_after(self.seed, self.handed_at))
        card = simulation.setup.cards[simulation.intervention.face].name
        fault.args = (f"The rules failed after {card} was moved to weigh it. {fault}",)
        return fault


def _records(layout: type, data: bytes) -> NDArray[np.void]:
    """A writable copy of `data`. NumPy would copy an array of records field by field."""
    return np.frombuffer(bytearray(data), dtype_of(layout))
