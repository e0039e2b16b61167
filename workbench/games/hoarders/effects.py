"""Running an ability: its cost, its effects, and the automatic abilities that it sets off."""

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import cards, events, tokens
from workbench.games.hoarders import state as s
from workbench.games.hoarders.card_tables import COLOURS, Ability, Effect
from workbench.games.hoarders.checks import copy_to_use
from workbench.games.hoarders.moves import colour_taken
from workbench.games.hoarders.state import State, ability_of, count_for, mover
from workbench.kit import NONE, Move, card_at, emit, face_of, find, left_of, put, rule, take
from workbench.kit.custom import Request, ask

LONGEST_CHAIN = 20  # how often gains may set abilities off in one move


@rule
def _affect_tokens(
    state: State, effect: Effect, actor: int, seat: int, amount: int, move: Move
) -> None:
    colour = colour_taken(move) if effect.colour == b.CHOSEN else effect.colour
    if effect.op == b.GAIN:
        tokens.gain(state, seat, colour, amount)
    elif effect.op == b.LOSE:
        tokens.lose(state, seat, colour, amount)
    elif effect.op == b.STEAL:
        tokens.steal(state, actor, seat, colour, amount)
    elif effect.op == b.CONVERT:
        tokens.convert(state, actor, move)
    else:
        tokens.exchange(state, actor, seat, move)


@rule
def _affect_cards(
    state: State, op: int, actor: int, seat: int, amount: int, move: Move, source: int
) -> None:
    if op == b.DRAW:
        cards.draw(state, seat, amount, True)
    elif op in (b.DISCARD, b.TAKE_FROM_HAND):
        cards.lose_at_random(state, seat, amount, NONE if op == b.DISCARD else actor)
    elif op in (b.TAKE_DISCARDED, b.TAKE_TOP_DISCARD):
        cards.take_discard(state, actor, move.second if op == b.TAKE_DISCARDED else NONE)
    elif op == b.REMOVE_HOARDER:
        cards.remove_hoarder(state, actor, seat, move.first, source)
    elif op == b.TAKE_OVER:
        cards.take_over(state, actor, seat, move.first)
    elif op == b.REMOVE_RESTRICTION:
        cards.remove_restriction(state, actor, seat)
    elif op == b.SEE_GOAL:
        cards.see_goal(state, actor, seat)
    elif op == b.SEE_HAND:
        cards.see_hand(state, actor, seat)
    elif op == b.SWAP_GOALS:
        cards.swap_goals(state, actor, seat)


@rule
def aimed_at(state: State, effect: Effect, actor: int, move: Move) -> tuple[int, int]:
    """The first seat that an effect acts on, and how many seats from there in playing order."""
    if effect.whom == b.TARGET:
        return move.seat, 1
    if effect.whom == b.OTHERS:
        return left_of(state, actor), state.seats - 1
    return actor, 1 if effect.whom == b.YOU else state.seats


@rule
def ask_custom(
    state: State, effect: Effect, asked: int, actor: int, amount: int, move: Move
) -> int:
    target = move.seat if effect.whom == b.TARGET else NONE
    return ask(state, effect.op - b.CUSTOM, asked, actor, target, amount, effect.colour)


@rule
def _resolve(state: State, ability: Ability, actor: int, move: Move, source: int) -> None:
    """Carry out the effects of the card `source` in order, with the choices in `move`."""
    holds = True
    for index in range(ability.first, ability.first + ability.count):
        effect = state.book.effects[index]
        if not effect.continues:
            holds = count_for(state, actor, effect.if_count) >= effect.if_least
            if not holds:
                emit(state, events.UNMET, actor, amount=effect.if_least)
        if not holds:
            continue
        amount = effect.amount * count_for(state, actor, effect.per)
        if amount == 0:
            emit(state, events.FIZZLED, actor)
            continue
        if effect.op >= b.CUSTOM:
            ask_custom(state, effect, Request.ACT, actor, amount, move)
            continue
        seat, seats = aimed_at(state, effect, actor, move)
        for _ in range(seats):
            if effect.op <= b.EXCHANGE:
                _affect_tokens(state, effect, actor, seat, amount, move)
            else:
                _affect_cards(state, effect.op, actor, seat, amount, move, source)
            seat = left_of(state, seat)


