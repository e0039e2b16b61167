"""A position: one moment of a game, which never changes. Everything here is interpreted."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, cast

from workbench.engine.cards import Card
from workbench.engine.chance import MAX_SEED
from workbench.engine.events import Event
from workbench.engine.game import Ending, Phase
from workbench.engine.journal import Journal
from workbench.engine.moves import LegalMove, Move, Moves
from workbench.engine.records import blank, from_bytes, to_bytes
from workbench.engine.setup import Place, Setup
from workbench.engine.state import NONE, Common
from workbench.engine.turns import count_decision
from workbench.engine.witness import Chance, attach
from workbench.errors import AmbiguousMove, IllegalMove, Problem, UnreadableMove, WorkbenchError
from workbench.spelling import fold, listing, nearest, number_between, quote

LONGEST_MOVE = 1000


@dataclass(frozen=True)
class Held:
    """A card where it lies. For a seat that has not seen it, `id`, `face` and `card` are None."""

    id: int | None
    face: int | None
    card: Card | None
    seen_by: tuple[int, ...] = ()
    pinned: bool = False
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """Where a change led, and what happened on the way."""

    position: "Position"
    events: tuple[Event, ...]
    chance: tuple[Chance, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class Position:
    """A set-up and a compressed state."""

    setup: Setup
    packed: bytes

    @classmethod
    def of(cls, setup: Setup, state: Common) -> Self:
        return cls(setup, zlib.compress(to_bytes(state), 1))

    @classmethod
    def dealt(cls, setup: Setup, seed: int) -> Self:
        """A fresh deal: the same one that compiled playouts make from `seed`."""
        state = setup.boxed_state()
        state.seed = number_between("seed", seed, 0, MAX_SEED)
        setup.game.program.deal(state)
        state.fired = 0
        return cls.of(setup, state)

    def thaw(self) -> Common:
        """A copy of the state, free to be changed."""
        return cast(Common, from_bytes(self.setup.game.layout, zlib.decompress(self.packed)))

    @property
    def state(self) -> Common:
        """The state, for reading only."""
        return _thawed(self)

    @property
    def to_move(self) -> int | None:
        return None if self.state.to_move == NONE else self.state.to_move

    @property
    def winner(self) -> int | None:
        return None if self.state.winner == NONE else self.state.winner

    @property
    def phase(self) -> Phase:
        return self.setup.game.phases[self.state.phase]

    @property
    def ending(self) -> Ending | None:
        return None if self.state.ending == NONE else self.setup.game.endings[self.state.ending]

    def cards(self, place: Place, seat: int | None = None) -> list[Held]:
        """The cards in `place` as `seat` sees them (None sees all), a stack's top card first."""
        pile = place.pile(self.state)
        held = [self._held(card, seat) for card in pile.cards[: pile.size]]
        if seat is not None and place.seat != seat and pile.private:
            # The order of another player's hand could tell when each card came.
            held.sort(key=lambda card: (card.face is None, card.face))
        return held[::-1] if place.zone.stack else held

    def _held(self, number: int, seat: int | None) -> Held:
        card = self.state.cards[number]
        if seat is not None and not card.seen >> seat & 1:
            return Held(None, None, None)
        seen_by = tuple(other for other in range(self.state.seats) if card.seen >> other & 1)
        marks = tuple(m for bit, m in enumerate(self.setup.game.marks) if card.marks >> bit & 1)
        pinned = card.pinned and seat is None
        return Held(number, card.face, self.setup.cards[card.face], seen_by, pinned, marks)

    def problems(self) -> tuple[Problem, ...]:
        """Every reason why this position cannot occur. While there is one, no move is legal."""
        return _problems(self)

    def codes(self) -> tuple[bytes, ...]:
        """The legal moves as records' bytes, in the order that bots see them."""
        # A designer's rule may have been changed since they were last listed.
        return _codes.__wrapped__(self) if self.setup.has_designers_code else _codes(self)

    def moves(self) -> list[LegalMove]:
        return [self.spell(code) for code in self.codes()]

    def spell(self, code: bytes) -> LegalMove:
        parts = self.setup.game.spell_move(self.setup, self.state, from_bytes(Move, code))
        return LegalMove.of(tuple(parts), code)

    def readings(self, text: str) -> list[Move]:
        """The moves that `text` could mean, legal or not."""
        if len(text) > LONGEST_MOVE:
            raise UnreadableMove(f"A move has at most {LONGEST_MOVE:,} characters.")
        try:
            return list(self.setup.game.read_move(self.setup, self.state, fold(text)))
        except WorkbenchError as error:
            message = f"Cannot read {quote(text)}. {error}{_offering(self._nearest(text))}"
            raise UnreadableMove(message) from None

    def read(self, text: str) -> LegalMove:
        """The legal move that `text` means. Raises one of the three kinds of `MoveError`."""
        readings = self.readings(text)
        legal = [self.spell(to_bytes(move)) for move in readings if not self.reasons(move)]
        if len(legal) > 1:
            raise AmbiguousMove(f"{quote(text)} could mean {listing(map(quote, legal), 'or')}.")
        if legal:
            return legal[0]
        reasons, close = self.reasons(readings[0]), self._nearest(text)
        message = f"{quote(text)} is not legal here. {explain(reasons)}{_offering(close)}"
        cited = dict.fromkeys(rule for rules, _ in reasons for rule in rules)
        raise IllegalMove(message, list(cited), close)

    def reasons(self, move: Move) -> list[tuple[tuple[str, ...], str]]:
        """Each reason why `move` is illegal: its rule ids and a sentence."""
        game = self.setup.game
        if self.ending:
            return [((self.ending.rule,), "The game is over")]
        if problems := self.problems():
            return [((p.rule,) if p.rule else (), p.message.rstrip(".")) for p in problems]
        bars = game.bars.among(game.program.bars(self.state, move))
        player = self.setup.names[self.state.to_move]
        return [(bar.rules, bar.sentence.format(player=player)) for bar in bars]

    def obstacles(self, moves: Iterable[Move]) -> list[tuple[tuple[str, ...], str]]:
        """The reasons against those illegal `moves` that come nearest to being legal."""
        refusals = list(filter(None, map(self.reasons, moves)))
        fewest = min(map(len, refusals), default=0)
        return list(dict.fromkeys(r for each in refusals if len(each) == fewest for r in each))

    def _nearest(self, text: str) -> list[str]:
        return nearest(text, [str(move) for move in self.moves()], count=3, cutoff=0)

    def after(self, move: LegalMove, chance: Iterable[Chance] = ()) -> Outcome:
        """Make a legal move. `chance` replays recorded shuffles and picks where they fit."""
        return self.witnessed(move, Journal(self.setup, chance))

    def witnessed(self, move: LegalMove, journal: Journal) -> Outcome:
        state = self.thaw()
        attach(state, journal)
        count_decision(state)
        self.setup.game.program.apply(state, from_bytes(Move, move.code))
        return Outcome(self.of(self.setup, state), tuple(journal.events), tuple(journal.results))


