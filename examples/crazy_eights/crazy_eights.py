"""Crazy Eights, a traditional game, written on the workbench's public names alone."""

from enum import auto
from typing import Annotated

from workbench import kit
from workbench.kit import NONE, emit, refuse_unless, rule
from workbench.kit.text import plural

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
EIGHT = RANKS.index("8")
ROUND_LIMIT = 100


class Ending(kit.Enum):
    WENT_OUT = auto()
    STALLED = auto()


RULES = (
    kit.Rule("E1", "Each player gets 5 cards, and one more starts the discard pile.", "ruling"),
    kit.Rule("E2", "On your turn, play a card of the top discard's suit or rank.", "ruling"),
    kit.Rule("E3", "An eight goes on any card, and names the suit to follow.", "ruling"),
    kit.Rule("E4", "Or draw a card, which ends your turn. Discards refill the pile.", "ruling"),
    kit.Rule("E5", "The first player with an empty hand wins.", "ruling"),
    kit.Rule("E6", "After 100 rounds the game has stalled, and the smallest hand wins.", "ruling"),
)

VERBS = kit.Verbs()
PLAY = VERBS.add("play {card}", source="hand")
PLAY_EIGHT = VERBS.add("play {card} naming {option}", source="hand", options=SUITS)
DRAW = VERBS.add("draw", zone="draw")

EVENTS = kit.EventKinds()
PLAYED = EVENTS.add("played", "E2", "{player} plays {card}.")
NAMED = EVENTS.add("named", "E3", "{player} names {word}.", words=SUITS, notable=True)
DREW = EVENTS.add("drew", "E4", "{player} draws {card}.")
PASSED = EVENTS.add("passed", "E4", "There is nothing for {player} to draw.")
RESHUFFLED = EVENTS.add("reshuffled", "E4", "The discards but one are shuffled into a draw pile.")
WON = EVENTS.add("won", "E5", "{player} has no card left, and wins.", notable=True)
TIMED_OUT = EVENTS.add("stalled", "E6", "The game has stalled, with {player} ahead.")

REFUSALS = kit.Refusals()
NO_FIT = REFUSALS.add("E2", "That card follows neither suit nor rank")
EIGHTS_NAME = REFUSALS.add("E3", "An eight names a suit, and no other card does")
MUST_PLAY = REFUSALS.add("E4", "{player} has a card to play, and may not draw", if_able=True)


class Switches(kit.Record):
    hand_size: int
    must_play: bool


class Player(kit.Record):
    hand: kit.Pile


class State(kit.BaseState):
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
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        for _ in range(state.rules.hand_size):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))
    kit.put(state, state.discard, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, 0)


@rule
def refusals(state, move):
    if move.verb == DRAW:
        return refuse_unless(not state.rules.must_play, MUST_PLAY)
    naming = (rank_of(move.card) == EIGHT) == (move.verb == PLAY_EIGHT)
    return refuse_unless(fits(state, move.card), NO_FIT) | refuse_unless(naming, EIGHTS_NAME)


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
def score_position(state, seat):
    return -state.players[seat].hand.size


@rule
def stall(state):
    leader = 0
    for seat in range(state.seats):
        if score_position(state, seat) > score_position(state, leader):
            leader = seat
    kit.finish(state, Ending.STALLED, leader)
    emit(state, TIMED_OUT, leader)


@rule
def apply(state, move):
    seat = state.to_move
    if move.verb == DRAW:
        draw(state, seat)
    else:
        play(state, seat, move)
    if state.players[seat].hand.size == 0:
        kit.finish(state, Ending.WENT_OUT, seat)
        emit(state, WON, seat)
    elif kit.is_last_of_round(state) and state.round >= ROUND_LIMIT:
        stall(state)
    else:
        kit.pass_turn(state, 0)


@rule
def score_move(state, move):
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
    program = kit.RuleFunctions(deal, refusals, apply, score_move, score_position)
    rules, verbs, events, refusals = RULES, VERBS, EVENTS, REFUSALS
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

    def write_book(self, setup):
        dealt = plural(setup.switches["hand_size"], "card")
        return kit.Book(
            aim="Be the first to play all your cards.",
            components="A pack of 52 playing cards, without jokers.",
            setup=[
                kit.Passage(f"Shuffle, and deal {dealt} to each player, face down.", rules="E1"),
                "The rest are the draw pile. Turn up its top card to start the discard pile.",
            ],
            turn=[
                kit.Passage(
                    "In your turn, play a card that has the suit or the rank of the top discard.",
                    "If you cannot, draw a card."
                    if setup.switches["must_play"]
                    else "Or draw a card, even if you could play.",
                    "Either ends your turn, and play passes to the left.",
                    rules="E2 E4",
                ),
                kit.Passage("An eight goes on any card. Name the suit to follow it.", rules="E3"),
                "If the draw pile is empty, shuffle all discards but the top one into a new one.",
            ],
            ending=[
                kit.Passage("The first player with an empty hand wins.", rules="E5"),
                kit.Passage(f"After {ROUND_LIMIT} rounds, the smallest hand wins.", rules="E6"),
            ],
        )


kit.register(CrazyEights())
