"""Phases, endings, measures, triggers and rule functions, as a game declares them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from workbench.engine.backend.compiling import rule
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.offers import new_move
from workbench.engine.ops.results import team_score

S = TypeVar("S", bound=BaseState)


class CardId(int):
    """A card in the data of `Game.write_pending`. It is read back as the same card's new id."""


class SeatId(int):
    """A seat in the data of `Game.write_pending`. It is read back as its player's name."""


@dataclass(frozen=True)
class Measure(Generic[S]):
    """A public fact `NAME.name` that a rule function works out for a seat."""

    name: str
    function: Callable[[S, int], int]


@dataclass(frozen=True)
class Phase:
    """`prompt` says what the player to move does. In a `shared` phase that may be any player.

    In a `sealed` phase all choose at once: the game `seal`s each move, and no other seat sees it.
    A phase that is `in_chain` is a choice or a response within an effect that has yet to finish.
    """

    name: str
    rule: str
    prompt: str
    shared: bool = False
    sealed: bool = field(default=False, kw_only=True)
    in_chain: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "shared", self.shared or self.sealed or self.in_chain)


@dataclass(frozen=True)
class Ending:
    """A way for the game to end. Games that are `stalled` are always reported apart."""

    name: str
    rule: str
    stalled: bool = False


@dataclass(frozen=True)
class Trigger:
    """Something that can be fired at will: `option` of the card `face`, from `zone` in `phase`.

    A `lent` card returns to where it was found, unless its own effect moves it.
    """

    name: str
    face: int
    verb: int
    zone: str
    phase: str
    option: int = 0
    lent: bool = False

    def move(self, seat: int, first: int = NONE, second: int = NONE) -> Move:
        """The move that fires it at `seat`, naming the cards `first` and `second`."""
        move = new_move(self.verb, self.face, first, second)
        move.option, move.seat = self.option, seat
        return move


@rule
def _no_preference(state: BaseState, move: Move) -> int:
    return 0


@dataclass(frozen=True)
class RuleFunctions(Generic[S]):
    """A game's rule functions.

    `deal` sets up a state whose cards lie unshuffled in their home piles. `refusals` gives every
    reason to refuse a move. `apply` makes a legal move, and runs on to the next decision.
    `score_move` scores a legal move from what the mover can see, and `greedy` picks evenly among
    the best. `score_position` says how well a seat is doing, so that the lab can tell who leads.

    The legal moves are those that the game's verbs allow and `refusals` accepts, unless `legal`
    lists them itself. `resample(state, seat)` runs after all that `seat` has not seen was drawn
    anew, and may improve on that draw.
    """

    deal: Callable[[S], None]
    refusals: Callable[[S, Move], int]
    apply: Callable[[S, Move], None]
    score_move: Callable[[S, Move], int] = _no_preference
    score_position: Callable[[S, int], int] = team_score
    legal: Callable[[S, Moves], None] | None = field(default=None, kw_only=True)
    resample: Callable[[S, int], None] | None = field(default=None, kw_only=True)
