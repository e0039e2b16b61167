"""Running an ability: its cost, its effects, and the automatic abilities that it sets off."""

from workbench.games.hoarders.effects.dispatch import apply_effect
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.enums import COLOURS, CUES, CardKind, Cue, Mark, Timing, Verb
from workbench.games.hoarders.model.queries import (
    ability_of,
    condition_holds,
    kind_of,
    mover,
    printed,
)
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import discard_at
from workbench.games.hoarders.ops.tokens import return_to_pool
from workbench.games.hoarders.rules.checks import copy_to_use
from workbench.kit import NONE, Move, card_at, emit, face_of, find, left_of, put, rule, take

MAX_CHAIN = 20  # how often gains may set abilities off in one move


@rule
def _resolve(state: State, ability: Ability, actor: int, move: Move, source: int) -> None:
    """Carry out the effects of the card `source` in order, with the choices in `move`."""
    holds = True
    for index in range(ability.first, ability.first + ability.count):
        effect = state.tables.effects[index]
        if not effect.continues:
            holds = condition_holds(state, actor, effect.if_count, effect.if_least)
            if not holds:
                emit(state, events.UNMET, actor, amount=effect.if_least)
        if holds:
            apply_effect(state, effect, actor, move, source)


@rule
def _pay(state: State, ability: Ability, move: Move) -> None:
    """H7: pay the tokens and the discards of a cost."""
    player, seat = mover(state), state.to_move
    for colour in range(COLOURS):
        if ability.pay[colour]:
            return_to_pool(state, seat, colour, ability.pay[colour], events.PAID)
    for slot in range(ability.discards):
        face = move.cards[slot] - 1
        in_hand = find(state, player.hand, face) != NONE
        pile = player.hand if in_hand else player.holding
        card = discard_at(state, pile, find(state, pile, face))
        emit(state, events.PAID_CARD if in_hand else events.PAID_HELD, seat, card)


@rule
def _use_hoarder(state: State, ability: Ability, move: Move) -> int:
    """Mark the Hoarder that `move` uses, or remove it if that is its cost, and return it."""
    hoarders, option = mover(state).hoarders, move.option
    anytime = ability.timing == Timing.ANYTIME
    index = copy_to_use(state, move.card, option, anytime)
    card = card_at(hoarders, index)
    if not state.triggered:
        state.cards[card].marks |= Mark.ANYTIME_USED << option if anytime else Mark.USED
        state.hoarded |= not anytime
    event = events.USED_ANYTIME if anytime else events.HOARDED
    emit(state, event, state.to_move, card, amount=option + 1)
    if ability.removes_itself and not state.waived:
        emit(state, events.PAID_ITSELF, state.to_move, discard_at(state, hoarders, index))
    return card


@rule
def activate(state: State, move: Move) -> None:
    """Use a Hoarder's ability, or play an action or a reaction (H11)."""
    ability, seat = ability_of(state, move.card, move.option), state.to_move
    if move.verb == Verb.USE:
        card = _use_hoarder(state, ability, move)
    else:
        card = take(state, mover(state).hand, move.card)
        reaction = kind_of(state, move.card) == CardKind.REACTION
        emit(state, events.REACTED if reaction else events.PLAYED, seat, card)
    if not state.waived:
        _pay(state, ability, move)
    _resolve(state, ability, seat, move, card)
    if move.verb == Verb.PLAY:
        put(state, state.discard, card)
        emit(state, events.RESOLVED, seat, card)


@rule
def _next_cue(state: State) -> tuple[int, int]:
    """Take a waiting cue, the mover's first. Return its seat (or NONE) and the cue."""
    seat = state.to_move
    for _ in range(state.seats):
        for cue in range(CUES):
            if state.players[seat].cued[cue]:
                state.players[seat].cued[cue] -= 1
                return seat, cue
        seat = left_of(state, seat)
    return NONE, NONE


@rule
def run_automatic_abilities(state: State, move: Move) -> None:
    """H24: run automatic abilities until none waits. They ask for no choice, so ignore `move`."""
    chain = 0
    seat, cue = _next_cue(state)
    while seat != NONE:
        hoarders = state.players[seat].hoarders
        for index in range(hoarders.size):
            card = card_at(hoarders, index)
            face = face_of(state, card)
            for option in range(printed(state, face).count):
                ability = ability_of(state, face, option)
                met = condition_holds(state, seat, ability.if_count, ability.if_least)
                if not (met and ability.cues >> cue & 1):
                    continue
                chain += cue != Cue.TURN_START
                if chain <= MAX_CHAIN:
                    emit(state, events.SET_OFF, seat, card, amount=option + 1)
                    _resolve(state, ability, seat, move, card)
        seat, cue = _next_cue(state)
    if chain > MAX_CHAIN:
        emit(state, events.CHAIN_STOPPED, state.to_move, amount=MAX_CHAIN)