@rule
def _pay(state: State, ability: Ability, move: Move) -> None:
    """H7: pay the tokens and the discards of a cost."""
    player, seat = mover(state), state.to_move
    for colour in range(COLOURS):
        if ability.pay[colour]:
            tokens.return_to_pool(state, seat, colour, ability.pay[colour], events.PAID)
    for slot in range(ability.discards):
        face = move.cards[slot] - 1
        in_hand = find(state, player.hand, face) != NONE
        pile = player.hand if in_hand else player.holding
        card = cards.discard_at(state, pile, find(state, pile, face))
        emit(state, events.PAID_CARD if in_hand else events.PAID_HELD, seat, card)


@rule
def _tap(state: State, ability: Ability, move: Move) -> int:
    """Mark the Hoarder that `move` uses, or remove it if that is its cost, and return it."""
    hoarders, option = mover(state).hoarders, move.option
    index = copy_to_use(state, move.card, option)
    card, anytime = card_at(hoarders, index), ability.timing == b.ANYTIME
    if not state.triggered:
        state.cards[card].marks |= s.ANYTIME_USED << option if anytime else s.USED
        state.hoarded |= not anytime
    event = events.USED_ANYTIME if anytime else events.HOARDED
    emit(state, event, state.to_move, card, amount=option + 1)
    if ability.removes_itself and not state.waived:
        emit(state, events.PAID_ITSELF, state.to_move, cards.discard_at(state, hoarders, index))
    return card


@rule
def activate(state: State, move: Move) -> None:
    """Use a Hoarder's ability, or play an action or a reaction (H11)."""
    ability, seat = ability_of(state, move.card, move.option), state.to_move
    if move.verb == s.USE:
        card = _tap(state, ability, move)
    else:
        card = take(state, mover(state).hand, move.card)
        reaction = s.kind_of(state, move.card) == b.REACTION
        emit(state, events.REACTED if reaction else events.PLAYED, seat, card)
    if not state.waived:
        _pay(state, ability, move)
    _resolve(state, ability, seat, move, card)
    if move.verb == s.PLAY:
        put(state, state.discard, card)
        emit(state, events.RESOLVED, seat, card)


@rule
def _next_cue(state: State) -> tuple[int, int]:
    """Take a waiting cue, the mover's first. Return its seat (or NONE) and the cue."""
    seat = state.to_move
    for _ in range(state.seats):
        for cue in range(b.CUES):
            if state.players[seat].cued[cue]:
                state.players[seat].cued[cue] -= 1
                return seat, cue
        seat = left_of(state, seat)
    return NONE, NONE


@rule
def answer_cues(state: State, move: Move) -> None:
    """H24: run automatic abilities until none waits. They ask for no choice, so ignore `move`."""
    chain = 0
    seat, cue = _next_cue(state)
    while seat != NONE:
        hoarders = state.players[seat].hoarders
        for index in range(hoarders.size):
            card = card_at(hoarders, index)
            face = face_of(state, card)
            for option in range(state.book.faces[face].count):
                ability = ability_of(state, face, option)
                met = count_for(state, seat, ability.if_count) >= ability.if_least
                if not (met and ability.cues >> cue & 1):
                    continue
                chain += cue != b.TURN_START
                if chain <= LONGEST_CHAIN:
                    emit(state, events.SET_OFF, seat, card, amount=option + 1)
                    _resolve(state, ability, seat, move, card)
        seat, cue = _next_cue(state)
    if chain > LONGEST_CHAIN:
        emit(state, events.CHAIN_STOPPED, state.to_move, amount=LONGEST_CHAIN)
