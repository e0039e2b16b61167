"""Whole moves for an ability, legal or not, whose refusals show what stands in its way."""

import itertools
from collections.abc import Iterator

from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.enums import COLOURS, Flow, Target
from workbench.games.hoarders.model.moves import set_given, set_taken
from workbench.games.hoarders.model.queries import ability_of, mover, trade_of
from workbench.games.hoarders.model.standing import may_receive
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.rules.choices import discards_due, spare_copies
from workbench.kit import NONE, Move, Pile, Trigger, face_at, top_face

Tokens = dict[int, int]  # by colour


def completions(state: State, trigger: Trigger) -> Iterator[Move]:
    ability = ability_of(state, trigger.face, trigger.option)
    discarded = top_face(state, state.discard) if ability.targets & Target.DISCARDED else NONE
    payment = _discards(state, ability, trigger.face)
    for seat, hoarder in _targets(state, ability):
        for giving, taking in _trades(state, ability, seat):
            move = trigger.move(seat, hoarder, discarded)
            for colour in range(COLOURS):
                set_given(move, colour, giving.get(colour, 0))
                set_taken(move, colour, taking.get(colour, 0))
            for slot, face in enumerate(payment):
                move.cards[slot] = face + 1
            yield move


def _faces(state: State, pile: Pile) -> set[int]:
    return {face_at(state, pile, index) for index in range(pile.size)}


def _targets(state: State, ability: Ability) -> Iterator[tuple[int, int]]:
    """Each seat, with each Hoarder of theirs if one is asked for."""
    if not ability.targets & Target.SEAT:
        yield NONE, NONE
        return
    for seat in range(state.seats):
        if seat != state.to_move or not ability.targets & Target.OPPONENT:
            hoarders = _faces(state, state.players[seat].hoarders)
            named = sorted(hoarders) if ability.targets & Target.HOARDER else []
            yield from ((seat, face) for face in named or [NONE])


def _trades(state: State, ability: Ability, seat: int) -> list[tuple[Tokens, Tokens]]:
    """What is given and what is taken, in the shape that the card asks for."""
    if ability.trade == NONE:
        return [({}, {})]
    trade = trade_of(state, ability)
    if trade.flow == Flow.CONVERSION:
        pairs = itertools.permutations(range(COLOURS), 2)
        return [({given: 1}, {taken: 1}) for given, taken in pairs]
    piles = [{colour: trade.amount} for colour in range(COLOURS)]
    if trade.flow == Flow.EXCHANGE:
        return list(itertools.product(piles, [*piles, _best_mix(state, seat, trade.amount)]))
    return [({}, pile) for pile in piles]


def _best_mix(state: State, seat: int, amount: int) -> Tokens:
    """`amount` of `seat`'s tokens, as far as they last, and first those that the mover may get."""
    colours = sorted(range(COLOURS), key=lambda c: not may_receive(state, state.to_move, c))
    mix: Tokens = {}
    for colour in colours:
        mix[colour] = min(amount - sum(mix.values()), state.players[seat].tokens[colour])
    mix[colours[0]] += amount - sum(mix.values())
    return mix


def _discards(state: State, ability: Ability, source: int) -> list[int]:
    player = mover(state)
    faces = sorted(_faces(state, player.hand) | _faces(state, player.holding))
    spare = [face for face in faces for _ in range(spare_copies(state, ability, source, face))]
    return spare[: discards_due(state, ability)]
