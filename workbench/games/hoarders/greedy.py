"""The `greedy` bot: it makes the move that is worth most now, and is done when none is worth any.

It goes by effects and never by a card's name, so it can play any deck.
"""

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import state as s
from workbench.games.hoarders import worth
from workbench.games.hoarders.card_tables import COLOURS, Ability, Effect
from workbench.games.hoarders.effects import aimed_at, ask_custom
from workbench.games.hoarders.moves import colour_taken, given, taken
from workbench.games.hoarders.state import State, count_for, mover, shortfall
from workbench.games.hoarders.worth import CARD, NEEDED_TOKEN, card_worth, own_tokens, rival_token
from workbench.kit import NONE, Move, left_of, rule, top_face
from workbench.kit.custom import Request

_DONE, _NEVER = 0, -1
_LONGEST_TURN = 40  # moves; cards that fetch each other would otherwise never stop


@rule
def _trade(state: State, effect: Effect, move: Move) -> int:
    total = 0
    for colour in range(COLOURS):
        change = taken(move, colour) - given(move, colour)
        if change:
            total += own_tokens(state, colour, change)
            if effect.op == b.EXCHANGE:
                total += change * rival_token(state, move.seat, colour)
    return total


@rule
def _tokens(state: State, op: int, seat: int, colour: int, amount: int) -> int:
    """The worth of `seat`'s gaining, losing or being robbed of tokens."""
    if op == b.GAIN:
        change = min(amount, state.pool[colour]) if s.may_receive(state, seat, colour) else 0
    else:
        change = -min(amount, state.players[seat].tokens[colour])
    if seat == state.to_move:
        return own_tokens(state, colour, change)
    harm = -change * rival_token(state, seat, colour)
    return harm + own_tokens(state, colour, -change) if op == b.STEAL else harm


@rule
def _draws(state: State, seat: int, amount: int) -> int:
    if s.bans_on(state, seat) & b.NO_EXTRA_DRAWING:
        return 0
    drawn = min(amount, state.draw.size + state.discard.size)
    return drawn * CARD if seat == state.to_move else -drawn * CARD // 4


@rule
def _swap(state: State, seat: int) -> int:
    mine, theirs = top_face(state, mover(state).goal), worth.known_goal(state, seat)
    if theirs == NONE:
        lead = worth.lead_of(state, seat) - 2 * worth.lead_of(state, state.to_move)
        return lead * NEEDED_TOKEN // 4
    gained = shortfall(state, state.to_move, mine) - shortfall(state, state.to_move, theirs)
    setback = shortfall(state, seat, mine) - shortfall(state, seat, theirs)
    return gained * NEEDED_TOKEN + setback * NEEDED_TOKEN // state.seats


@rule
def _pardon(state: State, seat: int) -> int:
    if seat != state.to_move:
        return -CARD
    bans = state.book.faces[top_face(state, mover(state).restriction)].bans
    needed = worth.needed_colours(state, top_face(state, mover(state).goal))
    return 9 * NEEDED_TOKEN if bans & (needed | ~b.ALL_COLOURS) else 0


@rule
def _removal(state: State, seat: int, face: int) -> int:
    if seat == state.to_move:
        return -2 * CARD
    return CARD // 2 + worth.hindrance(state, seat, state.book.faces[face].yields)


