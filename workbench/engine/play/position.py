"""A position: one moment of a game, which never changes. Everything here is interpreted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from workbench.engine.model.cards import Card
from workbench.engine.model.counters import CardCounter, Counter
from workbench.engine.model.declarations import Ending, Phase
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, from_bytes, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.model.zones import Place
from workbench.engine.ops.chance import MAX_SEED
from workbench.engine.ops.events import Event, clear_fired
from workbench.engine.ops.hidden_cards import DESIGNER
from workbench.engine.ops.manual import is_manual
from workbench.engine.ops.observer import Chance, attach
from workbench.engine.ops.results import result_of, seats_in, winners_of
from workbench.engine.ops.turns import count_decision
from workbench.engine.play.packing import pack, unpack
from workbench.engine.play.problems import problems_of
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.play.unknowns import NAMED, RECORD, OpenQuestion, Unknowns, hide_for_sampling
from workbench.errors import (
    AmbiguousMove,
    AnswerNeeded,
    IllegalMove,
    Problem,
    UnreadableMove,
    WorkbenchError,
)
from workbench.names import nearest, number_between
from workbench.text import fold, listing, plural, quote

LONGEST_MOVE = 1000

Reason = tuple[tuple[str, ...], str]  # against a move: the ids of its rules, and a sentence


@dataclass(frozen=True)
class CardView:
    """A card where it lies. For a seat that has not seen it, `id`, `face` and `card` are None.

    A card that a record on paper has not named has only its `id`.
    """

    id: int | None
    face: int | None
    card: Card | None
    seen_by: tuple[int, ...] = ()
    pinned: bool = False
    marks: tuple[str, ...] = ()
    counters: tuple[tuple[CardCounter, int], ...] = ()  # those that are not 0


@dataclass(frozen=True)
class Transition:
    """Where a change led, and what happened on the way."""

    position: "Position"
    events: tuple[Event, ...]
    chance: tuple[Chance, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class Position:
    """A set-up and a compressed state.

    Only a game that is recorded from paper has `unknown`. The `paper` package makes its moves.
    """

    setup: Setup
    packed: bytes
    unknown: Unknowns | None = None

    @classmethod
    def of(cls, setup: Setup, state: BaseState, unknown: Unknowns | None = None) -> Self:
        return cls(setup, pack(setup, state), unknown)

    @classmethod
    def dealt(cls, setup: Setup, seed: int) -> Self:
        """A fresh deal: the same one that compiled playouts make from `seed`."""
        state = setup.undealt_state()
        state.seed = number_between("seed", seed, 0, MAX_SEED)
        setup.game.program.deal(state)
        require_declared(setup, state)
        clear_fired(state)
        return cls.of(setup, state)

    def copy_state(self) -> BaseState:
        """A copy of the state, free to be changed."""
        return unpack(self.setup, self.packed)

    @property
    def state(self) -> BaseState:
        """The state, for reading only."""
        return _unpacked(self)

    @property
    def question(self) -> OpenQuestion | None:
        """What the real table must tell before a game on paper goes on."""
        return self.unknown.question if self.unknown else None

    def require_known(self, what: str) -> None:
        """Refuse `what`, which would take the stand-ins of a game on paper for its real cards."""
        if self.unknown:
            raise WorkbenchError(
                f"{what} needs every card to be known, but this game was recorded from paper,"
                " and some of its cards are unknown."
            )

    def require_answered(self) -> None:
        if self.question:
            raise AnswerNeeded("Answer this question first.", self.question)

    def is_known(self, card: int) -> bool:
        """Whether the card with this id has its real face, and not a stand-in."""
        return not self.unknown or bool(self.state.cards[card].seen & NAMED)

    def shows(self, counter: Counter, holder: int | None, viewer: int | None) -> bool:
        """Whether `viewer`, or with None the designer, knows `holder`'s value."""
        if self.unknown and counter.offset(self.state, holder) in self.unknown.counters:
            return False
        return counter.is_seen(holder, viewer)

    def sampled_as(self, knowing: int | None) -> tuple["Position", int]:
        """The position and the viewer with which `list_hidden` finds all that `knowing` lacks."""
        if not self.unknown:
            return self, DESIGNER if knowing is None else knowing
        self.require_answered()
        state = self.copy_state()
        secret = (key for key in self.setup.counters if not self.shows(*key, knowing))
        hide_for_sampling(state, knowing, {counter.offset(state, seat) for counter, seat in secret})
        return Position.of(self.setup, state), RECORD

    @property
    def to_move(self) -> int | None:
        return None if self.state.to_move == NONE else self.state.to_move

    @property
    def winner(self) -> int | None:
        return None if self.state.winner == NONE else self.state.winner

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. In a stalled game they were only ahead."""
        return seats_in(winners_of(self.state))

    @property
    def results(self) -> tuple[int, ...] | None:
        """For each seat of a finished game, its team's score, or without scores 1 for a win."""
        seats = range(self.state.seats)
        return tuple(result_of(self.state, seat) for seat in seats) if self.ending else None

    def sealed(self, viewer: int | None = None) -> dict[int, LegalMove | None]:
        """The seats that have sealed a move, each with that move if `viewer` may know it."""
        moves, unknown = self.state.sealed_moves, self.unknown.sealed if self.unknown else ()
        return {
            seat: self.spell(to_bytes(moves[seat]))
            if viewer in (None, seat) and seat not in unknown
            else None
            for seat in seats_in(self.state.sealed_seats)
        }

    @property
    def phase(self) -> Phase:
        return self.setup.game.phases[self.state.phase]

    @property
    def ending(self) -> Ending | None:
        return None if self.state.ending == NONE else self.setup.game.endings[self.state.ending]

    def cards(self, place: Place, seat: int | None = None) -> list[CardView]:
        """The cards in `place` as `seat` sees them (None sees all), a stack's top card first."""
        pile = place.pile(self.state)
        held = [self._held(card, seat) for card in pile.cards[: pile.size]]
        if seat is not None and place.seat != seat and pile.private:
            # The order of another player's hand could tell when each card came.
            held.sort(key=lambda card: (card.face is None, card.face))
        return held[::-1] if place.zone.stack else held

    def card_names(self, place: Place, seat: int | None = None) -> list[str | None]:
        """The name of each of `cards`, or None for one that is not seen."""
        if seat is not None or self.unknown:
            return [held.card.name if held.card else None for held in self.cards(place, seat)]
        state, printed = self.state, self.setup.cards
        pile, cards = place.pile(state), state.cards
        ids = pile.cards[: pile.size]
        return [printed[cards[card].face].name for card in (ids[::-1] if place.zone.stack else ids)]

    def _held(self, number: int, seat: int | None) -> CardView:
        card = self.state.cards[number]
        if seat is not None and not card.seen >> seat & 1:
            return CardView(None, None, None)
        if not self.is_known(number):
            return CardView(number if seat is None else None, None, None)
        seen_by = seats_in(card.seen & (1 << len(self.setup.names)) - 1)
        marks = tuple(m for bit, m in enumerate(self.setup.game.marks) if card.marks >> bit & 1)
        pinned = card.pinned and seat is None
        printed, counters = self.setup.cards[card.face], self.counters_on(number)
        return CardView(number, card.face, printed, seen_by, pinned, marks, counters)

    def counters_on(self, card: int) -> tuple[tuple[CardCounter, int], ...]:
        """Each counter that is not 0 on the card with this id, with its value."""
        return tuple((c, n) for c in self.setup.card_counters if (n := c.get(self.state, card)))

    def notes(self) -> tuple[str, ...]:
        """The game's sentences about what is pending. A move in progress has none."""
        if self.ending or self.state.is_snapshot or self.question:
            return ()
        return tuple(self.setup.game.notes(self.setup, self.state))

    def problems(self) -> tuple[Problem, ...]:
        """Every reason why this position cannot occur. While there is one, no move is legal."""
        return _problems(self)

    def codes(self) -> tuple[bytes, ...]:
        """The legal moves as records' bytes, in the order in which the rules list them."""
        if self.unknown and not self.unknown.has_certain_moves:
            self.require_known("Listing the legal moves")
        # A designer's rule may have been changed since they were last listed.
        return _codes.__wrapped__(self) if self.setup.has_designers_code else _codes(self)

    def bot_codes(self) -> tuple[bytes, ...]:
        """The moves that a bot chooses among: those of `codes` that `remove_manual` leaves."""
        codes = self.codes()
        if not self.setup.manual_faces:
            return codes
        return tuple(c for c in codes if not is_manual(self.state, from_bytes(Move, c))) or codes

    def moves(self) -> list[LegalMove]:
        return [self.spell(code) for code in self.codes()]

    def spell(self, code: bytes) -> LegalMove:
        return spelled(self.setup, self.state, code)

    def readings(self, text: str) -> list[Move]:
        """The moves that `text` could mean, legal or not."""
        self.require_known("Trying a move")
        check_move_length(text)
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
            raise ambiguity(text, legal)
        if legal:
            return legal[0]
        close = self._nearest(text)
        raise illegality(text, self.reasons(readings[0]), _offering(close), close)

    def reasons(self, move: Move) -> list[Reason]:
        """Each reason why `move` is illegal."""
        return self.reasons_against_all() or reasons_against(self.setup, self.state, move)

    def reasons_against_all(self) -> list[Reason]:
        """Why no move at all is legal, if none is."""
        if self.ending:
            return [((self.ending.rule,), "The game is over")]
        return [((p.rule,) if p.rule else (), p.message.rstrip(".")) for p in self.problems()]

    def obstacles(self, moves: Iterable[Move]) -> list[Reason]:
        """The reasons against those illegal `moves` that come nearest to being legal."""
        refusals = list(filter(None, map(self.reasons, moves)))
        fewest = min(map(len, refusals), default=0)
        return list(dict.fromkeys(r for each in refusals if len(each) == fewest for r in each))

    def _nearest(self, text: str) -> list[str]:
        return nearest(text, [str(move) for move in self.moves()], count=3, cutoff=0)

    def after(self, move: LegalMove, chance: Iterable[Chance] = ()) -> Transition:
        """Make a legal move. `chance` replays recorded shuffles and picks where they fit."""
        return self.recorded(move, MoveRecorder(self.setup, chance))

    def recorded(self, move: LegalMove, recorder: MoveRecorder) -> Transition:
        self.require_known("Trying a move")
        state = self.copy_state()
        attach(state, recorder)
        count_decision(state)
        self.setup.game.program.apply(state, from_bytes(Move, move.code))
        require_declared(self.setup, state)
        recorder.note_manual(state, from_bytes(Move, move.code), self.state.to_move)
        return Transition(
            self.of(self.setup, state), tuple(recorder.events), tuple(recorder.results)
        )


