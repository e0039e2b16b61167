"""Sealed moves as text: taking them from a position, and putting them into one."""

from dataclasses import dataclass
from typing import Any

from workbench.engine.model.game import Game
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import roll
from workbench.engine.ops.results import seats_in
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.ops.turns import is_eliminated
from workbench.engine.play.position import Position, Reason, illegality
from workbench.errors import WorkbenchError


@dataclass(frozen=True)
class SealedMove:
    """One seat's sealed move. With no `text` it is a legal move chosen at random.

    A move is not `checked` if play has made it illegal since it was sealed, as when sealing itself
    takes a card. One that is `carried` over from another position is dropped if it no longer fits.
    Its `code` stands for the text, so that players can be renamed.
    """

    text: str | None = None
    checked: bool = True
    carried: bool = False
    code: bytes | None = None


def can_seal(game: Game[Any]) -> bool:
    return any(phase.sealed for phase in game.phases)


def sealed_moves_of(position: Position) -> dict[int, SealedMove]:
    """The sealed move of each seat that has one."""
    unknown = position.unknown.sealed if position.unknown else ()
    found = dict.fromkeys(unknown, SealedMove(carried=True))
    for seat in (seat for seat in seats_in(position.state.sealed_seats) if seat not in unknown):
        code = to_bytes(position.state.sealed_moves[seat])
        asked = _asking(position.setup, position.state, seat)
        checked = _can_choose(asked) and not _reasons(asked, from_bytes(Move, code))
        found[seat] = SealedMove(str(asked.spell(code)), checked, carried=True, code=code)
    return found


def put_sealed(setup: Setup, state: BaseState, seat: int, sealed: SealedMove) -> None:
    """Record that `seat` has sealed a move. Raises `WorkbenchError` if it cannot have."""
    asked, name = _asking(setup, state, seat), setup.names[seat]
    if sealed.checked and is_eliminated(state, seat):
        raise WorkbenchError(f"{name} is eliminated, and so cannot have sealed a move.")
    if sealed.checked and not asked.phase.sealed:
        raise WorkbenchError(f"No move is sealed in the {asked.phase.name} phase.")
    move = _random_move(asked, state) if sealed.text is None else _named_move(asked, sealed)
    state.sealed_moves[seat] = move
    state.sealed_seats |= 1 << seat


def next_to_seal(state: BaseState) -> int | None:
    """The first seat, from the one to move, that has yet to seal a move."""
    seats = ((state.to_move + offset) % state.seats for offset in range(state.seats))
    return next(
        (s for s in seats if not has_sealed(state, s) and not is_eliminated(state, s)), None
    )


def _asking(setup: Setup, state: BaseState, seat: int) -> Position:
    """The position in which `seat` is about to seal its move."""
    copy = Position.of(setup, state).copy_state()
    copy.to_move = seat
    copy.sealed_seats &= ~(1 << seat)
    return Position.of(setup, copy)


def _can_choose(asked: Position) -> bool:
    is_out = is_eliminated(asked.state, asked.state.to_move)
    return asked.phase.sealed and not asked.ending and not is_out


def _reasons(asked: Position, move: Move) -> list[Reason]:
    """In a position that cannot occur, a move is judged only once that has been mended."""
    return [] if asked.problems() else asked.reasons(move)


def _named_move(asked: Position, sealed: SealedMove) -> Move:
    text = sealed.text or ""
    if sealed.code is not None:
        move = from_bytes(Move, sealed.code)
    elif sealed.checked and not asked.problems():
        return from_bytes(Move, asked.read(text).code)
    else:
        readings = asked.readings(text)
        move = next((m for m in readings if asked.spell(to_bytes(m)) == text), readings[0])
    if sealed.checked and (reasons := _reasons(asked, move)):
        raise illegality(text, reasons)
    return move


def _random_move(asked: Position, state: BaseState) -> Move:
    if not asked.phase.sealed:  # play has gone on, and the move is yet to be revealed
        earlier = asked.copy_state()
        earlier.phase = [phase.sealed for phase in asked.setup.game.phases].index(True)
        asked = Position.of(asked.setup, earlier)
    if not (codes := asked.codes()):
        name = asked.setup.names[asked.state.to_move]
        causes = (problem.message for problem in asked.problems())
        raise WorkbenchError(" ".join([f"{name} has no legal move to seal.", *causes]))
    return from_bytes(Move, codes[roll(state, len(codes))])
