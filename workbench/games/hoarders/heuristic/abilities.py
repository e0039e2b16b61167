"""What using an ability is worth to the mover."""

from workbench.games.hoarders.effects.dispatch import effect_worth
from workbench.games.hoarders.effects.worth import CARD, brings_needed, card_worth, own_tokens_worth
from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.enums import COLOURS, Verb
from workbench.games.hoarders.model.queries import (
    ability_of,
    condition_holds,
    goal_of,
    mover,
    shortfall,
)
from workbench.games.hoarders.model.state import State
from workbench.kit import Move, rule


@rule
def _cost(state: State, ability: Ability, move: Move) -> int:
    player, cost = mover(state), 0
    for colour in range(COLOURS):
        if ability.pay[colour]:
            cost -= own_tokens_worth(state, colour, 0 - ability.pay[colour])
    for slot in range(ability.discards):
        cost += card_worth(state, move.cards[slot] - 1)
    if ability.removes_itself:
        # A Hoarder that brings needed tokens is given up only near the end.
        missing = shortfall(state, state.to_move, goal_of(state, state.to_move))
        cost += CARD * missing if brings_needed(state, move.card) else CARD
    if move.verb == Verb.PLAY and player.hand.size <= state.rules.hand_limit:
        cost += CARD * 3 // 4
    return cost


@rule
def ability_worth(state: State, move: Move) -> int:
    """The worth of the effects, less the cost if they are worth anything."""
    ability, total = ability_of(state, move.card, move.option), 0
    for index in range(ability.first, ability.first + ability.count):
        effect = state.tables.effects[index]
        if condition_holds(state, state.to_move, effect.if_count, effect.if_least):
            total += effect_worth(state, effect, move)
    if total <= 0 or (move.verb == Verb.USE and ability.free and not ability.removes_itself):
        return total
    return total - _cost(state, ability, move)
