"""Why a set-up cannot be dealt, and why a position cannot occur."""

from collections import Counter
from collections.abc import Iterator

from workbench.games.hoarders.chain.problems import chain_problems
from workbench.games.hoarders.model.card_counters import on_card
from workbench.games.hoarders.model.enums import COLOUR_NAMES, Phase
from workbench.games.hoarders.model.queries import mover
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.rules.dealing import next_picker
from workbench.kit import NONE, GameSetup, Problem
from workbench.kit.text import plural


def deal_problems(setup: GameSetup, blamed: str) -> Iterator[Problem]:
    """The cards that the deal would lack. Each problem points to the scenario key `blamed`."""
    seats, switches, present = len(setup.names), setup.switches, Counter[str]()
    for card in setup.cards:
        present[card.kind] += card.count
    held = switches["holding_size"] if switches["holding"] else 0
    needs = (
        ("Goal", seats, present["goal"], "H4"),
        ("Hoarder", seats * held, present["hoarder"], "H4"),
        ("card", seats * (1 + held + switches["hand_size"]), present.total(), "H4"),
    )
    for what, needed, there, rule in needs:
        if needed > there:
            message = f"{seats} players need {plural(needed, what)}, and the deck has only {there}."
            yield Problem(message, rule=rule, path=(blamed,))


def position_problems(setup: GameSetup, state: State) -> Iterator[Problem]:
    yield from _token_problems(state)
    yield from _phase_problems(setup, state)
    yield from chain_problems(state)
    for seat, name in enumerate(setup.names):
        player = state.players[seat]
        if player.goal.size == 0:
            yield Problem(f"{name} needs a Goal.", None, "H4", ("players", seat, "goal"))
        room = state.rules.holding_size if state.rules.holding else 0
        if player.holding.size > room:
            message = (
                f"{name}'s holding area takes {plural(room, 'card')}, not {player.holding.size}."
                if room
                else f"{name} has a holding area only with the switch holding: true."
            )
            held = tuple(player.holding.cards[: player.holding.size])
            yield Problem(message, None, "H20", ("players", seat, "holding"), held)


def tokens_out(state: State, colour: int) -> int:
    """The tokens of `colour` that the players and their cards hold."""
    players = state.players[: state.seats]
    piles = (pile for player in players for pile in (player.hoarders, player.restriction))
    kept = sum(on_card(state, card, colour) for pile in piles for card in pile.cards[: pile.size])
    return kept + sum(player.tokens[colour] for player in players)


def _token_problems(state: State) -> Iterator[Problem]:
    for colour, name in enumerate(COLOUR_NAMES):
        held = [player.tokens[colour] for player in state.players[: state.seats]]
        total = tokens_out(state, colour)
        if total > state.rules.pool:
            message = f"The players hold {total} {name}, and there are only {state.rules.pool}."
            yield Problem(message, None, "H3", ("players", held.index(max(held)), "tokens", name))


def _phase_problems(setup: GameSetup, state: State) -> Iterator[Problem]:
    if state.phase == Phase.REACT and state.to_move == state.turn:
        yield Problem("A player cannot be reacting in their own turn.", None, "H13", ("to_move",))
    if state.phase != Phase.DRAFT:
        if state.draft.size:
            laid_out = tuple(state.draft.cards[: state.draft.size])
            message = "Cards lie in the draft only during the draft phase."
            yield Problem(message, None, "H20", ("draft",), laid_out)
    elif not state.rules.holding:
        message = "There is a draft only with the switch holding: true."
        yield Problem(message, None, "H20", ("phase",))
    elif (
        state.to_move != NONE
        and next_picker(state) != NONE
        and mover(state).holding.size >= state.rules.holding_size
    ):
        message = f"{setup.names[state.to_move]} has no pick left."
        yield Problem(message, None, "H20", ("to_move",))
