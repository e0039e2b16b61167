"""What a game declares. Everything outside `games/` is driven by this, and by nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol

from workbench.engine.model.book import Book
from workbench.engine.model.cards import Card, Column, Deck
from workbench.engine.model.counters import ELIMINATED, SCORE, CardCounter, Counter
from workbench.engine.model.declarations import Ending, Measure, Phase, RuleFunctions, S, Trigger
from workbench.engine.model.move_text import MovePart
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.refusals import Refusal, Refusals
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.model.switches import Rule, Switch
from workbench.engine.model.zones import Place, Zone
from workbench.engine.ops.events import EventKinds
from workbench.errors import Problem, WorkbenchError
from workbench.names import Names

ALL_THAT_FIT = -1  # see `Game.dealt`


class GameSetup(Protocol):
    """What a game's methods are told about the table that they serve."""

    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def switches(self) -> Mapping[str, Any]: ...
    @property
    def deck(self) -> Deck | None: ...
    @property
    def cards(self) -> tuple[Card, ...]: ...
    @property
    def seat_of(self) -> Names[int]: ...
    @property
    def face_of(self) -> Names[int]: ...
    def place(self, zone: str, seat: int | None = None) -> Place: ...
    def home(self, kind: str) -> Place: ...
    def undealt_state(self) -> BaseState: ...


