"""What tokens, cards and Goals are worth to the mover, judged from what that seat can see.

The unit is a hundredth of a token that the mover's Goal still needs.
"""

from workbench.games.hoarders.model.enums import COLOURS, CardKind, Count, Target
from workbench.games.hoarders.model.queries import (
    ability_of,
    goal_of,
    kind_of,
    mover,
    printed,
    tokens_of,
)
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, card_at, face_of, has_seen, rule

NEEDED_TOKEN = 100
SPARE_TOKEN = 15  # it may yet be converted, paid, or suit a new Goal
CARD = 40
_NEAR = 20  # a rival with this many tokens of a colour is as urgent as can be


@rule
def known_goal(state: State, seat: int) -> int:
    """The face of a seat's Goal if the mover has seen it, else NONE."""
    card = card_at(state.players[seat].goal, 0)
    return face_of(state, card) if has_seen(state, state.to_move, card) else NONE


@rule
def _tokens_wanted(state: State, seat: int, goal: int, colour: int) -> int:
    """How many tokens of `colour` would serve `seat` toward `goal`."""
    player, needs = state.players[seat], printed(state, goal).needs
    wanted, held = needs[colour], player.tokens[colour]
    if needs[Count.LARGEST_PILE] and held == tokens_of(player, Count.LARGEST_PILE):
        wanted = max(wanted, needs[Count.LARGEST_PILE])
    if needs[Count.ALL_TOKENS]:
        wanted = max(wanted, needs[Count.ALL_TOKENS] - tokens_of(player, Count.ALL_TOKENS) + held)
    return wanted


@rule
def needed_colours(state: State, goal: int) -> int:
    """The colours of which the mover is short for `goal`, as a bit mask."""
    needed = 0
    for colour in range(COLOURS):
        short = mover(state).tokens[colour] < _tokens_wanted(state, state.to_move, goal, colour)
        needed |= short << colour
    return needed


@rule
def own_tokens_worth(state: State, colour: int, change: int) -> int:
    """The worth of the mover's gaining tokens, or with a negative `change` losing them."""
    player = mover(state)
    held = player.tokens[colour]
    wanted = _tokens_wanted(state, state.to_move, goal_of(state, state.to_move), colour)
    useful = min(held + change, wanted) - min(held, wanted)
    return useful * NEEDED_TOKEN + (change - useful) * SPARE_TOKEN


@rule
def _collects(state: State, seat: int, colour: int) -> bool:
    """Whether a rival is after `colour`. An unseen Goal is guessed from their largest pile."""
    goal, player = known_goal(state, seat), state.players[seat]
    if goal != NONE:
        return _tokens_wanted(state, seat, goal, colour) > 0
    return player.tokens[colour] >= max(3, tokens_of(player, Count.LARGEST_PILE))


@rule
def _urgency(state: State, seat: int, colour: int) -> int:
    """The worth of a rival's losing one token of a colour that they collect."""
    return 5 + 4 * min(state.players[seat].tokens[colour], _NEAR)


@rule
def rival_token_worth(state: State, seat: int, colour: int) -> int:
    """The worth of a rival's losing one token."""
    return _urgency(state, seat, colour) if _collects(state, seat, colour) else 2


@rule
def tokens_worth(state: State, seat: int, colour: int, change: int) -> int:
    """The worth of any seat's gaining tokens, or with a negative `change` losing them."""
    if seat == state.to_move:
        return own_tokens_worth(state, colour, change)
    return -change * rival_token_worth(state, seat, colour)


@rule
def lead_of(state: State, seat: int) -> int:
    """How far ahead a seat looks to the others: its largest pile, up to a limit."""
    return min(tokens_of(state.players[seat], Count.LARGEST_PILE), _NEAR)


@rule
def denial_worth(state: State, seat: int, colours: int) -> int:
    """The worth of cutting a rival off from a source of `colours`."""
    most = 0
    for colour in range(COLOURS):
        if colours >> colour & 1 and _collects(state, seat, colour):
            most = max(most, 3 * _urgency(state, seat, colour))
    return most


@rule
def harm_worth(state: State, seat: int, harm: int) -> int:
    """The worth of a setback to `seat`, which counts for less if it is a rival's."""
    return -harm if seat == state.to_move else harm // 2 + 2 * lead_of(state, seat)


@rule
def benefit_worth(state: State, seat: int, benefit: int) -> int:
    return benefit if seat == state.to_move else -benefit // 4


@rule
def brings_needed(state: State, face: int) -> bool:
    """Whether a card can bring the mover a colour that their Goal still needs."""
    return has_needed(state, printed(state, face).yields)


@rule
def has_needed(state: State, yields: int) -> bool:
    """Whether the mover's Goal still needs one of the colours in the bit mask `yields`."""
    seat = state.to_move
    tokens, goal = mover(state).tokens, goal_of(state, seat)
    for colour in range(COLOURS if yields else 0):
        if yields >> colour & 1 and tokens[colour] < _tokens_wanted(state, seat, goal, colour):
            return True
    return False


@rule
def card_worth(state: State, face: int) -> int:
    """The worth of having a card to play later."""
    kind = kind_of(state, face)
    if printed(state, face).manual:
        return 0
    if kind == CardKind.GOAL:
        return 0 if face == goal_of(state, state.to_move) else CARD // 2
    if kind == CardKind.RESTRICTION:
        return CARD
    if brings_needed(state, face):
        return 5 * CARD if kind == CardKind.HOARDER else 3 * CARD
    lifts_restriction = ability_of(state, face, 0).targets & Target.RESTRICTION
    return 2 * CARD if printed(state, face).count and lifts_restriction else CARD
