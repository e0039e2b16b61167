"""Hearts for two partnerships, a traditional game, written on the workbench's public names."""

from enum import auto
from typing import Annotated

from workbench import kit
from workbench.kit import NONE, emit, refuse_unless, rule

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
HEARTS = SUITS.index("Hearts")
SEATS, TRICKS = 4, 13


class Ending(kit.Enum):
    PLAYED_OUT = auto()


RULES = (
    kit.Rule("T1", "Each player gets 13 cards. Those who sit opposite are partners.", "ruling"),
    kit.Rule("T2", "Each plays a card in turn, of the suit that was led if they can.", "ruling"),
    kit.Rule("T3", "No heart is led until one has been played, if another card can be.", "ruling"),
    kit.Rule("T4", "The highest card of the suit led takes the trick, and leads.", "ruling"),
    kit.Rule("T5", "Each heart taken scores -1, and the Queen of Spades -13.", "ruling"),
    kit.Rule("T6", "After 13 tricks the side with more points wins. A tie is shared.", "ruling"),
)

VERBS = kit.Verbs()
PLAY = VERBS.add("play {card}", source="hand")

EVENTS = kit.EventKinds()
PLAYED = EVENTS.add("played", "T2", "{player} plays {card}.")
TOOK = EVENTS.add("took", "T4", "{player} takes the trick.")
SCORED = EVENTS.add("scored", "T5", "{player} scores {amount}.", notable=True)
ENDED = EVENTS.add("ended", "T6", "That was the last trick.", notable=True)

REFUSALS = kit.Refusals()
MUST_FOLLOW = REFUSALS.add("T2", "{player} has a card of the suit that was led", if_able=True)
NOT_BROKEN = REFUSALS.add("T3", "No heart has been played yet", if_able=True)


class Switches(kit.Record):
    break_hearts: bool


class Face(kit.Constants):
    suit: int
    rank: int
    points: int


class Player(kit.Record):
    hand: kit.Pile
    played: kit.Pile
    taken: kit.Pile


class State(kit.BaseState):
    rules: Switches
    faces: Annotated[list[Face], len(RANKS) * len(SUITS)]
    led: int  # the suit of this trick, or NONE
    broken: int  # 1 once a heart has been played
    draw: kit.Pile
    players: Annotated[list[Player], SEATS]


@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(SEATS):
        for _ in range(TRICKS):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))
    kit.give_turn(state, kit.pick(state, SEATS), 0)


@rule
def refusals(state, move):
    suit = state.faces[move.card].suit
    if state.led != NONE:
        return refuse_unless(suit == state.led, MUST_FOLLOW)
    return refuse_unless(suit != HEARTS or state.broken or not state.rules.break_hearts, NOT_BROKEN)


@rule
def strength(state, face):
    """A card's rank if it can take this trick, and else -1."""
    follows = face != NONE and state.led in (NONE, state.faces[face].suit)
    return state.faces[face].rank if follows else -1


@rule
def strongest_seat(state):
    best, best_strength = 0, -1
    for seat in range(SEATS):
        played = strength(state, kit.top_face(state, state.players[seat].played))
        if played > best_strength:
            best, best_strength = seat, played
    return best


@rule
def take_trick(state):
    taker, points = strongest_seat(state), 0
    for seat in range(SEATS):
        points += state.faces[kit.top_face(state, state.players[seat].played)].points
        kit.move_all(state, state.players[seat].played, state.players[taker].taken)
    state.led = NONE
    emit(state, TOOK, taker)
    if points:
        kit.add_score(state, taker, points)
        emit(state, SCORED, taker, amount=points)
    if state.players[taker].hand.size:
        kit.start_round(state, taker, 0)
    else:
        kit.finish_by_score(state, Ending.PLAYED_OUT)
        emit(state, ENDED)