def explain(reasons: Iterable[tuple[tuple[str, ...], str]]) -> str:
    """Reasons as sentences that cite their rules."""
    return " ".join(
        f"{text} ({', '.join(rules)})." if rules else f"{text}." for rules, text in reasons
    )


def _offering(moves: list[str]) -> str:
    return f" Nearest legal moves: {'; '.join(moves)}." if moves else ""


# Histories are long, so only the positions in use keep their unpacked forms.
@lru_cache(maxsize=64)
def _thawed(position: Position) -> Common:
    return position.thaw()


@lru_cache(maxsize=64)
def _codes(position: Position) -> tuple[bytes, ...]:
    if position.ending or position.problems():
        return ()
    moves = blank(Moves)
    try:
        position.setup.game.program.legal(position.state, moves)
    except OverflowError as error:
        raise WorkbenchError(f"The moves cannot be listed: {error}.") from None
    return tuple(to_bytes(move) for move in moves.items[: moves.count])


@lru_cache(maxsize=64)
def _problems(position: Position) -> tuple[Problem, ...]:
    setup, state = position.setup, position.state
    if state.triggered:
        return ()
    return (*_misplaced(setup, state), *setup.game.problems(setup, state))


def _misplaced(setup: Setup, state: Common) -> Iterator[Problem]:
    for place in setup.places:
        pile, rule = place.pile(state), place.zone.rule
        cards = pile.cards[: pile.size]
        for card in cards:
            if not state.cards[card].kind & pile.holds:
                name, kinds = (
                    setup.cards[state.cards[card].face].name,
                    listing(place.zone.holds, "or"),
                )
                message = f"{name} cannot lie in {place.label}, which holds {kinds} cards."
                yield Problem(message, None, rule, place.path, (card,))
        if place.zone.single and pile.size > 1:
            message = f"There can be only one card in {place.label}."
            yield Problem(message, None, rule, place.path, tuple(cards))
        if spare := pile.size % place.zone.group:
            message = f"Cards lie in sets of {place.zone.group} in {place.label}."
            yield Problem(message, None, rule, place.path, tuple(cards[-spare:]))
    if state.to_move not in (NONE, state.turn) and not setup.game.phases[state.phase].shared:
        phase = setup.game.phases[state.phase]
        message = f"Only the turn player can be to move in the {phase.name} phase."
        yield Problem(message, None, phase.rule, ("to_move",))
