"""Giving all simulations of one world the same luck, so that their moves are compared fairly.

One move may draw a card where another does not, and every later draw would then differ. So each
turn has its own random numbers, and draws its own cards from the bottom of each face-down pile.
Only cards that nobody has seen change places, so every future stays as likely as it was.
"""

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.state import BaseState
from workbench.engine.ops.piles import pile_number

_CARDS_A_TURN = 2  # from each pile; more gained nothing
_STREAM = -303  # of chance; neither games nor bots use it


@rule
def renew_luck(world: BaseState, sampled: BaseState) -> None:
    """Begin a turn of `world`, which was played on from a copy of `sampled`."""
    world.seed, world.rolls = mix(mix(sampled.seed, _STREAM), world.turns), 0
    for seat in range(world.seats):
        world.decided[seat] = 0
    if world.code.resample:  # the game may know more of a pile's order than its players have seen
        return
    first = (world.turns - sampled.turns - 1) * _CARDS_A_TURN
    for number in range(world.pile_count):
        pile = pile_number(world, number)
        for depth in range(0 if pile.audience else _CARDS_A_TURN):
            low, top = first + depth, pile.size - 1 - depth
            if 0 <= low < top:
                lower, upper = pile.cards[low], pile.cards[top]
                if not (world.cards[lower].seen or world.cards[upper].seen):
                    pile.cards[low], pile.cards[top] = upper, lower