@rule
def _cards(state: State, op: int, seat: int, amount: int, move: Move) -> int:
    if op == b.DRAW:
        return _draws(state, seat, amount)
    if op in (b.DISCARD, b.TAKE_FROM_HAND):
        lost = min(amount, state.players[seat].hand.size)
        each = -CARD if seat == state.to_move else CARD // 2 + 2 * worth.lead_of(state, seat)
        return lost * (each + CARD if op == b.TAKE_FROM_HAND else each)
    if op in (b.TAKE_DISCARDED, b.TAKE_TOP_DISCARD):
        face = move.second if op == b.TAKE_DISCARDED else top_face(state, state.discard)
        return 0 if face == NONE or face == move.card else card_worth(state, face)
    if op in (b.REMOVE_HOARDER, b.TAKE_OVER):
        gained = card_worth(state, move.first) if op == b.TAKE_OVER else 0
        return gained + _removal(state, seat, move.first)
    if op == b.REMOVE_RESTRICTION:
        return _pardon(state, seat)
    if op == b.SWAP_GOALS:
        return _swap(state, seat)
    if op == b.SEE_GOAL:
        unknown = worth.known_goal(state, seat) == NONE
        return CARD + worth.lead_of(state, seat) if unknown else 0
    return CARD // 4


@rule
def _cost(state: State, ability: Ability, move: Move) -> int:
    player, cost = mover(state), 0
    for colour in range(COLOURS):
        if ability.pay[colour]:
            cost -= own_tokens(state, colour, 0 - ability.pay[colour])
    for slot in range(ability.discards):
        cost += card_worth(state, move.cards[slot] - 1)
    if ability.removes_itself:
        # A Hoarder that brings needed tokens is cashed in only near the end.
        missing = shortfall(state, state.to_move, top_face(state, player.goal))
        cost += CARD * missing if worth.brings_needed(state, move.card) else CARD
    if move.verb == s.PLAY and player.hand.size <= state.rules.hand_limit:
        cost += CARD * 3 // 4
    return cost


@rule
def _prefer_ability(state: State, move: Move) -> int:
    ability, actor = s.ability_of(state, move.card, move.option), state.to_move
    total = 0
    for index in range(ability.first, ability.first + ability.count):
        effect = state.book.effects[index]
        if effect.if_least and count_for(state, actor, effect.if_count) < effect.if_least:
            continue
        if effect.op in (b.CONVERT, b.EXCHANGE):
            total += _trade(state, effect, move)
            continue
        amount = effect.amount
        if effect.per != NONE:
            amount *= count_for(state, actor, effect.per)
        if effect.op >= b.CUSTOM:
            total += ask_custom(state, effect, Request.WORTH, actor, amount, move) if amount else 0
            continue
        colour = colour_taken(move) if effect.colour == b.CHOSEN else effect.colour
        seat, seats = aimed_at(state, effect, actor, move)
        for _ in range(seats):
            if effect.op <= b.STEAL:
                total += _tokens(state, effect.op, seat, colour, amount)
            else:
                total += _cards(state, effect.op, seat, amount, move)
            seat = left_of(state, seat)
    if total <= 0 or (move.verb == s.USE and ability.free and not ability.removes_itself):
        return total
    return total - _cost(state, ability, move)


@rule
def _prefer_permanent(state: State, move: Move) -> int:
    face, seat = move.card, move.seat
    if s.kind_of(state, face) == b.HOARDER:
        return card_worth(state, face)
    if s.kind_of(state, face) == b.GOAL:
        present = top_face(state, mover(state).goal)
        if face == present:
            return _NEVER
        return worth.goal_distance(state, present) - worth.goal_distance(state, face)
    if seat == state.to_move:
        return _NEVER
    bans = state.book.faces[face].bans
    general = CARD + 5 * worth.lead_of(state, seat) if bans & ~b.ALL_COLOURS else 0
    return general + worth.hindrance(state, seat, bans)


@rule
def score_move(state: State, move: Move) -> int:
    if move.verb in (s.DONE, s.DRAW):
        return _DONE
    if move.verb in (s.PICK, s.DISCARD):
        kept = card_worth(state, move.card)
        return kept if move.verb == s.PICK else -kept
    if state.turn_moves >= min(_LONGEST_TURN, state.rules.turn_limit // 2):
        return _NEVER
    if move.verb == s.PLAY and s.kind_of(state, move.card) < b.ACTION:
        score = _prefer_permanent(state, move)
    else:
        score = _prefer_ability(state, move)
    return score if score > 0 else _NEVER
