"""Going on from a move that the rules forbid, as the real table did."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.engine.model.counters import read_counter
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes, to_bytes
from workbench.engine.ops.events import Event
from workbench.engine.ops.manual import is_manual
from workbench.engine.ops.turns import give_turn
from workbench.engine.play.position import (
    Position,
    Reason,
    Transition,
    cited_by,
    illegality,
)
from workbench.errors import MoveError
from workbench.paper.legality import MoveChecker, MoveReading
from workbench.paper.listing import possible_moves, sealed_candidates
from workbench.paper.outcomes import carry_out
from workbench.paper.trials import Action, PossibleMove
from workbench.paper.world import World
from workbench.text import fold, quote

MISPLAY = "misplay"

_NEAREST = 3
_NO_EFFECT = "The rules cannot carry it out, so make its effect by editing."
_BY_HAND = " The card is manual. Write {}, and make its effect by editing."
_ASKED_LATER = " Write {}. Any choice that the card then asks for is a move of its own."
_NOT_RECORDED = (
    " It cannot have happened as written, so it is not recorded as a misplay."
    " Check the move, and undo or edit the table if an earlier entry was wrong."
)


@dataclass(frozen=True)
class Breach:
    """One way to take an illegal move: as `player`'s, after passes that lead `to` a position."""

    to: Transition
    player: int
    checker: MoveChecker
    reading: MoveReading

    @property
    def reasons(self) -> tuple[Reason, ...]:
        position = self.to.position
        if self.player == position.to_move:
            return self.reading.reasons
        due = f"It is for {position.setup.names[position.state.to_move]} to move"
        return ((position.phase.rule,), due), *self.reading.reasons


def with_mover(position: Position, seat: int) -> Position:
    """`position` with `seat` to move, who also has the turn unless the phase is anyone's."""
    if seat == position.to_move:
        return position
    state = position.copy_state()
    state.to_move, state.turn = seat, state.turn if position.phase.shared else seat
    return Position.of(position.setup, state, position.unknown)


def has_turn(stops: Sequence[Transition], player: int | None) -> bool:
    """Whether `player` is to move in their own turn at one of the `stops`."""
    return any(player == stop.position.to_move == stop.position.state.turn for stop in stops)


def record_misplay(
    stops: Sequence[Transition], player: int | None, text: str, names: tuple[int | None, ...]
) -> tuple[Breach, LegalMove, Transition]:
    """Make the move at that one of the `stops` where it breaks the fewest rules.

    Raises `IllegalMove` if it is unfinished, or needs a card that cannot be there.
    """
    if all(stop.position.phase.in_chain for stop in stops):
        _require_a_choice(stops[-1].position, text)
    breaches = sorted(_breaches(stops, player, text), key=_severity)
    for breach in breaches:
        if breach.to is breaches[0].to and (candidate := _as_written(breach)):
            position = breach.checker.world.position
            _require_no_slip(position, candidate.move, breach.reasons)
            sealed = sealed_candidates(position)
            action = Action(
                position, [candidate], None, False, breach.checker.spoken, names, sealed
            )
            if outcome := _forced(action, breach):
                return breach, candidate.move, outcome
    raise illegality(text, breaches[0].reasons, _NOT_RECORDED)


def _breaches(stops: Sequence[Transition], player: int | None, text: str) -> list[Breach]:
    found, errors = list[Breach](), list[MoveError]()
    own = [stop for stop in stops if stop.position.to_move == player]
    for stop in own if has_turn(stops, player) else stops:
        seat = stop.position.state.to_move if player is None else player
        for position in _handed_to(stop.position, seat, is_last=stop is stops[-1]):
            checker = MoveChecker(World(position), text)
            try:
                found += (Breach(stop, seat, checker, each) for each in checker.readings())
            except MoveError as error:
                errors.append(error)
    if not found:
        raise errors[0]
    return found


def _handed_to(position: Position, seat: int, is_last: bool) -> Iterator[Position]:
    """The ways in which `seat` may have come to move: in this phase, or by beginning a turn."""
    if seat == position.to_move or is_last or not position.phase.shared:
        yield with_mover(position, seat)
    state = position.copy_state()
    if is_last and seat != state.turn and state.phase != 0 and not position.phase.shared:
        state.round += seat < state.turn
        give_turn(state, seat, 0)
        position.setup.game.amend(position.setup, position.state, state)
        yield Position.of(position.setup, state, position.unknown)


