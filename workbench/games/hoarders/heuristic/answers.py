"""What an answer is worth to the mover: now, and for the rest of the ability."""

from workbench.games.hoarders.chain.asking import current_prompt
from workbench.games.hoarders.chain.prompts import Prompt, is_trade
from workbench.games.hoarders.effects.dispatch import effect_worth, new_aim
from workbench.games.hoarders.effects.worth import NEEDED_TOKEN, own_tokens_worth
from workbench.games.hoarders.heuristic.abilities import option_worth, steps_worth
from workbench.games.hoarders.model.enums import COLOURS, Colours
from workbench.games.hoarders.model.instructions import Op, Question
from workbench.games.hoarders.model.moves import taken
from workbench.games.hoarders.model.queries import printed, top_frame
from workbench.games.hoarders.model.scope import Scope, new_scope, scope_of, supposing
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, rule


@rule
def _borrowed_worth(state: State, scope: Scope, move: Move) -> int:
    ability = state.tables.abilities[printed(state, move.first).first + move.amount]
    user = new_scope(scope.actor, scope.card)
    worth = steps_worth(state, user, move, ability.first, ability.first + ability.count)
    return worth - 2 * NEEDED_TOKEN * ability.removes_itself


@rule
def _effect_worth(state: State, scope: Scope, prompt: Prompt, move: Move) -> int:
    """The worth of the effect at hand, with what `move` names."""
    row, question = state.tables.instructions[prompt.step], prompt.question
    if is_trade(row):
        total = 0
        for colour in range(COLOURS):
            tokens = taken(move, colour)
            if question == Question.TOKENS:
                total += own_tokens_worth(state, colour, tokens)
            else:  # what comes in return is likely to be of use
                total += own_tokens_worth(state, colour, -tokens) + tokens * NEEDED_TOKEN // 2
        return total
    if question & Question.OF_CARDS and move.first == NONE:
        return 0
    if question == Question.ABILITY:
        return _borrowed_worth(state, scope, move)
    seats = prompt.seats if move.seat == NONE else 1 << move.seat
    colour = Colours.MIX if question == Question.TOKENS else NONE
    amount = move.amount if question == Question.NUMBER else 1
    return effect_worth(state, scope, row, move, new_aim(seats, colour, move.first, 0, amount))


@rule
def answer_worth(state: State, move: Move) -> int:
    frame, prompt = top_frame(state), current_prompt(state)
    scope, row, question = scope_of(frame), state.tables.instructions[prompt.step], prompt.question
    if question == Question.OPTION:
        return option_worth(state, scope, move, prompt.step, move.amount)
    target = move.seat if question == Question.PLAYER else scope.target
    colour, number, tokens = (
        move.amount if question == Question.COLOUR else scope.colour,
        scope.number,
        0,
    )
    for each in range(COLOURS):
        tokens += taken(move, each)
        colour = each if taken(move, each) and row.colour != Colours.MIX else colour
    number = tokens if question & Question.OF_TOKENS else number
    later, now = supposing(scope, target, scope.each, colour, number), 0
    if row.op == Op.EFFECT and question == Question.COLOUR:
        aim = new_aim(prompt.seats, colour, NONE, 0, NONE)
        now = effect_worth(state, later, row, move, aim)
    elif row.op == Op.EFFECT:
        now = _effect_worth(state, scope, prompt, move)
    ability = state.tables.abilities[frame.ability]
    return now + steps_worth(state, later, move, prompt.step + 1, ability.first + ability.count)
