"""Building a move by clicks: each choice narrows the legal moves, until one is left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.engine.model.move_text import LegalMove, MovePart
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.zones import Place

_FEW_OPTIONS = 6


class Amount(NamedTuple):
    """A number to choose. `form` holds the words before and after it."""

    value: int
    form: tuple[str, str]


class MoveOption(NamedTuple):
    """A next choice. `text` runs on to the end of the move if no other choice would remain."""

    text: str
    moves: tuple[LegalMove, ...]
    amount: Amount | None = None  # if that is all that it chooses


class CardRef(NamedTuple):
    """A card that can be clicked. `face` is None if it lies face down.

    A `shadowed` card is a copy of one that the player holds, which a bare name would mean instead.
    """

    place: Place
    index_: int
    face: int | None
    shadowed: bool = False

    @property
    def key(self) -> str:
        """The card's address in the browser."""
        return f"{self.place.number}.{self.index_}"

    def makes(self, part: MovePart) -> bool:
        """Whether a click here makes that choice."""
        in_zone = part.zone in (None, self.place.zone.name)
        if not in_zone or part.seat not in (None, self.place.seat):
            return False
        if part.face is None:
            return part.zone is not None
        is_bare_name = part.seat is None and not part.zone
        return part.face == self.face and not (self.shadowed and is_bare_name)


@dataclass(frozen=True)
class MoveBuilder:
    """`moves` agree with every choice so far. `before` is the state one choice back.

    It has `begun` once a card or a move's opening is chosen.
    """

    moves: tuple[LegalMove, ...]
    before: "MoveBuilder | None" = None
    cards: tuple[CardRef, ...] = ()
    begun: bool = False

    @property
    def agreed(self) -> int:
        """How many leading parts are the same in all the moves, once something is chosen."""
        if not self.begun or len(self.moves) == 1:
            return 0
        columns = zip(*(move.parts for move in self.moves), strict=False)
        same = [len({part.text for part in column}) == 1 for column in columns]
        return [*same[:-1], False].index(False)

    @property
    def opening(self) -> str:
        return _join_parts(self.moves[0].parts[: self.agreed]) if self.agreed else ""

    @property
    def meaning(self) -> str:
        """What the move does, once the choices so far have settled that."""
        return meaning_of(self.moves) if self.opening else ""

    @property
    def prompt(self) -> str:
        at = self.agreed
        prompts = {move.parts[at].prompt for move in self.moves}
        return prompts.pop() if len(prompts) == 1 else ""

    def options(self) -> list[MoveOption]:
        """The next choices. If a clicked card has only a few uses, each is spelt a part further."""
        at = self.agreed
        if self.begun and at == 0 and len(further := _options(self.moves, 0, 2)) <= _FEW_OPTIONS:
            return further
        return _options(self.moves, at, at + 1)

    def narrowed(self, moves: Iterable[LegalMove], *cards: CardRef) -> "MoveBuilder":
        return MoveBuilder(tuple(moves), self, (*self.cards, *cards), begun=True)

    def start(self) -> "MoveBuilder":
        return self.before.start() if self.before else self

    def naming(self, card: CardRef) -> list[LegalMove]:
        """The moves in which a click on `card` makes some choice."""
        return [move for move in self.moves if any(map(card.makes, move.parts))]

    def targeting(self, seat: int) -> list[LegalMove]:
        """The moves that choose the player in `seat`. There are none until a move has begun."""
        if not self.begun:
            return []
        return [m for m in self.moves if any(p.seat == seat and p.face is None for p in m.parts)]

    def open_parts(self) -> set[MovePart]:
        """What a click could choose next."""
        at = self.agreed
        return {part for move in self.moves for part in move.parts[at:]}


def meaning_of(moves: Iterable[LegalMove]) -> str:
    """What all of `moves` do, if it is the same."""
    meanings = {move.meaning for move in moves}
    return meanings.pop() if len(meanings) == 1 else ""


def _join_parts(parts: Sequence[MovePart]) -> str:
    return " ".join(part.text for part in parts)


def _options(moves: Sequence[LegalMove], start: int, end: int) -> list[MoveOption]:
    groups: dict[str, list[LegalMove]] = {}
    for move in moves:
        groups.setdefault(_join_parts(move.parts[start:end]), []).append(move)
    if len(groups) == 1 and len(moves) > 1 and any(len(move.parts) > end for move in moves):
        return _options(moves, start, end + 1)
    options = []
    for common, group in groups.items():
        text = _join_parts(group[0].parts[start:]) if len(group) == 1 else f"{common} …"
        amount = _amount(text, group[0], group[0].parts[:end][-1])
        options.append(MoveOption(text, tuple(group), amount))
    return options


def _amount(text: str, move: LegalMove, part: MovePart) -> Amount | None:
    """The move's amount, if `part` names that, and neither a card nor a seat."""
    value = from_bytes(Move, move.code).amount
    if part.face is not None or part.seat is not None or str(value) not in part.text.split():
        return None
    before, _, after = f" {text} ".partition(f" {value} ")
    return Amount(value, (before.strip(), after.strip()))
