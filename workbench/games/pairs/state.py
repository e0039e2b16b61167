"""The state of a game of Pairs, and what its rules read from it."""

from typing import Annotated

from workbench.games.pairs.cards import RANKS, WHOLE_DECK, Role, specials
from workbench.kit import (
    MAX_SEATS,
    NONE,
    BaseState,
    Constants,
    Pile,
    Record,
    Small,
    contains,
    face_at,
    rule,
    take,
)
from workbench.kit.custom import MAX_CUSTOM_RULES, Keys

RANK_COUNT = len(RANKS)
MAX_SPECIAL_FACES = len(specials(WHOLE_DECK)) + MAX_CUSTOM_RULES

# Where a designer's rules lie in `custom_keys`. Specials may take the last two if these are free.
AWARD_SLOT, FIRST_SPECIAL_SLOT = 0, 1
ENDING_SLOT, TIE_BREAK_SLOT = MAX_CUSTOM_RULES - 2, MAX_CUSTOM_RULES - 1


class Switches(Record):
    table_size: int
    discard_pick: int
    reshuffle: bool
    table_pairs: bool
    must_match: bool
    redraw_from: int
    ending: int
    round_limit: int
    award: int
    award_every: int
    award_tie: int
    award_shows: int
    award_spends_card: bool
    traveller_suits: int
    crone_target: int
    watcher: int
    piles_out: int
    going_out: bool
    ending_rule: int
    tie_break: int


class Special(Constants):
    """A special's `Definition`, as the rules read it."""

    role: Small
    suits: Small  # a bit for each of `SUITS`
    slot: Small  # of a designer's special


class Player(Record):
    age: int  # or NONE
    lot: int  # among players with no age, the lower lot is the older
    table: Pile
    hand: Pile
    specials: Pile
    pairs: Pile  # two cards to a pair, the earliest first


class State(BaseState):
    rules: Switches
    gone_out: int  # 1 once a table has been empty, for a later ending
    draw: Pile
    discard: Pile
    stock: Pile
    players: Annotated[list[Player], MAX_SEATS]
    custom_keys: Keys
    first_suit: int  # the suits in the deck are a run of `SUITS`
    suit_bits: int  # so many low bits of a ranked face give its suit, and the rest its rank
    special_faces: Annotated[list[Special], MAX_SPECIAL_FACES]


@rule
def rank_of(state: State, face: int) -> int:
    return face >> state.suit_bits


@rule
def suit_of(state: State, face: int) -> int:
    """The index of a ranked card's suit in `SUITS`."""
    return state.first_suit + (face & (1 << state.suit_bits) - 1)


@rule
def is_ranked(state: State, face: int) -> bool:
    return 0 <= face < RANK_COUNT << state.suit_bits


@rule
def _special(state: State, face: int) -> Special:
    return state.special_faces[face - (RANK_COUNT << state.suit_bits)]


@rule
def role_of(state: State, face: int) -> int:
    """A special's role, and NONE for anything else."""
    return _special(state, face).role if face >= RANK_COUNT << state.suit_bits else NONE


@rule
def slot_of(state: State, special: int) -> int:
    """The slot of a designer's special."""
    return _special(state, special).slot


@rule
def is_wild(state: State, face: int) -> bool:
    role = role_of(state, face)
    return role == Role.WHEEL or role == Role.JOKER


@rule
def in_suits_of(state: State, special: int, face: int) -> bool:
    """Whether the ranked card `face` has a suit of this Wheel, Joker, Hunter or Traveller."""
    return _special(state, special).suits >> suit_of(state, face) & 1 == 1


@rule
def find_role(state: State, pile: Pile, role: int) -> int:
    """The face of the first card in `pile` that has `role`, or NONE."""
    for index in range(pile.size):
        if role_of(state, face_at(state, pile, index)) == role:
            return face_at(state, pile, index)
    return NONE


@rule
def mover(state: State) -> Player:
    return state.players[state.to_move]


@rule
def owns(state: State, player: Player, face: int) -> bool:
    """Whether a ranked card is on the player's table or in their hand."""
    return contains(state, player.hand, face) or contains(state, player.table, face)


@rule
def own_count(player: Player) -> int:
    return player.hand.size + player.table.size


@rule
def own_face(state: State, player: Player, index: int) -> int:
    """One of the player's ranked cards, counting through the hand and then the table."""
    if index < player.hand.size:
        return face_at(state, player.hand, index)
    return face_at(state, player.table, index - player.hand.size)


@rule
def take_own(state: State, player: Player, face: int) -> int:
    return take(state, player.hand if contains(state, player.hand, face) else player.table, face)


@rule
def ranks_in(state: State, pile: Pile) -> int:
    """The ranks in `pile`, as a bit mask."""
    ranks = 0
    for index in range(pile.size):
        ranks |= 1 << rank_of(state, face_at(state, pile, index))
    return ranks


@rule
def holds_a_pair(state: State, pile: Pile) -> bool:
    ranks = 0
    for index in range(pile.size):
        rank = 1 << rank_of(state, face_at(state, pile, index))
        if ranks & rank:
            return True
        ranks |= rank
    return False


@rule
def pair_count(state: State, seat: int) -> int:
    return state.players[seat].pairs.size // 2


@rule
def is_pure(state: State, pairs: Pile, pair: int) -> bool:
    first, second = face_at(state, pairs, 2 * pair), face_at(state, pairs, 2 * pair + 1)
    return is_ranked(state, first) and is_ranked(state, second)


@rule
def pure_pairs(state: State, seat: int) -> int:
    count = 0
    for pair in range(pair_count(state, seat)):
        count += is_pure(state, state.players[seat].pairs, pair)
    return count


@rule
def is_older(state: State, seat: int, other: int) -> bool:
    """P4: by age, then by seat; among players with no age, by lot."""
    one, two = state.players[seat], state.players[other]
    if one.age != two.age:
        return one.age > two.age
    if one.age == NONE and seat != other and one.lot != two.lot:
        return one.lot < two.lot
    return seat < other
