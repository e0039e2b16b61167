"""Which moves are secret. The tree ends at one, so no later choice in it can depend on the secret.

A move is secret by declaration if it is sealed or has a secret verb. One that lays a card face
down is known to be secret only once it has been made.
"""

from typing import Any

from workbench import kit
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Move
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.piles import card_at, contains, find, has_seen, pile_number

_LAST_BIT = 62  # later verbs share it, so they are all secret if one is
_ALL_VERBS = -1


def secret_verbs_of(game: Game[Any]) -> int:
    """The game's secret verbs, as a bit mask."""
    verbs = game.verbs if isinstance(game, kit.Game) else ()
    return sum({1 << min(verb.number, _LAST_BIT) for verb in verbs if verb.secret})


@rule
def secret_verbs_in(world: BaseState, secret_verbs: int) -> int:
    """The verbs that are secret in the present phase."""
    return _ALL_VERBS if world.engine_tables.sealed_phases >> world.phase & 1 else secret_verbs


@rule
def has_verb(verbs: int, move: Move) -> bool:
    return verbs >> min(move.verb, _LAST_BIT) & 1 == 1


@rule
def _held_card(world: BaseState, seat: int, face: int) -> tuple[int, int]:
    """The number of the first private pile of `seat` with `face`, and the id of that card."""
    for number in range(0 if face == NONE else world.pile_count):
        pile = pile_number(world, number)
        if pile.private and pile.audience == 1 << seat and contains(world, pile, face):
            return number, card_at(pile, find(world, pile, face))
    return NONE, NONE


@rule
def make_watched_move(world: BaseState, move: Move, watcher: int) -> bool:
    """Make `move`, and return whether `watcher` saw the card that it takes from a hand, if any."""
    mover, shuffles = world.to_move, world.shuffles
    pile, card = _held_card(world, mover, NONE if mover == watcher else move.card)
    calls.make_move(world, move)
    if card == NONE or _held_card(world, mover, move.card) == (pile, card):
        return True
    return has_seen(world, watcher, card) or world.cards[card].lost[watcher] > shuffles
