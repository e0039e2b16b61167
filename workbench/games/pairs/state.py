"""The state of a game of Pairs, and what its rules read from it."""

from typing import Annotated

from workbench.games.pairs.cards import FIRST_CUSTOM, is_ranked, rank_of
from workbench.kit import MAX_SEATS, NONE, BaseState, Pile, Record, contains, face_at, rule, take
from workbench.kit.custom import Keys

AWARD_SLOT = 0  # of a designer's award rule, in `custom_keys`


class Switches(Record):
    colours: int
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


@rule
def slot_of(special: int) -> int:
    """The slot of a designer's special."""
    return AWARD_SLOT + 1 + special - FIRST_CUSTOM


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
        ranks |= 1 << rank_of(face_at(state, pile, index))
    return ranks


@rule
def holds_a_pair(state: State, pile: Pile) -> bool:
    ranks = 0
    for index in range(pile.size):
        rank = 1 << rank_of(face_at(state, pile, index))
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
    return is_ranked(first) and is_ranked(second)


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
