"""Meddling with one seat in the middle of a game: giving it a card, barring a move, or making it
slip. Two runs that differ only in this show what the difference causes.
"""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Record, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState, Pile
from workbench.engine.ops.chance import below, bot_bits
from workbench.engine.ops.piles import card_at, find, pile_number, put, take_at

# What becomes of the card. The first two differ only in who has it, and so do the last two.
GIVE, WITHHOLD, SWAP_IN, LEAVE = range(4)
_TIMING, _SLIPPING = -200, -201  # streams of chance that neither games nor bots use


class InterventionRecord(Record):
    """An `Intervention` for compiled code."""

    seat: int
    slips: int
    face: int
    action: int
    span: int
    verb: int
    option: int
    shared: int  # the piles that a copy may come from besides `targets`, as a bit mask
    targets: Annotated[list[int], MAX_SEATS]  # the pile in which each seat would hold the card


@dataclass(frozen=True)
class Intervention:
    """What is done to `seat`, or with NONE to each seat in turn, game by game.

    It makes one choice in `slips` at random. Within the first `span` turns, `action` is done with
    a copy of `face` and its `zone`. From then on it may not use that card with `barred`, a verb
    and an option.
    """

    seat: int = NONE
    slips: int = 0
    face: int = NONE
    action: int = GIVE
    zone: str = ""
    span: int = 1
    barred: tuple[int, int] = (NONE, NONE)

    def record(self, setup: Setup) -> InterventionRecord:
        record = blank(InterventionRecord)
        record.seat, record.slips, record.face = self.seat, self.slips, self.face
        record.action, record.span = self.action, self.span
        record.verb, record.option = self.barred
        for place in setup.places:
            if place.seat is not None and place.zone.name == self.zone:
                record.targets[place.seat] = place.number
            elif place.seat is None and place.zone.group == 1 and place.name != "out":
                record.shared |= 1 << place.number
        return record


@rule
def subject(meddling: InterventionRecord, seed: int, seats: int) -> int:
    """The seat that is meddled with. A batch's seeds are consecutive, so the seats take turns."""
    return seed % seats if meddling.seat == NONE else meddling.seat


@rule
def delay(meddling: InterventionRecord, seed: int) -> int:
    """How many turns begin before the card changes hands."""
    return below(mix(seed, _TIMING), meddling.span)


@rule
def _source(state: BaseState, meddling: InterventionRecord, seat: int) -> int:
    """The pile with the copy that is missed least: the seat's own, a shared one, or another's."""
    if find(state, pile_number(state, meddling.targets[seat]), meddling.face) != NONE:
        return meddling.targets[seat]
    for number in range(state.pile_count):
        shared = meddling.shared >> number & 1
        if shared and find(state, pile_number(state, number), meddling.face) != NONE:
            return number
    for other in range(state.seats):
        if find(state, pile_number(state, meddling.targets[other]), meddling.face) != NONE:
            return meddling.targets[other]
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
def hand_over(state: BaseState, meddling: InterventionRecord, seat: int) -> bool:
    """Carry out `action`. Returns False, whatever the action, where no copy can be had."""
    number = _source(state, meddling, seat)
    if number == NONE:
        return False
    source, target = pile_number(state, number), pile_number(state, meddling.targets[seat])
    index, own = find(state, source, meddling.face), number == meddling.targets[seat]
    if meddling.action == WITHHOLD:
        put(state, state.out, take_at(state, source, index))
    elif meddling.action == GIVE:
        if not own:
            put(state, target, take_at(state, source, index))
    elif own or not _can_swap(state, source, target):
        return False
    elif meddling.action == SWAP_IN:
        _swap(state, source, index, target)
    return True


@rule
def _is_barred(meddling: InterventionRecord, move: Move) -> bool:
    same_card = move.card == meddling.face
    return same_card and move.verb == meddling.verb and move.option == meddling.option


@rule
def bar(meddling: InterventionRecord, moves: Moves) -> None:
    """Strike the barred moves from the list, unless there is no other."""
    kept = 0
    for index in range(moves.count):
        if not _is_barred(meddling, moves.items[index]):
            moves.items[kept] = moves.items[index]
            kept += 1
    if kept:
        moves.count = kept


@rule
def slip(state: BaseState, meddling: InterventionRecord, moves: Moves) -> int:
    """The index of a move made at random, or NONE if the bot is left to choose."""
    random_bits = bot_bits(state)
    if meddling.slips and below(mix(random_bits, _SLIPPING), meddling.slips) == 0:
        return below(random_bits, moves.count)
    return NONE
