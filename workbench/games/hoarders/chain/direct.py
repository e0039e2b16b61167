"""A short cut for `direct` abilities, such as "Gain 2 red", which most cards have.

It gives the same results as the long way, which `steps` takes and `effect_worth` judges.
"""

from workbench.games.hoarders.chain.steps import colour_for, end_ability, named_face
from workbench.games.hoarders.effects.declaring import Context
from workbench.games.hoarders.effects.dispatch import (
    act_by_kind,
    is_stopped,
    new_context,
    worth_by_kind,
)
from workbench.games.hoarders.model.card_tables import Ability, Instruction
from workbench.games.hoarders.model.chain import Frame
from workbench.games.hoarders.model.enums import Subject
from workbench.games.hoarders.model.instructions import Op
from workbench.games.hoarders.model.standing import protector
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, rule


@rule
def _context(state: State, row: Instruction, move: Move, card: int) -> Context:
    actor, colour = state.to_move, colour_for(row, move, row.named, NONE)
    seat = actor if row.subject == Subject.YOU else move.seat
    return new_context(actor, seat, row.amount, colour, card, row, actor, named_face(row, move), 0)


@rule
def resolve_directly(state: State, frame: Frame, ability: Ability, move: Move) -> None:
    """Carry out the whole ability, in a deck where no card can interrupt it."""
    for index in range(ability.first + ability.costs, ability.first + ability.count):
        row = state.tables.instructions[index]
        if row.op == Op.EFFECT:
            context = _context(state, row, move, frame.card)
            if not is_stopped(state, context.actor, context.seat, row.guard):
                act_by_kind(row.kind, state, context, move)
    end_ability(state, frame)
    state.event_depth = 0


@rule
def direct_worth(state: State, ability: Ability, move: Move) -> int:
    """What its effects would be worth to the mover."""
    total = 0
    for index in range(ability.first + ability.costs, ability.first + ability.count):
        row = state.tables.instructions[index]
        if row.op == Op.EFFECT:
            context = _context(state, row, move, NONE)
            if protector(state, context.actor, context.seat, row.guard) == NONE:
                total += worth_by_kind(row.kind, state, context, move)
    return total
