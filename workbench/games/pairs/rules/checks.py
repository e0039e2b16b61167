"""What may be done in Pairs. Each check returns the reasons against; `legal` uses the same ones."""

from workbench.games.pairs.cards import Role
from workbench.games.pairs.enums import (
    CroneTarget,
    DiscardPick,
    Phase,
    PilesOut,
    RedrawFrom,
    TravellerSuits,
    Verb,
    WatcherDuty,
)
from workbench.games.pairs.state import (
    State,
    find_role,
    holds_a_pair,
    in_suits_of,
    is_older,
    is_ranked,
    is_wild,
    mover,
    owns,
    pair_count,
    rank_of,
    ranks_in,
    role_of,
    slot_of,
)
from workbench.kit import (
    ALLOWED,
    NONE,
    Move,
    Refusals,
    contains,
    face_at,
    refuse_unless,
    rule,
    top_face,
)
from workbench.kit.custom import Request, ask

REFUSALS = Refusals()
_add = REFUSALS.add

TAKE_FIRST = _add("P5", "{player} must first take a card")
STILL_SEARCHING = _add("P27", "{player} must first pair a card from the draw pile, or decline")
HAND_NOT_EMPTY = _add("P9 P5", "Another card is taken only with an empty hand")
NOTHING_TO_DRAW = _add("P6", "There is no card to draw")
NOT_DISCARDED = _add("P5", "There is no such card in the discard pile")
NOT_ON_TOP = _add("P5", "Only the top discard may be taken")
REDRAW_FROM_DRAW = _add("P9", "A further card must come from the draw pile")
NOT_OWN = _add("P7", "A pair is made of two of {player}'s own cards")
UNEQUAL = _add("P7", "A pair needs two cards of equal rank")
BOTH_ON_TABLE = _add("P7", "Two table cards may not be paired")
MUST_MATCH = _add("P8", "{player} can still make a match")
MUST_REFILL = _add("P9", "{player} must take a card before ending the turn empty-handed")
MUST_WATCH = _add("P26", "{player} must first play the Watcher")
MUST_DISCARD = _add("P11", "With two cards in hand, the turn ends with a discard")
TOO_FEW_TO_DISCARD = _add("P11", "A discard needs two cards in hand")
NOT_IN_HAND = _add("P11", "That card is not in {player}'s hand")
ONLY_WHEN_ACTING = _add("P10", "Specials are played in the act phase")
NOT_HELD = _add("P10", "{player} does not have that special")
WHEEL_NEEDS_CARD = _add("P19 P10", "The Wheel needs one of {player}'s ranked cards")
JOKER_NEEDS_CARD = _add("P20 P10", "A Joker needs one of {player}'s cards of its colour")
NO_PREY = _add("P22 P10", "A Hunter needs a card of its suits on another player's table")
NO_PARTNER = _add("P22 P10", "A hunted card must pair with one of {player}'s own")
NO_SWAP = _add("P23 P10", "A Traveller needs a card on {player}'s table and one on another")
WRONG_SUIT = _add("P23", "The card taken must be of the Traveller's suits")
NOBODY_TO_ROB = _add("P24 P10", "The Crone finds no pair to take")
NO_TABLE_CARDS = _add("P28 P10", "There are no table cards to deal again")
NOT_ALLOWED = _add("P10", "That special's own rule does not allow this play")
NOT_FOUND = _add("P27", "The pair needs one card from the draw pile and one of {player}'s own")


@rule
def refill_refusals(state: State) -> int:
    """Whether a card may be taken at all."""
    return refuse_unless(state.phase == Phase.DRAW or mover(state).hand.size == 0, HAND_NOT_EMPTY)


@rule
def can_draw(state: State) -> bool:
    refilled = state.rules.reshuffle and state.rules.piles_out != PilesOut.DRAW_PILE
    return state.draw.size > 0 or (refilled and state.discard.size > 0)


