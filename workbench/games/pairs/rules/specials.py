"""What each special does (P19 to P28)."""

from workbench.games.pairs import events
from workbench.games.pairs.cards import Role
from workbench.games.pairs.enums import Phase, Verb
from workbench.games.pairs.rules import checks
from workbench.games.pairs.state import (
    State,
    find_role,
    holds_a_pair,
    is_pure,
    is_wild,
    mover,
    pair_count,
    rank_of,
    role_of,
    slot_of,
    take_own,
)
from workbench.kit import (
    NONE,
    Move,
    card_at,
    emit,
    end_follow_up,
    face_at,
    find,
    left_of,
    move_all,
    put,
    rule,
    show,
    shuffle,
    take,
    take_at,
    take_top,
)
from workbench.kit.custom import Request, ask


@rule
def lay_pair(state: State, first: int, second: int) -> None:
    put(state, mover(state).pairs, first)
    put(state, mover(state).pairs, second)


@rule
def _wild(state: State, special: int, face: int) -> None:
    wild, own = take(state, mover(state).specials, special), take_own(state, mover(state), face)
    lay_pair(state, own, wild)
    kind = events.WHEELED if role_of(state, special) == Role.WHEEL else events.JOKED
    emit(state, kind, state.to_move, wild, second=own)


@rule
def _hunter(state: State, prey: int, partner: int) -> None:
    victim = checks.table_with(state, prey)
    taken = take(state, state.players[victim].table, prey)
    own = take_own(state, mover(state), partner)
    lay_pair(state, own, taken)
    emit(state, events.HUNTED, state.to_move, taken, victim, own)


@rule
def _traveller(state: State, giving: int, taking: int) -> None:
    other = checks.table_with(state, taking)
    mine, theirs = mover(state).table, state.players[other].table
    given, taken = take(state, mine, giving), take(state, theirs, taking)
    put(state, theirs, given)
    put(state, mine, taken)
    emit(state, events.TRAVELLED, state.to_move, given, other, taken)


@rule
def rob(state: State, thief: int, victim: int, event: int) -> None:
    """P24: take the earliest pure pair, else the earliest."""
    pairs, chosen = state.players[victim].pairs, 0
    for pair in range(pair_count(state, victim)):
        if is_pure(state, pairs, pair):
            chosen = pair
            break
    first, second = take_at(state, pairs, 2 * chosen), take_at(state, pairs, 2 * chosen)
    put(state, state.players[thief].pairs, first)
    put(state, state.players[thief].pairs, second)
    emit(state, event, thief, first, victim, second)


@rule
def _crone(state: State) -> None:
    rob(state, state.to_move, checks.crone_victim(state), events.ROBBED)


@rule
def _next_of_rank(state: State, upper: int) -> int:
    """The index of the next discard below `upper` that has its rank, or NONE."""
    rank = rank_of(state, face_at(state, state.discard, upper))
    for lower in range(upper - 1, -1, -1):
        if rank_of(state, face_at(state, state.discard, lower)) == rank:
            return lower
    return NONE


@rule
def _watcher(state: State) -> None:
    if not holds_a_pair(state, state.discard):
        emit(state, events.FOUND_NOTHING, state.to_move)
    upper = state.discard.size - 1
    while upper > 0:
        lower = _next_of_rank(state, upper)
        if lower != NONE:
            first, second = (
                take_at(state, state.discard, upper),
                take_at(state, state.discard, lower),
            )
            lay_pair(state, first, second)
            emit(state, events.WATCHED, state.to_move, first, second=second)
            upper -= 1
        upper -= 1


@rule
def _darkness(state: State) -> None:
    state.phase = Phase.SEARCH
    show(state, state.draw, 1 << state.to_move)
    emit(state, events.SEARCHED, state.to_move, amount=state.draw.size)


@rule
def _omnihedron(state: State) -> None:
    count = checks.table_card_count(state)
    for seat in range(state.seats):
        move_all(state, state.players[seat].table, state.draw)
    shuffle(state, state.draw)
    emit(state, events.GATHERED, state.to_move, amount=count)
    seat = state.to_move
    for _ in range(count):
        seat, card = left_of(state, seat), take_top(state, state.draw)
        put(state, state.players[seat].table, card)
        emit(state, events.REDEALT, seat, card)


@rule
def _return_to_stock(state: State, special: int) -> None:
    card = take(state, mover(state).specials, special)
    put(state, state.stock, card)
    emit(state, events.RETURNED, state.to_move, card)
    shuffle(state, state.stock)
    emit(state, events.STOCK_SHUFFLED, state.to_move)


@rule
def play_special(state: State, move: Move) -> None:
    special, role, held = move.card, role_of(state, move.card), mover(state).specials
    if is_wild(state, special):
        _wild(state, special, move.first)
        return
    emit(state, events.PLAYED, state.to_move, card_at(held, find(state, held, special)))
    if role == Role.DARKNESS:
        _darkness(state)
        return
    if role == Role.HUNTER:
        _hunter(state, move.first, move.second)
    elif role == Role.TRAVELLER:
        _traveller(state, move.first, move.second)
    elif role == Role.CRONE:
        _crone(state)
    elif role == Role.WATCHER:
        _watcher(state)
    elif role == Role.OMNIHEDRON:
        _omnihedron(state)
    else:
        ask(state, slot_of(state, special), Request.ACT, state.to_move, move.seat)
    _return_to_stock(state, special)


@rule
def end_search(state: State, move: Move) -> None:
    """P27: the second decision of Darkness."""
    if move.verb == Verb.MATCH:
        own = take_own(state, mover(state), move.first)
        found = take(state, state.draw, move.second)
        lay_pair(state, own, found)
        emit(state, events.FOUND, state.to_move, found, second=own)
    else:
        emit(state, events.DECLINED, state.to_move)
    shuffle(state, state.draw)
    emit(state, events.DRAW_SHUFFLED, state.to_move)
    darkness = find_role(state, mover(state).specials, Role.DARKNESS)
    if darkness != NONE:
        _return_to_stock(state, darkness)
    end_follow_up(state, Phase.ACT)
