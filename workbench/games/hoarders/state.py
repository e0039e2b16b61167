"""The state of a game of Hoarders, and the numbers that its rules go by."""

from typing import Annotated

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders.card_tables import COLOURS, Ability, Book, Effect
from workbench.kit import NONE, BaseState, Pile, Record, rule, top_face
from workbench.kit.custom import Keys

MOST_PLAYERS = 6

DRAWING, HOARDING, PLAYING, REACTING, ENDING, DRAFTING = range(6)  # phases
GOAL_MET, STALLED = range(2)  # endings
DRAW, USE, PLAY, DONE, DISCARD, PICK = range(6)  # verbs

# The marks of a Hoarder in play, all cleared when a turn begins.
MARKS = ("used", "new", *(f"anytime_{n + 1}" for n in range(b.ABILITIES_A_CARD)))
USED, NEW, ANYTIME_USED = 1, 2, 4  # the last is shifted by the ability's number
SPENT = USED | NEW  # it cannot hoard in this turn

# The values of each switch, in the order in which `rulebook` lists them.
EACH_HOARDER, ONE_HOARDER = range(2)
ALWAYS, OWN_TURN = range(2)


class Switches(Record):
    pool: int
    hand_size: int
    hoarding: int
    hoarders_per_turn: int
    restrict_self: bool
    restriction_scope: int
    hand_limit: int
    round_limit: int
    turn_limit: int
    holding: bool
    holding_size: int


class Player(Record):
    tokens: Annotated[list[int], COLOURS]
    cued: Annotated[list[int], b.CUES]  # how often each cue awaits an answer; 0 between moves
    goal: Pile
    hand: Pile
    hoarders: Pile
    holding: Pile
    restriction: Pile


class State(BaseState):
    rules: Switches
    pool: Annotated[list[int], COLOURS]
    hoarded: int  # 1 once a Hoarder has hoarded in this turn
    hoarders_played: int  # in this turn
    turn_moves: int
    draw: Pile
    discard: Pile
    draft: Pile
    players: Annotated[list[Player], MOST_PLAYERS]
    book: Book
    custom_keys: Keys


@rule
def mover(state: State) -> Player:
    return state.players[state.to_move]


@rule
def kind_of(state: State, face: int) -> int:
    return state.book.faces[face].kind


@rule
def ability_of(state: State, face: int, option: int) -> Ability:
    return state.book.abilities[state.book.faces[face].first + option]


@rule
def trade_of(state: State, ability: Ability) -> Effect:
    """The effect that asks for tokens, where `ability` has one."""
    return state.book.effects[ability.first + ability.trade]


@rule
def bans_on(state: State, seat: int) -> int:
    """H10: what a Restriction forbids `seat` just now."""
    restriction = state.players[seat].restriction
    if restriction.size == 0 or (state.rules.restriction_scope == OWN_TURN and seat != state.turn):
        return 0
    return state.book.faces[top_face(state, restriction)].bans


@rule
def may_receive(state: State, seat: int, colour: int) -> bool:
    return not bans_on(state, seat) >> colour & 1


@rule
def tokens_of(player: Player, measure: int) -> int:
    """The tokens of one colour, of the largest pile, or of all colours."""
    tokens = player.tokens
    if measure < COLOURS:
        return tokens[measure]
    if measure == b.LARGEST_PILE:
        return max(tokens[b.YELLOW], tokens[b.BLUE], tokens[b.RED])
    return tokens[b.YELLOW] + tokens[b.BLUE] + tokens[b.RED]


@rule
def count_for(state: State, seat: int, what: int) -> int:
    """What an `If` or a `for each` in `seat`'s card counts. NONE counts as 1."""
    player = state.players[seat]
    if what == NONE:
        return 1
    if what < b.GOAL_MEASURES:
        return tokens_of(player, what)
    if what == b.OWN_HOARDERS:
        return player.hoarders.size
    if what == b.CARDS_IN_HAND:
        return player.hand.size
    if what == b.OTHER_PLAYERS:
        return state.seats - 1
    in_play = 0
    for owner in range(state.seats):
        in_play += state.players[owner].hoarders.size
    return in_play


@rule
def shortfall(state: State, seat: int, goal: int) -> int:
    """How far `seat` is from the Goal whose face is `goal`, in tokens."""
    missing = 0
    for measure in range(b.GOAL_MEASURES):
        need = state.book.faces[goal].needs[measure]
        if need:
            missing += max(0, need - tokens_of(state.players[seat], measure))
    return missing


@rule
def progress(state: State, seat: int) -> int:
    """How much of their Goal `seat` holds, from 0 to 100."""
    goal, asked = top_face(state, state.players[seat].goal), 0
    for measure in range(b.GOAL_MEASURES):
        asked += state.book.faces[goal].needs[measure]
    return 100 * (asked - shortfall(state, seat, goal)) // asked
