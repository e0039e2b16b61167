"""What is asked about the future of a position, and how the answer is to be found."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

from workbench.bots import Lineup, LookaheadBot
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.setup import Setup
from workbench.engine.ops.chance import MAX_SEED
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Instruction
from workbench.errors import InvalidInput, WorkbenchError
from workbench.inference.weights import DealWeights, Inference
from workbench.names import number_between
from workbench.odds.horizons import Horizon
from workbench.odds.tally import Seats
from workbench.sim.limits import Limit
from workbench.sim.simulation import Origin
from workbench.tasks.executor import thread_count
from workbench.text import quote

MAX_PLAYOUTS = 1_000_000_000
FINEST_PRECISION = 0.0001


@dataclass(frozen=True)
class OddsQuery:
    """Play on from `position` to the horizon, and note the outcome and the value of `steps`.

    With `stop_when_true`, play stops as soon as that value is not 0, and it is noted as 1.
    `first_move` is made before the bots take over. With `paired`, bots draw their random bits as
    they would from earlier positions of the game, so that the odds of successive steps are paired.
    With an `inference`, what a seat has not seen is dealt by its weights.
    """

    position: Position
    knowing: int | None
    lineup: Lineup
    steps: tuple[Instruction, ...] = ()
    stop_when_true: bool = False
    horizon: Horizon = field(default_factory=Horizon)
    first_move: LegalMove | None = None
    paired: bool = False
    inference: Inference | None = None

    def __post_init__(self) -> None:
        self.position.require_answered()
        if not self.position.ending and (problems := self.position.problems()):
            raise InvalidInput(problems, "This position breaks the rules, so it has no odds")
        if self.inference:
            check_inferring_seat(self.position, self.knowing)

    @property
    def setup(self) -> Setup:
        return self.position.setup

    @property
    def knower(self) -> str:
        """`knowing` as a user writes it."""
        return "designer" if self.knowing is None else self.setup.names[self.knowing]

    @property
    def infers(self) -> bool:
        return self.inference is not None and self.knowing is not None

    @cached_property
    def weights(self) -> DealWeights | None:
        """The first to ask may have to wait for them to be learned."""
        if self.inference is None or self.knowing is None:
            return None
        return self.inference.weights(self.position, self.knowing)

    @property
    def origin(self) -> Origin:
        return Origin(self.setup, self.position, self.knowing, weights=self.weights)

    @property
    def scorers(self) -> tuple[Seats, ...]:
        """Each seat and each team whose final score is noted. Only odds of winning note any."""
        if self.steps or not self.setup.game.scored:
            return ()
        seats = ((seat,) for seat in range(len(self.setup.names)))
        return tuple(dict.fromkeys((*seats, *self.setup.teams)))

    def write_limit(self, limit: Limit) -> None:
        """Fill in `limit` from the horizon."""
        mover = self.position.to_move
        drawer = self.position.state.turn if mover is None else mover
        seat = drawer if self.knowing is None else self.knowing
        self.horizon.write(limit, self.position, seat, self.steps)


def check_inferring_seat(position: Position, knowing: int | None) -> None:
    """On paper the designer does not see every card either, and has no view to infer from."""
    if knowing is None and position.unknown:
        raise WorkbenchError(
            "With infer=True the odds rest on what one player has seen. Say which, as in"
            f" knowing={quote(position.setup.names[0])}."
        )


def weights_of(queries: Iterable[OddsQuery]) -> list[DealWeights]:
    return [query.weights for query in queries if query.weights]


@dataclass(frozen=True)
class OddsOptions:
    """Make one with `checked`. `exact` is None to count if that is quick, else to sample."""

    playouts: int
    precision: float | None = None
    seed: int = 0
    threads: int | None = None
    exact: bool | None = None
    cancelled: Callable[[], bool] | None = None

    @classmethod
    def checked(
        cls,
        lineup: Lineup,
        *,
        usual: int = 10_000,
        playouts: object = None,
        precision: object = None,
        seed: object = 0,
        threads: int | None = None,
        exact: object = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> "OddsOptions":
        """Check what a user asked for. Without `playouts`, slower bots get fewer than `usual`."""
        if playouts is not None and precision is not None:
            raise WorkbenchError("Give playouts or precision, not both.")
        if not (exact is None or isinstance(exact, bool)):
            raise WorkbenchError(f"exact must be True, False or None, not {quote(exact)}.")
        if playouts is not None:
            exact = bool(exact)  # to name a sample size is to ask for a sample
        else:
            searching = any(isinstance(bot, LookaheadBot) for bot in lineup.bots)
            playouts = usual // (100 if searching else 10 if lineup.calls_python else 1)
        return cls(
            number_between("playouts", playouts, 1, MAX_PLAYOUTS),
            None if precision is None else _checked_precision(precision),
            number_between("seed", seed, 0, MAX_SEED),
            thread_count(threads),
            exact,
            cancelled,
        )


def _checked_precision(precision: object) -> float:
    value = float(precision) if isinstance(precision, Real) else math.nan
    if not FINEST_PRECISION <= value <= 0.5:
        raise WorkbenchError(
            f"precision must be a number from {FINEST_PRECISION} to 0.5, not {quote(precision)}."
            " For one percentage point either way, give 0.01."
        )
    return value
