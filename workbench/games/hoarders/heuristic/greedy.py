"""The `greedy` bot: it makes the move that is worth most now, and is done when none is worth any.

It goes by effects and never by a card's name, so it can play any deck.
"""

from workbench.games.hoarders.effects.worth import card_worth
from workbench.games.hoarders.heuristic.abilities import ability_worth
from workbench.games.hoarders.heuristic.answers import answer_worth
from workbench.games.hoarders.heuristic.permanents import permanent_worth
from workbench.games.hoarders.model.enums import CardKind, Verb
from workbench.games.hoarders.model.queries import printed
from workbench.games.hoarders.model.state import State
from workbench.kit import Move, rule

_DONE, _NEVER = 0, -1
_MAX_TURN_MOVES = 40  # cards that fetch each other would otherwise never stop


@rule
def score_move(state: State, move: Move) -> int:
    if move.verb in (Verb.DONE, Verb.DRAW, Verb.PASS):
        return _DONE
    if move.verb == Verb.CHOOSE:
        return answer_worth(state, move)
    if move.verb in (Verb.PICK, Verb.DISCARD):
        kept = card_worth(state, move.card)
        return kept if move.verb == Verb.PICK else -kept
    if state.turn_moves >= min(_MAX_TURN_MOVES, state.rules.turn_limit // 2):
        return _NEVER
    face = printed(state, move.card)
    if move.verb == Verb.PLAY and face.kind < CardKind.ACTION:
        score = permanent_worth(state, move)
    else:
        score = ability_worth(state, state.tables.abilities[face.first + move.option], move)
    return score if score > 0 else _NEVER
