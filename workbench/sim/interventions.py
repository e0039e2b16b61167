"""Interfering with one seat: giving it a card, forbidding a move, or overruling its bot.

Two runs that differ only in an intervention show what it causes.
"""

from dataclasses import dataclass
from enum import auto
from typing import Annotated, Any

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Enum, Record, Small, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_PILES, MAX_SEATS, NONE, BaseState, Pile
from workbench.engine.model.zones import Place, source_order
from workbench.engine.ops.chance import below, bot_bits
from workbench.engine.ops.piles import card_at, find, pile_number, put, take_at
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.ops.turns import is_eliminated
from workbench.sim.card_uses import use_of

_DELAY_STREAM, _MISTAKE_STREAM = -200, -201  # streams of chance that neither games nor bots use


class CardAction(Enum):
    """What becomes of the card. The first two differ only in who has it, and so do the last two."""

    GIVE = auto()  # it is added to the seat's cards
    WITHHOLD = auto()  # it leaves the game
    SWAP_IN = auto()  # it changes places with one of the seat's cards
    LEAVE = auto()  # it stays where it is


class Deferral(Enum):
    """The decisions at which the seat makes `greedy`'s move in place of its own bot's."""

    NEVER = auto()
    ON_USE = auto()  # where either move is one use of a card
    IN_PHASE = auto()  # in one phase, where neither move uses a card
    ALWAYS = auto()


class SourcePiles(Record):
    """The piles from which a seat may get the card, in order. The first is where it would go."""

    count: int
    piles: Annotated[list[Small], MAX_PILES]


class InterventionRecord(Record):
    """An `Intervention` for compiled code."""

    seat: int
    random_one_in: int
    face: int
    action: int
    within_turns: int
    forbidden_use: int
    deferral: int
    topic: int
    sources: Annotated[list[SourcePiles], MAX_SEATS]


@dataclass(frozen=True)
class Intervention:
    """What is done to `seat`, or with NONE to each seat in turn, game by game.

    The seat makes one choice in `random_one_in` at random. At one of the first `within_turns`
    turns, `action` is done with a copy of `face` and the seat's `zone`. From then on the seat may
    not make the moves of `forbidden_use`, an index into `card_uses`. If `zone` is shared, the copy
    must lie there, and giving it leaves it there. `topic` is the use or the phase of `deferral`.
    """

    seat: int = NONE
    random_one_in: int = 0
    face: int = NONE
    action: CardAction = CardAction.GIVE
    zone: str = ""
    within_turns: int = 1
    forbidden_use: int = NONE
    deferral: Deferral = Deferral.NEVER
    topic: int = NONE

    def record(self, setup: Setup) -> InterventionRecord:
        record = blank(InterventionRecord)
        record.seat, record.random_one_in, record.face = self.seat, self.random_one_in, self.face
        record.action, record.within_turns = self.action, self.within_turns
        record.forbidden_use = self.forbidden_use
        record.deferral, record.topic = self.deferral, self.topic
        for seat in range(len(setup.names) if self.zone else 0):
            piles = [place.number for place in self._sources(setup, seat)]
            record.sources[seat].count = len(piles)
            record.sources[seat].piles[: len(piles)] = piles
        return record

    def shared_place(self, setup: Setup) -> Place | None:
        """The place of `zone`, if that belongs to no player."""
        return next((p for p in setup.places if p.seat is None and p.name == self.zone), None)

    def _sources(self, setup: Setup, seat: int) -> list[Place]:
        if shared := self.shared_place(setup):
            return [shared]
        places = source_order(setup.places, setup.place(self.zone, seat))
        return [place for place in places if self._may_take_from(place)]

    def _may_take_from(self, place: Place) -> bool:
        if place.seat is not None:
            return place.zone.name == self.zone
        return place.zone.group == 1 and place.name != "out"


@rule
def subject_of(intervention: InterventionRecord, seed: int, seats: int) -> int:
    """The seat that is interfered with. A batch's seeds are consecutive, so seats take turns."""
    return seed % seats if intervention.seat == NONE else intervention.seat


@rule
def delay_of(intervention: InterventionRecord, seed: int) -> int:
    """How many turns begin before the card changes hands."""
    return below(mix(seed, _DELAY_STREAM), intervention.within_turns)


