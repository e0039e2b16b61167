"""Events: every change that a rule makes, as a sentence that cites the rule."""

import sys
from dataclasses import dataclass

from workbench.engine.backend.compiling import interpreted_only, rule
from workbench.engine.model.state import EVENT_WORDS, EVENTS_A_WORD, MAX_EVENTS, NONE, BaseState
from workbench.engine.ops.observer import Emitted, observer_of


@dataclass(frozen=True)
class EventKind:
    """One kind of change.

    The sentence may use `{player}`, `{other}`, `{card}`, `{second}`, `{amount}`, `{amount:noun}`
    for a plural, and `{word}` for an entry of `words`. A card that the reader has not seen reads
    as `unseen`, but `{face}`, a card that is only spoken of, is never hidden. A `notable` event is
    marked on a timeline. An event about a secret has a second sentence, which all but its `player`
    read: `others`.
    """

    name: str
    rule: str
    sentence: str
    words: tuple[str, ...] = ()
    unseen: str = "a card"
    notable: bool = False
    others: str = ""


class EventKinds(list[EventKind]):
    """A game's kinds of event."""

    def add(
        self,
        name: str,
        rule: str,
        sentence: str,
        *,
        words: tuple[str, ...] = (),
        unseen: str = "a card",
        notable: bool = False,
        others: str = "",
    ) -> int:
        """Declare a kind of event, and return the number that `emit` takes."""
        if len(self) == MAX_EVENTS:
            raise OverflowError(f"a game may declare {MAX_EVENTS} kinds of event")
        self.append(EventKind(name, rule, sentence, words, unseen, notable, others))
        return len(self) - 1


@dataclass(frozen=True)
class Source:
    """The line of a rule function that made an event."""

    function: str
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. `redacted` holds the sentence for each seat that saw less.

    Its cause is the last event of a smaller `depth`, which may belong to an earlier move.
    """

    kind: str
    rule: str
    text: str
    player: int | None = None
    cards: tuple[int, ...] = ()
    redacted: tuple[tuple[int, str], ...] = ()
    notable: bool = False
    source: Source | None = None
    face: int | None = None  # one that is named to all
    depth: int = 0
    reminder: str = ""  # the part of `text` that asks the designer to make an effect by editing

    def told_to(self, seat: int | None) -> str:
        """The sentence as `seat` may read it. None is the designer, who sees everything."""
        return next((text for reader, text in self.redacted if reader == seat), self.text)

    @property
    def indented(self) -> str:
        """As a line of a log, set in under its cause."""
        return f"{'  ' * self.depth}{self}"

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text


@rule
def clear_fired(state: BaseState) -> None:
    """Forget the last move's events."""
    for word in range(EVENT_WORDS):
        state.fired[word] = 0


@rule
def any_fired(state: BaseState) -> bool:
    for word in range(EVENT_WORDS):
        if state.fired[word]:
            return True
    return False


@interpreted_only
def _report(state: BaseState, details: tuple[int, ...]) -> None:
    if observer := observer_of(state):
        observer.event(state, Emitted(*details), sys._getframe(2))


@rule
def emit(
    state: BaseState,
    kind: int,
    player: int = NONE,
    card: int = NONE,
    other: int = NONE,
    second: int = NONE,
    amount: int = 0,
    word: int = 0,
    face: int = NONE,
) -> None:
    """Report a change that has just been made. `player` and `other` are seats; `card` and
    `second` are card ids, and `face` is a face, as in a guess. Compiled code only counts it.
    """
    state.fired[kind // EVENTS_A_WORD] |= 1 << kind % EVENTS_A_WORD
    state.tally[kind] += 1
    if card != NONE:
        state.cards[card].touched = state.decisions
    if second != NONE:
        state.cards[second].touched = state.decisions
    _report(state, (kind, player, card, other, second, amount, word, face))
