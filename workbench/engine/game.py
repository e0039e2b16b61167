"""What a game declares. Everything outside `games/` is driven by this, and by nothing else."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from workbench.engine.cards import Card, Deck
from workbench.engine.events import EventKinds
from workbench.engine.moves import Bars, Move, Moves, Part, new_move
from workbench.engine.state import NONE, Common
from workbench.engine.switches import Rule, Switch
from workbench.errors import Problem, WorkbenchError
from workbench.spelling import number_between, numbered

if TYPE_CHECKING:
    from workbench.engine.setup import Setup

S = TypeVar("S", bound=Common)

ALL_THAT_FIT = -1  # see `Game.dealt`


@dataclass(frozen=True)
class Zone:
    """A place for cards: the `Pile` field `name` of the state, or of each of `state.players`.

    A `stack` is ordered, and is written top first. A `single` zone holds at most one card, and is
    written without brackets. Cards lie in sets of `group`. Cards placed nowhere go to the first
    shared zone that holds their kind.
    """

    name: str
    holds: tuple[str, ...]
    rule: str
    per_player: bool = False
    seen_by: Literal["everyone", "owner", "nobody"] = "everyone"
    stack: bool = False
    single: bool = False
    group: int = 1


@dataclass(frozen=True)
class Counter:
    """A number that is part of the position: the `int` field `field`, or its entry `index`.

    A file writes it as `name`, inside the mapping `within` if there is one. Its fact is
    `NAME.name` for a player, else `within.name`. With `default` None it may be absent (NONE).
    A `derived` counter is set by `Game.refresh`, and not saved. `role` says how it is shown: as
    tokens of the colour `name`, as a detail beside a name, or not at all (and then it is no fact).
    With `words`, people read and write it as the word of that index.
    """

    name: str
    field: str
    per_player: bool = False
    index: int | None = None
    within: str = ""
    default: int | None = 0
    high: int = 9999
    derived: bool = False
    role: Literal["tokens", "detail", "internal"] = "internal"
    words: tuple[str, ...] = ()

    def parse(self, label: str, value: object) -> int:
        """`value` as people write it. `label` names the counter in an error."""
        if self.words:
            return numbered(f"value of {label}", self.words)[value]
        return number_between(label, value, self.low, self.high)

    @property
    def low(self) -> int:
        return 0

    def read(self, label: str, value: object) -> int | None:
        """`value` as a file has it. None is an absent one."""
        return None if value is None and self.default is None else self.parse(label, value)

    def written(self, value: int | None) -> int | str | None:
        return self.words[value] if self.words and value is not None else value


@dataclass(frozen=True)
class Measure(Generic[S]):
    """A public fact `NAME.name` that a rule function works out for a seat."""

    name: str
    function: Callable[[S, int], int]


@dataclass(frozen=True)
class Phase:
    """`prompt` says what the player to move does. In a `shared` phase that may be any player."""

    name: str
    rule: str
    prompt: str
    shared: bool = False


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


@dataclass(frozen=True)
class Program(Generic[S]):
    """A game's rule functions.

    `deal` sets up a state whose cards lie unshuffled in their home piles. `legal` offers each
    distinct legal move, and `bars` gives every reason to refuse one; both use the same checks.
    `apply` makes a legal move, and runs on to the next decision. `prefer` scores a legal move from
    what the mover can see: `greedy` picks evenly among the best. `standing` says how well a seat is
    doing, so that the lab can tell who leads.
    """

    deal: Callable[[S], None]
    legal: Callable[[S, Moves], None]
    bars: Callable[[S, Move], int]
    apply: Callable[[S, Move], None]
    prefer: Callable[[S, Move], int]
    standing: Callable[[S, int], int]


class Game(ABC, Generic[S]):
    """A card game. Subclass it, fill in the declarations, and pass an instance to `register`."""

    name: str
    title: str
    credit: str = ""
    layout: type[S]
    program: Program[S]
    seats: range
    rules: Sequence[Rule]
    zones: Sequence[Zone]
    phases: Sequence[Phase]  # the first one is the default
    endings: Sequence[Ending]
    events: EventKinds
    bars: Bars
    switches: Sequence[Switch] = ()
    counters: Sequence[Counter] = ()
    measures: Sequence[Measure[S]] = ()
    marks: Sequence[str] = ()  # the names of the bits of `CardState.marks`
    verdicts: Sequence[int] = ()  # the events that say how a winner was decided
    charted: Sequence[str] = ()  # the facts that a timeline shows; `*.name` is for each player
    lot: str = ""  # a player's field with their place, from 0, in an order that no seat knows
    deck: Deck | None = None  # the default, if a designer may replace it

    @property
    def functions(self) -> tuple[Callable[..., Any], ...]:
        """Every rule function that playouts call."""
        return (*vars(self.program).values(), *(measure.function for measure in self.measures))

    @abstractmethod
    def cards(self, switches: Mapping[str, Any], deck: Deck | None) -> Sequence[Card]:
        """Every face, in the order by which the rules number them. A count may be 0."""

    @abstractmethod
    def read_move(self, setup: Setup, state: S, text: str) -> Sequence[Move]:
        """Each move that `text` could mean, legal or not, the likeliest first.

        `text` is already folded. Raise `WorkbenchError` if it is no move at all.
        """

    @abstractmethod
    def spell_move(self, setup: Setup, state: S, move: Move) -> Sequence[Part]:
        """The text of a legal move, one part for each choice in it."""

    def defaults(self, chosen: Mapping[str, Any]) -> Mapping[str, Any]:
        """The defaults that depend on the `chosen` switches."""
        return {}

    def setup_problems(self, setup: Setup) -> Iterable[Problem]:
        """Why these players, switches and cards cannot be dealt."""
        return ()

    def configure(self, setup: Setup, state: S) -> None:
        """Write anything else that the rules need into an empty state."""

    def dealt(self, setup: Setup, zone: Zone, phase: str) -> int:
        """How many cards a zone gets when a scenario leaves it out: a number, or ALL_THAT_FIT."""
        return 0

    def group_fits(self, setup: Setup, named: Sequence[int], random: Sequence[int]) -> bool:
        """Whether the `random` faces may be dealt to fill a group that holds the `named` ones."""
        return True

    def refresh(self, setup: Setup, state: S) -> None:
        """Work out the derived parts of a position that was typed or edited."""

    def amend(self, setup: Setup, before: S, state: S) -> None:
        """Drop what `state` remembers of earlier play, where an edit of `before` made it untrue."""

    def problems(self, setup: Setup, state: S) -> Iterable[Problem]:
        """Why this position cannot occur, beyond a card in a zone that does not hold its kind."""
        return ()

    def settle(self, setup: Setup, state: S) -> None:
        """Run a valid position that was typed or edited on to its next decision."""

    def triggers(self, setup: Setup) -> Sequence[Trigger]:
        return ()

    def completions(self, setup: Setup, state: S, trigger: Trigger) -> Iterator[Move]:
        """Whole moves for `trigger`, legal or not. Their refusals say why it cannot be used."""
        return map(trigger.move, range(NONE, state.seats))

    def attempts(self, setup: Setup, state: S, face: int) -> Sequence[str]:
        """Move text for what a player might mean to do with a card, to explain why they cannot."""
        return ()

    def read_card(self, card: Card) -> Card:
        """Check a row of a deck file, and fill in how it is drawn. Raise `WorkbenchError`."""
        raise WorkbenchError(f"{self.title} has a fixed deck.")

    def deck_notice(self, deck: Deck | None) -> str:
        """What must be said wherever this deck is shown."""
        return ""

    def __repr__(self) -> str:
        return f"<game {self.name}>"