@rule
def discard_pile_refusals(state: State) -> int:
    return refuse_unless(
        state.phase == Phase.DRAW or state.rules.redraw_from == RedrawFrom.EITHER, REDRAW_FROM_DRAW
    )


@rule
def can_take_a_card(state: State) -> bool:
    return can_draw(state) or (state.discard.size > 0 and discard_pile_refusals(state) == ALLOWED)


@rule
def pick_refusals(state: State, face: int) -> int:
    """Whether `face`, which is in the discard pile, may be taken from there."""
    any_card = state.rules.discard_pick == DiscardPick.ANY
    return refuse_unless(any_card or face == top_face(state, state.discard), NOT_ON_TOP)


@rule
def rank_refusals(state: State, first: int, second: int) -> int:
    equal = (
        is_ranked(state, first)
        and first != second
        and rank_of(state, first) == rank_of(state, second)
    )
    return refuse_unless(equal, UNEQUAL)


@rule
def match_refusals(state: State, first: int, second: int, both_on_table: bool) -> int:
    allowed_there = state.rules.table_pairs or not both_on_table
    return rank_refusals(state, first, second) | refuse_unless(allowed_there, BOTH_ON_TABLE)


@rule
def can_match(state: State) -> bool:
    player, ranks = mover(state), 0
    for index in range(player.table.size):
        rank = 1 << rank_of(state, face_at(state, player.table, index))
        if ranks & rank and state.rules.table_pairs:
            return True
        ranks |= rank
    return holds_a_pair(state, player.hand) or ranks & ranks_in(state, player.hand) != 0


@rule
def duty_refusals(state: State, match_waits: bool) -> int:
    """What must still be done before the turn can end."""
    player = mover(state)
    refusals = refuse_unless(not (state.rules.must_match and match_waits), MUST_MATCH)
    if player.hand.size == 0 and can_take_a_card(state):
        refusals |= MUST_REFILL
    if find_role(state, player.specials, Role.WATCHER) != NONE and (
        state.rules.watcher == WatcherDuty.NEXT_TURN or holds_a_pair(state, state.discard)
    ):
        refusals |= MUST_WATCH
    return refusals


@rule
def must_discard(state: State) -> bool:
    return mover(state).hand.size >= 2


@rule
def table_with(state: State, face: int) -> int:
    """The other player on whose table `face` lies, or NONE."""
    for seat in range(state.seats):
        if seat != state.to_move and contains(state, state.players[seat].table, face):
            return seat
    return NONE


@rule
def swap_refusals(state: State, traveller: int, taken: int) -> int:
    any_suit = state.rules.traveller_suits == TravellerSuits.ANY
    return refuse_unless(any_suit or in_suits_of(state, traveller, taken), WRONG_SUIT)


@rule
def crone_victim(state: State) -> int:
    """P24: the opponent whom the Crone robs, or NONE."""
    victim, least = NONE, 0
    for seat in range(state.seats):
        pairs = pair_count(state, seat)
        passed_over = pairs == 0 and state.rules.crone_target == CroneTarget.FEWEST_WITH_PAIRS
        if seat == state.to_move or passed_over:
            continue
        key = -pairs if state.rules.crone_target == CroneTarget.MOST else pairs
        if victim == NONE or key < least or (key == least and is_older(state, seat, victim)):
            victim, least = seat, key
    return victim if least != 0 else NONE


@rule
def table_card_count(state: State) -> int:
    count = 0
    for seat in range(state.seats):
        count += state.players[seat].table.size
    return count


@rule
def idle_refusals(state: State, special: int) -> int:
    """P10: whether a special that names no card could do anything."""
    role = role_of(state, special)
    if role == Role.CRONE:
        return refuse_unless(crone_victim(state) != NONE, NOBODY_TO_ROB)
    if role == Role.OMNIHEDRON:
        return refuse_unless(table_card_count(state) > 0, NO_TABLE_CARDS)
    return ALLOWED


