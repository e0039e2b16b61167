"""Moves as rules see them (records) and as people do (text in parts), and reasons to bar one."""

from dataclasses import dataclass
from typing import Annotated, Self

from workbench.engine.compiling import rule
from workbench.engine.primitives import wipe
from workbench.engine.records import Record, Small, blank
from workbench.engine.state import NONE

MAX_MOVES = 16_384
MAX_BARS = 63
ALLOWED = 0  # no reason bars the move


class Move(Record):
    """One decision. Cards are named by face, so copies make one move. Unused fields are 0,
    except that `card`, `first` and `second` are NONE.
    """

    verb: Small
    card: Small  # the card that is played, used or discarded
    option: Small  # which of its abilities, from 0
    seat: Small
    first: Small  # further cards that the move names
    second: Small
    giving: Annotated[list[Small], 4]
    taking: Annotated[list[Small], 4]
    cards: Annotated[list[Small], 6]


class Moves(Record):
    """The legal moves of a position. `draft` and `best` are scratch space."""

    count: int
    draft: Move
    items: Annotated[list[Move], MAX_MOVES]
    best: Annotated[list[Small], MAX_MOVES]


@rule
def reset(move: Move, verb: int, card: int, first: int, second: int) -> None:
    wipe(move)
    move.verb, move.card, move.first, move.second = verb, card, first, second


@rule
def _next_slot(moves: Moves) -> Move:
    if moves.count == MAX_MOVES:
        raise OverflowError("a position has more than 16,384 legal moves")
    moves.count += 1
    return moves.items[moves.count - 1]


@rule
def offer(moves: Moves, verb: int, card: int = NONE, first: int = NONE, second: int = NONE) -> Move:
    """Add a legal move, and return it so that further fields can be set."""
    move = _next_slot(moves)
    reset(move, verb, card, first, second)
    return move


@rule
def offer_draft(moves: Moves) -> None:
    """Add a copy of `moves.draft` as a legal move."""
    _next_slot(moves)
    moves.items[moves.count - 1] = moves.draft


def new_move(verb: int, card: int = NONE, first: int = NONE, second: int = NONE) -> Move:
    """A move outside any list, for a game's reader of move text."""
    move = blank(Move)
    reset(move, verb, card, first, second)
    return move


@dataclass(frozen=True)
class Bar:
    """A reason to refuse a move. The sentence may use `{player}`, who is to move."""

    rules: tuple[str, ...]
    sentence: str


class Bars(list[Bar]):
    """A game's reasons to refuse a move. Checks return a set of them as a bit mask."""

    def add(self, rules: str, sentence: str) -> int:
        """Declare a reason that cites `rules` (ids with spaces between), and return its bit."""
        if len(self) == MAX_BARS:
            raise OverflowError(f"a game may declare {MAX_BARS} reasons to refuse a move")
        self.append(Bar(tuple(rules.split()), sentence))
        return 1 << (len(self) - 1)

    def among(self, mask: int) -> list[Bar]:
        return [bar for index, bar in enumerate(self) if mask >> index & 1]


@rule
def unless(allowed: bool, bar: int) -> int:
    """`bar`, unless the move is `allowed`."""
    return ALLOWED if allowed else bar


@dataclass(frozen=True)
class Part:
    """One choice within a move's text. The bench builds a move a part at a time.

    `prompt` asks for this choice. `face`, `seat` and `zone` say what to click to make it.
    `veiled` is what other seats read instead, where the choice is secret. `meaning` says what the
    choice does, where its text does not.
    """

    text: str
    prompt: str = ""
    face: int | None = None
    seat: int | None = None
    zone: str | None = None
    veiled: str | None = None
    meaning: str = ""


class LegalMove(str):
    """A legal move. It is its own move text."""

    parts: tuple[Part, ...]
    code: bytes

    @classmethod
    def of(cls, parts: tuple[Part, ...], code: bytes) -> Self:
        move = cls(" ".join(part.text for part in parts))
        move.parts, move.code = parts, code
        return move

    @property
    def veiled(self) -> str:
        """The text as other seats may read it."""
        return " ".join(part.veiled or part.text for part in self.parts)

    @property
    def meaning(self) -> str:
        """What the move does, where its text does not say."""
        return " ".join(part.meaning for part in self.parts if part.meaning)