def check_move_length(text: str) -> None:
    if len(text) > LONGEST_MOVE:
        raise UnreadableMove(
            f"This is too long for a move, which has at most {LONGEST_MOVE:,} characters."
        )


def spelled(setup: Setup, state: BaseState, code: bytes) -> LegalMove:
    parts = setup.game.spell_move(setup, state, from_bytes(Move, code))
    return LegalMove.of(tuple(parts), code, setup.game.phases[state.phase].sealed)


def reasons_against(setup: Setup, state: BaseState, move: Move) -> list[Reason]:
    """The game's own reasons to refuse `move`, in a state that can occur and is not over."""
    player = setup.names[state.to_move]
    other = setup.names[move.seat] if 0 <= move.seat < state.seats else "nobody"
    refusals = setup.game.refusals_of(setup, state, move)
    return [(each.rules, each.sentence.format(player=player, other=other)) for each in refusals]


def cited_by(reasons: Iterable[Reason]) -> tuple[str, ...]:
    """The ids of their rules, each once."""
    return tuple(dict.fromkeys(rule for rules, _ in reasons for rule in rules))


def ambiguity(text: str, meanings: Iterable[str]) -> AmbiguousMove:
    return AmbiguousMove(f"{quote(text)} could mean {listing(map(quote, meanings), 'or')}.")


