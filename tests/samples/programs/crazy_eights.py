"""Crazy Eights, a traditional game, written on the workbench's public names alone."""

from typing import Annotated

from workbench import kit
from workbench.kit import NONE, emit, rule, unless

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
EIGHT = RANKS.index("8")
WENT_OUT, STALLED = range(2)  # endings
ROUND_LIMIT = 100

RULES = (
    kit.Rule("E1", "Each player gets 5 cards, and one more starts the discard pile.", "ruling"),
    kit.Rule("E2", "On your turn, play a card of the top discard's suit or rank.", "ruling"),
    kit.Rule("E3", "An eight goes on any card, and names the suit to follow.", "ruling"),
    kit.Rule("E4", "Or draw a card, which ends your turn. Discards refill the pile.", "ruling"),
    kit.Rule("E5", "The first player with an empty hand wins.", "ruling"),
    kit.Rule("E6", "After 100 rounds the game has stalled, and the smallest hand wins.", "ruling"),
)

VERBS = kit.Verbs()
PLAY = VERBS.add("play {card}")
PLAY_EIGHT = VERBS.add("play {card} naming {option}", options=SUITS)
DRAW = VERBS.add("draw", zone="draw")

EVENTS = kit.EventKinds()
PLAYED = EVENTS.add("played", "E2", "{player} plays {card}.")
NAMED = EVENTS.add("named", "E3", "{player} names {word}.", words=SUITS, notable=True)
DREW = EVENTS.add("drew", "E4", "{player} draws {card}.")
PASSED = EVENTS.add("passed", "E4", "There is nothing for {player} to draw.")
RESHUFFLED = EVENTS.add("reshuffled", "E4", "The discards but one are shuffled into a draw pile.")
WON = EVENTS.add("won", "E5", "{player} has no card left, and wins.", notable=True)
TIMED_OUT = EVENTS.add("stalled", "E6", "The game has stalled, with {player} ahead.")

BARS = kit.Bars()
NOT_HELD = BARS.add("E2", "That card is not in {player}'s hand")
NO_FIT = BARS.add("E2", "That card follows neither suit nor rank")
EIGHTS_NAME = BARS.add("E3", "An eight names a suit, and no other card does")
MUST_PLAY = BARS.add("E4", "{player} has a card to play, and may not draw")


class Switches(kit.Record):
    hand_size: int
    must_play: bool


class Player(kit.Record):
    hand: kit.Pile


class State(kit.Common):
    rules: Switches
    named: int  # the suit that an eight named, or NONE
    draw: kit.Pile
    discard: kit.Pile
    players: Annotated[list[Player], 5]


@rule
def rank_of(face):
    return face // len(SUITS)


@rule
def suit_of(face):
    return face % len(SUITS)


@rule
def fits(state, face):
    top = kit.top_face(state, state.discard)
    if top == NONE or rank_of(face) in (EIGHT, rank_of(top)):
        return True
    return suit_of(face) == (suit_of(top) if state.named == NONE else state.named)


@rule
def may_draw(state):
    hand = state.players[state.to_move].hand
    for index in range(hand.size):
        if state.rules.must_play and fits(state, kit.face_at(state, hand, index)):
            return False
    return True


@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        for _ in range(state.rules.hand_size):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))
    kit.put(state, state.discard, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, 0)


@rule
def legal(state, moves):
    hand = state.players[state.to_move].hand
    for index in range(hand.size):
        face = kit.face_at(state, hand, index)
        if rank_of(face) == EIGHT:
            for suit in range(len(SUITS)):
                kit.offer(moves, PLAY_EIGHT, face).option = suit
        elif fits(state, face):
            kit.offer(moves, PLAY, face)
    if may_draw(state):
        kit.offer(moves, DRAW)


@rule
def bars(state, move):
    if move.verb == DRAW:
        return unless(may_draw(state), MUST_PLAY)
    held = kit.contains(state, state.players[state.to_move].hand, move.card)
    naming = (rank_of(move.card) == EIGHT) == (move.verb == PLAY_EIGHT)
    fitting = fits(state, move.card)
    return unless(held, NOT_HELD) | unless(fitting, NO_FIT) | unless(naming, EIGHTS_NAME)


