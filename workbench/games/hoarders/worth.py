"""What tokens, cards and Goals are worth to the mover, judged from what that seat can see.

The unit is a hundredth of a token that the mover's Goal still needs.
"""

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import state as s
from workbench.games.hoarders.card_tables import COLOURS
from workbench.games.hoarders.state import State, mover, shortfall, tokens_of
from workbench.kit import NONE, face_at, rule, top_face

NEEDED_TOKEN = 100
SPARE_TOKEN = 15  # it may yet be converted, paid, or suit a new Goal
CARD = 40
_NEAR = 20  # a rival with this many tokens of a colour is as urgent as can be
_LOCKED_OUT = 8  # in tokens: what a Restriction on a needed colour adds to a Goal's distance


@rule
def known_goal(state: State, seat: int) -> int:
    """The face of a seat's Goal if the mover has seen it, else NONE."""
    card = state.cards[state.players[seat].goal.cards[0]]
    return card.face if card.seen >> state.to_move & 1 else NONE


@rule
def _target(state: State, seat: int, goal: int, colour: int) -> int:
    """How many tokens of `colour` would serve `seat` toward `goal`."""
    player, needs = state.players[seat], state.book.faces[goal].needs
    target, held = needs[colour], player.tokens[colour]
    if needs[b.LARGEST_PILE] and held == tokens_of(player, b.LARGEST_PILE):
        target = max(target, needs[b.LARGEST_PILE])
    if needs[b.ALL_TOKENS]:
        target = max(target, needs[b.ALL_TOKENS] - tokens_of(player, b.ALL_TOKENS) + held)
    return target


@rule
def needed_colours(state: State, goal: int) -> int:
    """The colours of which the mover is short for `goal`, as a bit mask."""
    needed = 0
    for colour in range(COLOURS):
        short = mover(state).tokens[colour] < _target(state, state.to_move, goal, colour)
        needed |= short << colour
    return needed


@rule
def own_tokens(state: State, colour: int, change: int) -> int:
    """The worth of gaining, or with a negative `change` of losing, tokens."""
    player = mover(state)
    held = player.tokens[colour]
    target = _target(state, state.to_move, top_face(state, player.goal), colour)
    useful = min(held + change, target) - min(held, target)
    return useful * NEEDED_TOKEN + (change - useful) * SPARE_TOKEN


@rule
def collects(state: State, seat: int, colour: int) -> bool:
    """Whether a rival is after `colour`. An unseen Goal is guessed from their largest pile."""
    goal, player = known_goal(state, seat), state.players[seat]
    if goal != NONE:
        return _target(state, seat, goal, colour) > 0
    return player.tokens[colour] >= max(3, tokens_of(player, b.LARGEST_PILE))


@rule
def _urgency(state: State, seat: int, colour: int) -> int:
    return 5 + 4 * min(state.players[seat].tokens[colour], _NEAR)


@rule
def rival_token(state: State, seat: int, colour: int) -> int:
    """The worth of a rival's losing one token: more, the nearer they are."""
    return _urgency(state, seat, colour) if collects(state, seat, colour) else 2


@rule
def lead_of(state: State, seat: int) -> int:
    return min(tokens_of(state.players[seat], b.LARGEST_PILE), _NEAR)


@rule
def hindrance(state: State, seat: int, colours: int) -> int:
    """The worth of cutting a rival off from a source of `colours`."""
    most = 0
    for colour in range(COLOURS):
        if colours >> colour & 1 and collects(state, seat, colour):
            most = max(most, 3 * _urgency(state, seat, colour))
    return most


@rule
def goal_distance(state: State, goal: int) -> int:
    """The mover's shortfall for `goal`, allowing for their Restriction and their Hoarders."""
    player, needed = mover(state), needed_colours(state, goal)
    missing = shortfall(state, state.to_move, goal)
    helpers = 0
    for index in range(player.hoarders.size):
        helpers += state.book.faces[face_at(state, player.hoarders, index)].yields & needed != 0
    locked = _LOCKED_OUT if s.bans_on(state, state.to_move) & needed else 0
    return NEEDED_TOKEN * missing * 6 // (6 + min(helpers, 4)) + NEEDED_TOKEN * locked


@rule
def brings_needed(state: State, face: int) -> bool:
    player, yields = mover(state), state.book.faces[face].yields
    goal = top_face(state, player.goal)
    for colour in range(COLOURS if yields else 0):
        if yields >> colour & 1 and player.tokens[colour] < _target(
            state, state.to_move, goal, colour
        ):
            return True
    return False


@rule
def card_worth(state: State, face: int) -> int:
    """The worth of having a card to play later."""
    kind = s.kind_of(state, face)
    if kind == b.GOAL:
        return 0 if face == top_face(state, mover(state).goal) else CARD // 2
    if kind == b.RESTRICTION:
        return CARD
    if brings_needed(state, face):
        return 5 * CARD if kind == b.HOARDER else 3 * CARD
    cures = s.ability_of(state, face, 0).asks & b.ASKS_RESTRICTED
    return 2 * CARD if cures else CARD