def _severity(breach: Breach) -> tuple[int, bool]:
    return len(breach.reasons), breach.player != breach.to.position.to_move


def _as_written(breach: Breach) -> PossibleMove | None:
    """The move, unless the game cannot even write it down, or a card of it is not in its place."""
    with contextlib.suppress(LookupError, ValueError, StopIteration):
        candidate = breach.checker.candidate(breach.reading)
        world, move = breach.checker.world, candidate.move
        reread = world.setup.game.read_move(world.setup, world.state, fold(move))
        if move.code in map(to_bytes, reread) and _has_its_cards(world, move, breach.player):
            return candidate
    return None


def _has_its_cards(world: World, move: LegalMove, player: int) -> bool:
    played = from_bytes(Move, move.code).card
    for part in move.parts:
        if part.face is not None and (part.zone or part.face == played):
            holders = (None, player) if part.seat is None else (part.seat,)
            places = (
                p for p in world.piles if p.seat in holders and part.zone in (None, p.zone.name)
            )
            if not any(part.face in world.known_faces(place) for place in places):
                return False
    return True


def _require_no_slip(position: Position, move: LegalMove, reasons: Sequence[Reason]) -> None:
    """The start of a legal move is no misplay, and neither is one with a later choice added."""
    made = from_bytes(Move, move.code)
    is_by_hand = is_manual(position.state, made)
    asks_later = any(phase.in_chain for phase in position.setup.game.phases)
    for shorter in possible_moves(position) if is_by_hand or asks_later else ():
        if move.startswith(f"{shorter} ") and from_bytes(Move, shorter.code).card == made.card:
            advice = _BY_HAND if is_by_hand else _ASKED_LATER
            raise illegality(move, reasons, advice.format(quote(shorter)), [shorter])
    if longer := [str(each) for each in possible_moves(position) if each.startswith(f"{move} ")]:
        advice = f" Write all of it, as in {quote(longer[0])}."
        raise illegality(move, reasons, advice, longer[:_NEAREST])


def _require_a_choice(position: Position, text: str) -> None:
    """While an effect waits for a choice, another kind of move means that one was not entered."""
    moves = [str(move) for move in possible_moves(position)]
    if moves and _first_word(text) not in map(_first_word, moves):
        name = position.setup.names[position.state.to_move]
        reason = (position.phase.rule,), f"First {name} {position.phase.prompt}"
        advice = (
            f" Write that as in {quote(moves[0])}."
            " If it was forgotten at the table, enter any choice, and then edit it away."
        )
        raise illegality(text, [reason], advice, moves[:_NEAREST])


def _first_word(text: str) -> str:
    return fold(text).partition(" ")[0]


def _forced(action: Action, breach: Breach) -> Transition | None:
    """The outcome, with a note of the misplay. If the table could not be so, nothing changes."""
    try:
        outcome = carry_out(action)
    except Exception:  # rules may raise anything at a move that they did not allow
        return None
    if not (outcome.position.question or _has_every_card(outcome.position)):
        return None
    has_effect = bool(outcome.position.question) or _can_occur(outcome.position)
    reminder = "" if has_effect else _NO_EFFECT
    name, move = action.position.setup.names[breach.player], action.candidates[0].move
    sentences = " ".join(f"{sentence}." for _, sentence in breach.reasons)
    text = f"Misplay by {name}: {quote(move)}. {sentences} {reminder}".strip()
    others = (s for s in range(action.position.state.seats) if s != breach.player)
    redacted = tuple((seat, f"Misplay by {name}.") for seat in others if move.redacted != move)
    rule = next(iter(cited_by(breach.reasons)), "")
    note = Event(MISPLAY, rule, text, breach.player, (), redacted, True, reminder=reminder)
    outcome = outcome if has_effect else replace(breach.to, events=())
    return Transition(outcome.position, (*breach.to.events, note, *outcome.events))


def _has_every_card(position: Position) -> bool:
    piles = [place.pile(position.state) for place in position.setup.places]
    cards = sorted(card for pile in piles for card in pile.cards[: max(pile.size, 0)])
    return cards == list(range(position.state.card_count)) and min(p.size for p in piles) >= 0


def _can_occur(position: Position) -> bool:
    counted = ((c, seat) for c, seat in position.setup.counters if c.role == "tokens")
    in_debt = any(read_counter(position.state, *key) < 0 for key in counted)
    return not (in_debt or (position.problems() and not position.ending))