@rule
def apply(state, move):
    seat, suit = state.to_move, state.faces[move.card].suit
    card = kit.take(state, state.players[seat].hand, move.card)
    kit.put(state, state.players[seat].played, card)
    state.led = suit if state.led == NONE else state.led
    state.broken = 1 if suit == HEARTS else state.broken
    emit(state, PLAYED, seat, card)
    if state.players[kit.left_of(state, seat)].played.size:
        take_trick(state)
    else:
        kit.give_turn(state, kit.left_of(state, seat), 0)


@rule
def score_move(state, move):
    """The greedy bot sheds its worst card that cannot take the trick, or else plays low."""
    face, taker = state.faces[move.card], strongest_seat(state)
    to_beat = strength(state, kit.top_face(state, state.players[taker].played))
    if strength(state, move.card) >= to_beat:
        return 5 * face.points - face.rank
    on_partner = kit.are_partners(state, state.to_move, taker)
    return 200 + face.rank + (10 if on_partner else -10) * face.points


def card(rank, suit):
    letter = rank if rank.isdigit() else rank[0]
    points = -13 if (rank, suit) == ("Queen", "Spades") else -int(suit == "Hearts")
    colour = "red" if suit in ("Diamonds", "Hearts") else "black"
    looks = {"short": letter + suit[0], "rank": letter, "suits": (suit.lower(),), "colour": colour}
    values = {"suit": suit, "rank": rank, "points": points}
    return kit.Card(f"{rank} of {suit}", "card", values=values, **looks)


class PartnerHearts(kit.Game):
    name = "partner_hearts"
    title = "Partner Hearts"
    credit = "A traditional game, in our own wording."
    seats = range(SEATS, SEATS + 1)
    layout = State
    scored = True
    faces = tuple(card(rank, suit) for suit in SUITS for rank in RANKS)
    columns = (
        kit.Column("suit", words=SUITS, printed=False),
        kit.Column("rank", words=RANKS, printed=False),
        kit.Column("points", default=0),
    )
    program = kit.RuleFunctions(deal, refusals, apply, score_move)
    rules, verbs, events, refusals = RULES, VERBS, EVENTS, REFUSALS
    zones = (
        kit.Zone("draw", ("card",), "T1", seen_by="nobody", stack=True),
        kit.Zone("hand", ("card",), "T2", per_player=True, seen_by="owner"),
        kit.Zone("played", ("card",), "T2", per_player=True, single=True),
        kit.Zone("taken", ("card",), "T4", per_player=True, stack=True),
    )
    counters = (
        kit.Counter("led", "led", default=None, role="detail", words=SUITS),
        kit.Counter("broken", "broken", role="detail", words=("no", "yes")),
    )
    phases = (kit.Phase("play", "T2", "plays a card"),)
    endings = (kit.Ending("played_out", "T6"),)
    switches = (kit.Flag("break_hearts", "T3", True, help="A heart cannot be led too early"),)
    charted = ("*.score",)

    def team_of(self, setup, seat):
        return seat % 2

    def write_book(self, setup):
        return kit.Book(
            aim="With your partner, avoid the hearts and the Queen of Spades.",
            setup=[
                kit.Passage("Sit opposite your partner. Deal 13 cards to each.", rules="T1"),
                "Draw lots for who leads first.",
            ],
            turn=[
                kit.Passage(
                    "The leader plays a card.",
                    setup.switches["break_hearts"]
                    and "Until a heart has been played, lead one only if you have nothing else.",
                    title="Lead",
                    rules="T3",
                ),
                kit.Passage(
                    "Going left, the others each play a card, of the suit led if they can.",
                    title="Follow",
                    rules="T2",
                ),
                kit.Passage(
                    "The highest card of that suit takes the four cards, and its player leads",
                    "next. Aces are high. Each heart scores -1, and the Queen of Spades -13.",
                    title="Take the trick",
                    rules="T4 T5",
                ),
            ],
            ending=kit.Passage(
                "After 13 tricks, partners add up their scores. The side that has lost fewer",
                "points wins, and a tie is shared.",
                rules="T6",
            ),
        )


kit.register(PartnerHearts())