@rule
def _names_face(move: Move, face: int) -> bool:
    """Whether it may. What `move.cards` holds is the game's own affair."""
    return face in (move.card, move.first, move.second) or move.cards[0] != 0


@rule
def must_wait(state: BaseState, face: int, seat: int) -> bool:
    """Whether a chain or a sealed move may name the card, or the one that makes room for it."""
    for other in range(state.seats if state.sealed_seats else 0):
        if has_sealed(state, other) and (
            other == seat or _names_face(state.sealed_moves[other], face)
        ):
            return True
    return state.ending == NONE and state.engine_tables.chain_phases >> state.phase & 1 == 1


@rule
def _pile_with_copy(state: BaseState, sources: SourcePiles, face: int) -> int:
    for index in range(sources.count):
        if find(state, pile_number(state, sources.piles[index]), face) != NONE:
            return sources.piles[index]
    return NONE


@rule
def _can_swap(state: BaseState, source: Pile, target: Pile) -> bool:
    return target.size > 0 and state.cards[target.cards[target.size - 1]].kind & source.holds != 0


@rule
def _swap(state: BaseState, source: Pile, index: int, target: Pile) -> None:
    coming, going = card_at(source, index), card_at(target, target.size - 1)
    source.cards[index], target.cards[target.size - 1] = going, coming
    state.cards[coming].seen, state.cards[going].seen = target.audience, source.audience
    state.cards[coming].pinned, state.cards[coming].arrived = False, state.shuffles


@rule
def hand_over(state: BaseState, intervention: InterventionRecord, seat: int) -> bool:
    """Carry out the card action. Return False, whatever the action, if `seat` cannot get a copy."""
    sources = intervention.sources[seat]
    number = _pile_with_copy(state, sources, intervention.face)
    if number == NONE or is_eliminated(state, seat):
        return False
    source, target = pile_number(state, number), pile_number(state, sources.piles[0])
    index, own = find(state, source, intervention.face), number == sources.piles[0]
    if intervention.action == CardAction.WITHHOLD:
        put(state, state.out, take_at(state, source, index))
    elif intervention.action == CardAction.GIVE:
        if not own:
            put(state, target, take_at(state, source, index))
    elif own or not _can_swap(state, source, target):
        return False
    elif intervention.action == CardAction.SWAP_IN:
        _swap(state, source, index, target)
    return True


@rule
def remove_forbidden(moves: Moves, intervention: InterventionRecord, use_numbers: Any) -> None:
    """Take the forbidden moves off the list, unless there is no other."""
    kept = 0
    for index in range(0 if intervention.forbidden_use == NONE else moves.count):
        if use_of(moves.items[index], use_numbers) != intervention.forbidden_use:
            moves.items[kept] = moves.items[index]
            kept += 1
    if kept:
        moves.count = kept


@rule
def choose_with_mistakes(state: BaseState, moves: Moves, random_one_in: int) -> int:
    """Like `calls.choose`, but one choice in `random_one_in` is made at random. 0 means never."""
    random_bits = bot_bits(state)
    if random_one_in and below(mix(random_bits, _MISTAKE_STREAM), random_one_in) == 0:
        return below(random_bits, moves.count)
    return calls.choose(state, moves)


@rule
def defers(
    intervention: InterventionRecord, phase: int, own: Move, greedy: Move, use_numbers: Any
) -> bool:
    """Whether the seat makes the move `greedy` in place of its bot's `own`."""
    uses = use_of(own, use_numbers), use_of(greedy, use_numbers)
    if intervention.deferral == Deferral.ON_USE:
        return intervention.topic in uses
    if intervention.deferral == Deferral.IN_PHASE:
        return intervention.topic == phase and uses[0] == uses[1] == NONE
    return intervention.deferral == Deferral.ALWAYS


@rule
def choose_for_subject(
    state: BaseState, moves: Moves, intervention: InterventionRecord, use_numbers: Any
) -> int:
    """The index of the move of the seat that is interfered with."""
    own = choose_with_mistakes(state, moves, intervention.random_one_in)
    if intervention.deferral == Deferral.NEVER or moves.count == 1:
        return own
    greedy = calls.choose_greedily(state, moves, bot_bits(state))
    if defers(intervention, state.phase, moves.items[own], moves.items[greedy], use_numbers):
        return greedy
    return own
