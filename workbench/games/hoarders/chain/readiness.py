"""Whether the mover can use an ability whose timing, costs or choices are out of the ordinary."""

from workbench.games.hoarders.chain.allowing import next_answer
from workbench.games.hoarders.chain.prompts import prompt_for
from workbench.games.hoarders.chain.reacting import is_cued
from workbench.games.hoarders.model import reasons
from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.costs import can_pay, may_trade
from workbench.games.hoarders.model.enums import ALL_COLOURS, Phase, Timing
from workbench.games.hoarders.model.queries import copy_to_use, in_play, kind_of, top_frame
from workbench.games.hoarders.model.scope import Scope, holds, new_scope, scope_for
from workbench.games.hoarders.model.state import State
from workbench.kit import ALLOWED, NONE, card_at, refuse_unless, rule


@rule
def opening_scope(state: State, ability: Ability, face: int, target: int) -> Scope:
    """The scope with which the mover would begin an ability of the card `face`."""
    seat, card = state.to_move, NONE
    if ability.reads_card:
        index = copy_to_use(state, face, ability.option, ability.timing != Timing.HOARDING)
        if index != NONE:
            card = card_at(in_play(state, seat, kind_of(state, face)), index)
    if state.phase == Phase.RESPOND:
        colours = ALL_COLOURS if ability.cue == NONE else state.tables.cues[ability.cue].colours
        return scope_for(top_frame(state).cause, colours, seat, card, target)
    return new_scope(seat, card, target, target)


@rule
def _moment_refusals(state: State, ability: Ability, scope: Scope) -> int:
    if ability.timing == Timing.RESPONSE:
        cue, cause = (
            state.tables.cues[ability.cue],
            state.chain.frames[max(state.chain.depth - 1, 0)].cause,
        )
        is_due = state.phase == Phase.RESPOND and is_cued(cue, cause, scope.actor, scope.card)
        return refuse_unless(is_due, reasons.NOTHING_TO_ANSWER)
    if state.triggered or ability.timing < Timing.OWN_TURN:
        return ALLOWED
    is_own = state.to_move == state.turn
    return refuse_unless(is_own == (ability.timing == Timing.OWN_TURN), reasons.WRONG_TURN)


@rule
def readiness_refusals(state: State, ability: Ability, face: int) -> int:
    """The reasons against an ability of the card `face` besides the cost that a move pays."""
    scope = opening_scope(state, ability, face, NONE)
    refusals = _moment_refusals(state, ability, scope)
    if refusals & reasons.NOTHING_TO_ANSWER:
        return refusals
    refusals |= refuse_unless(holds(state, scope, ability.test), reasons.CONDITION_UNMET)
    is_allowed = may_trade(state, scope, ability.first, ability.count)
    refusals |= refuse_unless(is_allowed, reasons.CANNOT_RECEIVE)
    if ability.costs > ability.prepaid and not state.waived:
        can = can_pay(state, scope, ability.first, ability.costs, ability.prepaid)
        refusals |= refuse_unless(can, reasons.CANNOT_AFFORD)
    if ability.opening != NONE:
        step = ability.first + ability.opening
        prompt = prompt_for(state, scope, step, state.tables.instructions[step].asks, 1)
        refusals |= refuse_unless(
            next_answer(state, scope, prompt, 0) != NONE, reasons.NOTHING_TO_CHOOSE
        )
    return refusals
