"""Why a position that was typed or edited cannot occur."""

from collections.abc import Iterator

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.errors import Problem
from workbench.text import listing


def problems_of(setup: Setup, state: BaseState) -> Iterator[Problem]:
    """Those that any game can have, and then the game's own."""
    yield from _misplaced(setup, state)
    yield from _hidden_counters(setup, state)
    yield from _turn_problems(setup, state)
    yield from setup.game.problems(setup, state)


def _misplaced(setup: Setup, state: BaseState) -> Iterator[Problem]:
    for place in setup.places:
        pile, rule = place.pile(state), place.zone.rule
        cards = pile.cards[: pile.size]
        for card in cards:
            if not state.cards[card].kind & pile.holds:
                name = setup.cards[state.cards[card].face].name
                kinds = listing(place.zone.holds, "or")
                message = f"{name} cannot lie in {place.label}, which holds {kinds} cards."
                yield Problem(message, None, rule, place.path, (card,))
        if place.zone.single and pile.size > 1:
            message = f"There can be only one card in {place.label}."
            yield Problem(message, None, rule, place.path, tuple(cards))
        if spare := pile.size % place.zone.group:
            message = f"The cards in {place.label} must come in sets of {place.zone.group}."
            yield Problem(message, None, rule, place.path, tuple(cards[-spare:]))


def _hidden_counters(setup: Setup, state: BaseState) -> Iterator[Problem]:
    for place in setup.places if setup.card_counters else ():
        pile = place.pile(state)
        for card in pile.cards[: pile.size] if place.zone.seen_by != "everyone" else ():
            for counter in (c for c in setup.card_counters if c.get(state, card)):
                message = f"A card in {place.label} is hidden, so its {counter.name} must be 0."
                yield Problem(message, None, counter.rule, place.path, (card,))


def _turn_problems(setup: Setup, state: BaseState) -> Iterator[Problem]:
    phase = setup.game.phases[state.phase]
    if state.to_move != NONE and state.seat_eliminated[state.to_move]:
        message = f"{setup.names[state.to_move]} is eliminated, so it cannot be their move."
        yield Problem(message, None, phase.rule, ("to_move" if phase.shared else "turn",))
    if state.to_move not in (NONE, state.turn) and not phase.shared:
        message = f"In the {phase.name} phase, only the player whose turn it is can move."
        yield Problem(message, None, phase.rule, ("to_move",))