def illegality(
    text: str, reasons: Sequence[Reason], advice: str = "", close: Sequence[str] = ()
) -> IllegalMove:
    message = f"{quote(text)} is not legal here. {explain(reasons)}{advice}"
    return IllegalMove(message, cited_by(reasons), close)


def explain(reasons: Iterable[Reason]) -> str:
    """Reasons as sentences that cite their rules."""
    return " ".join(
        f"{text} ({', '.join(rules)})." if rules else f"{text}." for rules, text in reasons
    )


def require_declared(setup: Setup, state: BaseState) -> None:
    """Refuse a phase, ending or seat that the rules set, but that the game does not have."""
    for field, least, count, what in (
        ("phase", 0, len(setup.game.phases), "phase"),
        ("ending", NONE, len(setup.game.endings), "ending"),
        ("to_move", NONE, state.seats, "seat"),
    ):
        if not least <= (value := getattr(state, field)) < count:
            known = f"the game has {plural(count, what)}, numbered from 0"
            raise WorkbenchError(f"The rules set `{field}` to {value}, but {known}.")


def _offering(moves: list[str]) -> str:
    return f" Nearest legal moves: {'; '.join(moves)}." if moves else ""


# Histories are long, so only the positions in use keep their unpacked forms.
@lru_cache(maxsize=64)
def _unpacked(position: Position) -> BaseState:
    return position.copy_state()


@lru_cache(maxsize=64)
def _codes(position: Position) -> tuple[bytes, ...]:
    if position.ending or position.problems():
        return ()
    moves = blank(Moves)
    try:
        position.setup.game.move_lister(position.state, moves)
    except OverflowError as error:
        raise WorkbenchError(f"The moves cannot be listed: {error}.") from None
    return tuple(to_bytes(move) for move in moves.items[: moves.count])


@lru_cache(maxsize=64)
def _problems(position: Position) -> tuple[Problem, ...]:
    setup, state = position.setup, position.state
    if state.triggered or position.question:
        return ()
    return tuple(problems_of(setup, state))