@rule
def draw(state, seat):
    if state.draw.size == 0 and state.discard.size > 1:
        top = kit.take_top(state, state.discard)
        kit.move_all(state, state.discard, state.draw)
        kit.put(state, state.discard, top)
        kit.shuffle(state, state.draw)
        emit(state, RESHUFFLED, seat)
    if state.draw.size == 0:
        emit(state, PASSED, seat)
        return
    card = kit.take_top(state, state.draw)
    kit.put(state, state.players[seat].hand, card)
    emit(state, DREW, seat, card)


@rule
def play(state, seat, move):
    card = kit.take(state, state.players[seat].hand, move.card)
    kit.put(state, state.discard, card)
    state.named = NONE
    emit(state, PLAYED, seat, card)
    if move.verb == PLAY_EIGHT:
        state.named = move.option
        emit(state, NAMED, seat, word=move.option)


@rule
def standing(state, seat):
    return -state.players[seat].hand.size


@rule
def stall(state):
    leader = 0
    for seat in range(state.seats):
        if standing(state, seat) > standing(state, leader):
            leader = seat
    kit.finish(state, STALLED, leader)
    emit(state, TIMED_OUT, leader)


@rule
def apply(state, move):
    seat = state.to_move
    if move.verb == DRAW:
        draw(state, seat)
    else:
        play(state, seat, move)
    round_ends = seat == state.seats - 1
    if state.players[seat].hand.size == 0:
        kit.finish(state, WENT_OUT, seat)
        emit(state, WON, seat)
    elif round_ends and state.round >= ROUND_LIMIT:
        stall(state)
    else:
        state.round += round_ends
        kit.give_turn(state, kit.left_of(state, seat), 0)


@rule
def prefer(state, move):
    """The greedy bot keeps its eights for last, and stays in its longest suit."""
    if move.verb == DRAW:
        return 0
    hand = state.players[state.to_move].hand
    suit, score = (suit_of(move.card), 100) if move.verb == PLAY else (move.option, 1)
    for index in range(hand.size):
        face = kit.face_at(state, hand, index)
        score += suit_of(face) == suit and rank_of(face) != EIGHT
    return score


def card(rank, suit):
    letter = rank if rank.isdigit() else rank[0]
    colour = "red" if suit in ("Diamonds", "Hearts") else "black"
    looks = {"rank": letter, "suits": (suit.lower(),), "colour": colour}
    return kit.Card(f"{rank} of {suit}", "card", short=letter + suit[0], **looks)


class CrazyEights(kit.Game):
    name = "crazy_eights"
    title = "Crazy Eights"
    credit = "A traditional game, in our own wording."
    seats = range(2, 6)
    layout = State
    faces = tuple(card(rank, suit) for rank in RANKS for suit in SUITS)
    program = kit.Program(deal, legal, bars, apply, prefer, standing)
    rules, verbs, events, bars = RULES, VERBS, EVENTS, BARS
    zones = (
        kit.Zone("draw", ("card",), "E1", seen_by="nobody", stack=True),
        kit.Zone("discard", ("card",), "E1", stack=True),
        kit.Zone("hand", ("card",), "E1", per_player=True, seen_by="owner"),
    )
    counters = (kit.Counter("named", "named", default=None, role="detail", words=SUITS),)
    phases = (kit.Phase("play", "E2", "plays or draws a card"),)
    endings = (kit.Ending("went_out", "E5"), kit.Ending("stalled", "E6", stalled=True))
    switches = (
        kit.Number("hand_size", "E1", 5, 1, 10, (7,), help="Cards dealt to each player"),
        kit.Flag("must_play", "E4", False, help="Drawing needs a hand with nothing to play"),
    )
    charted = ("*.hand",)


kit.register(CrazyEights())