@rule
def custom_refusals(state: State, special: int, target: int) -> int:
    """Whether a designer's special may be played on `target`, which is a seat or NONE."""
    return refuse_unless(
        ask(state, slot_of(state, special), Request.ALLOWS, state.to_move, target) != 0, NOT_ALLOWED
    )


@rule
def _target_refusals(state: State, move: Move) -> int:
    player, special, role = mover(state), move.card, role_of(state, move.card)
    if role == Role.CUSTOM:
        return custom_refusals(state, special, move.seat)
    if is_wild(state, special):
        fits = owns(state, player, move.first) and in_suits_of(state, special, move.first)
        return refuse_unless(fits, WHEEL_NEEDS_CARD if role == Role.WHEEL else JOKER_NEEDS_CARD)
    if role == Role.HUNTER:
        prey = table_with(state, move.first) != NONE and in_suits_of(state, special, move.first)
        unequal = rank_refusals(state, move.first, move.second)
        partner = owns(state, player, move.second) and not unequal
        return refuse_unless(prey, NO_PREY) | refuse_unless(partner, NO_PARTNER)
    if role == Role.TRAVELLER:
        both = contains(state, player.table, move.first) and table_with(state, move.second) != NONE
        return refuse_unless(both, NO_SWAP) | swap_refusals(state, special, move.second)
    return idle_refusals(state, special)


@rule
def _pairing_refusals(state: State, first: int, second: int) -> int:
    player = mover(state)
    if state.phase == Phase.SEARCH:
        found = owns(state, player, first) and contains(state, state.draw, second)
        unequal = rank_refusals(state, first, second)
        return refuse_unless(found and not unequal, NOT_FOUND) | unequal
    on_table = contains(state, player.table, first) and contains(state, player.table, second)
    own = owns(state, player, first) and owns(state, player, second)
    return refuse_unless(own, NOT_OWN) | match_refusals(state, first, second, on_table)


@rule
def _phase_refusals(state: State, verb: int) -> int:
    if state.phase == Phase.DRAW:
        return refuse_unless(verb in (Verb.DRAW, Verb.TAKE), TAKE_FIRST)
    if state.phase == Phase.SEARCH:
        return refuse_unless(verb in (Verb.MATCH, Verb.DONE), STILL_SEARCHING)
    return ALLOWED


@rule
def _verb_refusals(state: State, move: Move) -> int:
    player = mover(state)
    if move.verb == Verb.DRAW:
        return refill_refusals(state) | refuse_unless(can_draw(state), NOTHING_TO_DRAW)
    if move.verb == Verb.TAKE:
        there = contains(state, state.discard, move.card)
        picked = pick_refusals(state, move.card) if there else NOT_DISCARDED
        return refill_refusals(state) | discard_pile_refusals(state) | picked
    if move.verb == Verb.MATCH:
        return _pairing_refusals(state, move.first, move.second)
    if move.verb == Verb.PLAY:
        held = refuse_unless(contains(state, player.specials, move.card), NOT_HELD)
        return (
            refuse_unless(state.phase == Phase.ACT, ONLY_WHEN_ACTING)
            | held
            | _target_refusals(state, move)
        )
    if state.phase == Phase.SEARCH and move.verb == Verb.DONE:
        return ALLOWED
    duties = duty_refusals(state, can_match(state))
    if move.verb == Verb.DONE:
        return duties | refuse_unless(not must_discard(state), MUST_DISCARD)
    in_hand = refuse_unless(contains(state, player.hand, move.card), NOT_IN_HAND)
    return duties | in_hand | refuse_unless(must_discard(state), TOO_FEW_TO_DISCARD)


@rule
def refusals(state: State, move: Move) -> int:
    """Every reason to refuse `move`."""
    return _phase_refusals(state, move.verb) | _verb_refusals(state, move)