class Game(ABC, Generic[S]):
    """A card game. Subclass it, fill in the declarations, and pass an instance to `register`."""

    name: str
    title: str
    credit: str = ""
    layout: type[S]
    program: RuleFunctions[S]
    seats: range
    rules: Sequence[Rule]
    zones: Sequence[Zone]
    phases: Sequence[Phase]  # the first one is the default
    endings: Sequence[Ending]
    events: EventKinds
    refusals: Refusals
    switches: Sequence[Switch] = ()
    counters: Sequence[Counter] = ()
    measures: Sequence[Measure[S]] = ()
    marks: Sequence[str] = ()  # the names of the bits of `CardState.marks`
    card_counters: Sequence[CardCounter] = ()
    # Rule functions that look at hidden cards one at a time, as for any Reaction in a hand.
    single_card_tests: Sequence[Callable[..., Any]] = ()
    play_verbs: Sequence[int] = ()  # the verbs that play `Move.card`, which bots spare manual cards
    verdicts: Sequence[int] = ()  # the events that say how a winner was decided
    charted: Sequence[str] = ()  # the facts that a timeline shows; `*.name` is for each player
    scored: bool = False  # each player has a score, which `add_score` changes
    shares_wins: bool = False  # a game without scores may call `share_win`
    eliminates: bool = False  # players can be put out of the game by `eliminate`
    columns: Sequence[Column] = ()  # the values that each card has
    deck: Deck | None = None  # the default, if a designer may replace it
    other_decks: Sequence[Path] = ()  # files that come with it; plain.csv is named "GAME:plain"

    @property
    def functions(self) -> tuple[Callable[..., Any], ...]:
        """Every rule function that playouts call."""
        declared = filter(None, vars(self.program).values())
        return (*declared, *(measure.function for measure in self.measures))

    @property
    @abstractmethod
    def reads_text(self) -> bool:
        """Whether a card's text says what it does, so that a deck file must have that column."""

    @property
    def all_counters(self) -> tuple[Counter, ...]:
        """The game's own counters, and those that the engine keeps for it."""
        return (*self.counters, *[SCORE] * self.scored, *[ELIMINATED] * self.eliminates)

    @property
    @abstractmethod
    def move_lister(self) -> Callable[[S, Moves], None]:
        """The rule function that offers each distinct legal move."""

    def refusals_of(self, setup: GameSetup, state: S, move: Move) -> Sequence[Refusal]:
        """Every reason to refuse `move`."""
        return self.refusals.among(self.program.refusals(state, move))

    def team_of(self, setup: GameSetup, seat: int) -> int:
        """Any number that partners have in common. They add up their scores, and win together."""
        return seat

    @abstractmethod
    def cards(self, switches: Mapping[str, Any], deck: Deck | None) -> Sequence[Card]:
        """Every face, in the order by which the rules number them. A count may be 0."""

    @abstractmethod
    def read_move(self, setup: GameSetup, state: S, text: str) -> Sequence[Move]:
        """Each move that `text` could mean, legal or not, the likeliest first.

        `text` is already folded. Raise `WorkbenchError` if it is no move at all.
        """

    @abstractmethod
    def spell_move(self, setup: GameSetup, state: S, move: Move) -> Sequence[MovePart]:
        """The text of a legal move, one part for each choice in it."""

    @abstractmethod
    def write_book(self, setup: GameSetup) -> Book:
        """The rules in a player's words, as they stand under the switches and cards of `setup`."""

    def defaults(self, chosen: Mapping[str, Any]) -> Mapping[str, Any]:
        """The defaults that depend on the `chosen` switches."""
        return {}

    def unused_rules(self, setup: GameSetup) -> Collection[str]:
        """The ids of optional rules that play no part in `setup`.

        Results leave out their endings and events, and files their switches if at the default.
        The set-up has none of their optional zones and card counters.
        """
        return ()

    def setup_problems(self, setup: GameSetup) -> Iterable[Problem]:
        """Why these players, switches and cards cannot be dealt."""
        return ()

    def configure(self, setup: GameSetup, state: S) -> None:
        """Write anything else that the rules need into an empty state."""

    def dealt(self, setup: GameSetup, zone: Zone, phase: str) -> int:
        """How many cards a zone gets when a scenario leaves it out: a number, or ALL_THAT_FIT."""
        return 0

    def group_fits(self, setup: GameSetup, named: Sequence[int], random: Sequence[int]) -> bool:
        """Whether the `random` faces may be dealt to fill a group that holds the `named` ones."""
        return True

    def write_pending(self, setup: GameSetup, state: S) -> Any:
        """Public state that no zone or counter holds, as lists, mappings and scalars, or None.

        A card is given as a `CardId`, and a player as a `SeatId`.
        """
        return None

    def read_pending(self, setup: GameSetup, state: S, data: Any) -> None:
        """Put back what `write_pending` gave, once the cards lie in their places.

        Each scalar is now text, None or a `CardId`. A person may have typed it, so check it all,
        and raise `WorkbenchError`.
        """
        raise WorkbenchError(
            f"{self.title} has no effects that wait to be resolved, so it takes no pending."
        )

    def notes(self, setup: GameSetup, state: S) -> Sequence[str]:
        """Public sentences about what is pending. Within a chain, the first says what is asked."""
        return ()

    def refresh(self, setup: GameSetup, state: S) -> None:
        """Work out the derived parts of a position that was typed or edited."""

    def amend(self, setup: GameSetup, before: S, state: S) -> None:
        """Drop what `state` remembers of earlier play, where an edit of `before` made it untrue."""

    def problems(self, setup: GameSetup, state: S) -> Iterable[Problem]:
        """Why this position cannot occur, beyond a card in a zone that does not hold its kind."""
        return ()

    def settle(self, setup: GameSetup, state: S) -> None:
        """Run a valid position that was typed or edited on to its next decision."""

    def triggers(self, setup: GameSetup) -> Sequence[Trigger]:
        return ()

    def plays(self, setup: GameSetup) -> Sequence[Trigger]:
        """The uses of cards that the lab counts, with a row for each."""
        return self.triggers(setup)

    def completions(self, setup: GameSetup, state: S, trigger: Trigger) -> Iterator[Move]:
        """Whole moves for `trigger`, legal or not. Their refusals say why it cannot be used."""
        return map(trigger.move, range(NONE, state.seats))

    def attempts(self, setup: GameSetup, state: S, face: int) -> Sequence[str]:
        """Move text for what a player might mean to do with a card, to explain why they cannot."""
        return ()

    def read_card(self, card: Card) -> Card:
        """Check a row of a deck file, and fill in how it is drawn. Raise `WorkbenchError`."""
        raise WorkbenchError(f"{self.title} has a fixed deck.")

    def complete_logic(self, card: Card, typed: str) -> list[str]:
        """Ways to go on with the logic that was `typed` for `card`, each with that start."""
        return []

    def deck_notice(self, deck: Deck | None) -> str:
        """What must be said wherever this deck is shown."""
        return ""

    def __repr__(self) -> str:
        return f"<game {self.name}>"
