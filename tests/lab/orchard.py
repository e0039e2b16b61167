"""A small game with a dominant strategy that `greedy` misses.

Two players are dealt six cards, and play three each. A Pear scores 2 and an Apple 1. A Seed scores
nothing until the game ends, and then 5, but `greedy` counts only what a card scores at once.
A Stone cannot be played.
"""

from typing import Annotated

from workbench import kit
from workbench.kit import emit, rule

COPIES = {"Pear": 14, "Apple": 4, "Seed": 2, "Stone": 1}
HAND, ROUNDS = 6, 3
PEAR, APPLE, SEED, STONE = range(4)

VERBS = kit.Verbs()
PLAY = VERBS.add("play {card}", source="hand")
EVENTS = kit.EventKinds()
PLAYED = EVENTS.add("played", "O1", "{player} plays {card}.")
REFUSALS = kit.Refusals()
TOO_HARD = REFUSALS.add("O1", "A Stone cannot be played")


class Switches(kit.Record):
    harvest: int
    pear: int
    games: int  # does nothing, and is named like a column of results


class Player(kit.Record):
    hand: kit.Pile
    field: kit.Pile


class State(kit.BaseState):
    rules: Switches
    draw: kit.Pile
    players: Annotated[list[Player], 2]


@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for number in range(2 * HAND):
        kit.put(state, state.players[number % 2].hand, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, 0)


@rule
def refusals(state, move):
    return kit.refuse_unless(move.card != STONE, TOO_HARD)


@rule
def score_move(state, move):
    return state.rules.pear if move.card == PEAR else int(move.card == APPLE)


@rule
def apply(state, move):
    player = state.players[state.turn]
    card = kit.take(state, player.hand, move.card)
    kit.put(state, player.field, card)
    kit.add_score(state, state.turn, score_move(state, move))
    emit(state, PLAYED, state.turn, card)
    if state.round < ROUNDS or state.turn == 0:
        kit.pass_turn(state, 0)
        return
    for seat in range(2):
        seeds = kit.copies(state, state.players[seat].field, SEED)
        kit.add_score(state, seat, seeds * state.rules.harvest)
    kit.finish_by_score(state, 0)


class Orchard(kit.Game):
    name, title, seats, layout, scored = "orchard", "Orchard", range(2, 3), State, True
    faces = tuple(kit.Card(name, "card", count) for name, count in COPIES.items())
    program = kit.RuleFunctions(deal, refusals, apply, score_move)
    verbs, events, refusals = VERBS, EVENTS, REFUSALS
    rules = (kit.Rule("O1", "Play a card."),)
    switches = (
        kit.Number("harvest", "O1", 5, 0, 9, (0,)),
        kit.Number("pear", "O1", 2, 2, 9, (3,)),
        kit.Number("games", "O1", 1, 1, 2, (2,)),
    )
    zones = (
        kit.Zone("draw", ("card",), "O1", seen_by="nobody", stack=True),
        kit.Zone("hand", ("card",), "O1", per_player=True, seen_by="owner"),
        kit.Zone("field", ("card",), "O1", per_player=True),
    )
    phases = (kit.Phase("play", "O1", "plays"),)
    endings = (kit.Ending("harvested", "O1"),)


ORCHARD = Orchard()
