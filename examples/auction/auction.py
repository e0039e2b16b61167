"""Auction, a game of sealed bids that we made up, written on the workbench's public names."""

from enum import auto
from pathlib import Path
from typing import Annotated

from workbench import kit
from workbench.kit import NONE, emit, refuse_unless, rule

SCHOOLS = ("landscape", "portrait", "still life")
MOST_SEATS, MOST_COINS, MOST_LOTS = 5, 30, 100


class Phase(kit.Enum):
    BIDDING = auto()


class Ending(kit.Enum):
    SOLD_OUT = auto()


RULES = (
    kit.Rule("A1", "Each player gets 12 coins, and a secret taste for one school.", "ruling"),
    kit.Rule("A2", "The top lot is turned up, and all seal a bid that they can pay.", "ruling"),
    kit.Rule("A3", "The highest bid buys the lot, and scores its points.", "ruling"),
    kit.Rule("A4", "On a tie, or below its reserve, the lot is not sold.", "ruling"),
    kit.Rule("A5", "After the last lot, each lot of your own taste scores 2 more.", "ruling"),
    kit.Rule("A6", "The highest score wins. A tie is shared.", "ruling"),
)

VERBS = kit.Verbs()
BID = VERBS.add("bid {amount}", amounts=range(MOST_COINS + 1))

EVENTS = kit.EventKinds()
OFFERED = EVENTS.add("offered", "A2", "{card} is for sale.")
SEALED = EVENTS.add("sealed", "A2", "{player} seals a bid.")
REVEALED = EVENTS.add("revealed", "A3", "{player} has bid {amount:coin}.")
SOLD = EVENTS.add("sold", "A3", "{player} buys {card} for {amount:coin}.", notable=True)
UNSOLD = EVENTS.add("unsold", "A4", "{card} is not sold.")
BONUS = EVENTS.add("bonus", "A5", "{player} likes {word}, and scores {amount}.", words=SCHOOLS)
ENDED = EVENTS.add("ended", "A6", "The sale is over.", notable=True)

REFUSALS = kit.Refusals()
TOO_POOR = REFUSALS.add("A2", "{player} does not have that many coins")


class Switches(kit.Record):
    coins: int
    bonus: int


class Face(kit.Constants):
    """The deck file's own columns."""

    school: int
    points: int
    reserve: int


class Player(kit.Record):
    coins: int
    taste: int
    gallery: kit.Pile


class State(kit.BaseState):
    rules: Switches
    faces: Annotated[list[Face], MOST_LOTS]
    draw: kit.Pile
    sale: kit.Pile
    unsold: kit.Pile
    players: Annotated[list[Player], MOST_SEATS]


@rule
def offer_lot(state):
    card = kit.take_top(state, state.draw)
    kit.put(state, state.sale, card)
    emit(state, OFFERED, card=card)


@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        state.players[seat].coins = state.rules.coins
        state.players[seat].taste = kit.pick(state, len(SCHOOLS))
    offer_lot(state)
    kit.give_turn(state, 0, Phase.BIDDING)


@rule
def refusals(state, move):
    return refuse_unless(move.amount <= state.players[state.to_move].coins, TOO_POOR)


@rule
def bonus_for(state, seat, face):
    return state.rules.bonus if state.faces[face].school == state.players[seat].taste else 0


@rule
def sell(state):
    buyer, price = NONE, -1
    for seat in range(state.seats):
        bid = kit.sealed_move(state, seat).amount
        emit(state, REVEALED, seat, amount=bid)
        if bid >= price:
            buyer, price = seat if bid > price else NONE, bid
    kit.clear_sealed(state)
    face, card = state.faces[kit.top_face(state, state.sale)], kit.take_top(state, state.sale)
    if buyer == NONE or price < face.reserve:
        kit.put(state, state.unsold, card)
        emit(state, UNSOLD, card=card)
        return
    state.players[buyer].coins -= price
    kit.put(state, state.players[buyer].gallery, card)
    kit.add_score(state, buyer, face.points)
    emit(state, SOLD, buyer, card, amount=price)


@rule
def end_sale(state):
    for seat in range(state.seats):
        gallery, bonus = state.players[seat].gallery, 0
        for index in range(gallery.size):
            bonus += bonus_for(state, seat, kit.face_at(state, gallery, index))
        kit.add_score(state, seat, bonus)
        emit(state, BONUS, seat, amount=bonus, word=state.players[seat].taste)
    kit.finish_by_score(state, Ending.SOLD_OUT)
    emit(state, ENDED)


@rule
def apply(state, move):
    emit(state, SEALED, state.to_move)
    if not kit.seal(state, move):
        return
    sell(state)
    if state.draw.size:
        offer_lot(state)
        kit.start_round(state, 0, Phase.BIDDING)
    else:
        end_sale(state)


@rule
def score_move(state, move):
    """The greedy bot bids within a coin of what the lot is worth to it, so that ties are few."""
    face = kit.top_face(state, state.sale)
    worth = state.faces[face].points + bonus_for(state, state.to_move, face)
    return -max(1, abs(move.amount - worth))


class Auction(kit.Game):
    name = "auction"
    title = "Auction"
    credit = "An example that comes with the workbench."
    seats = range(2, MOST_SEATS + 1)
    layout = State
    scored = True
    deck_file = Path(__file__).with_name("lots.csv")
    columns = (
        kit.Column("school", words=SCHOOLS),
        kit.Column("points", -20, 20),
        kit.Column("reserve", 0, MOST_COINS, default=0),
    )
    program = kit.RuleFunctions(deal, refusals, apply, score_move)
    rules, verbs, events, refusals = RULES, VERBS, EVENTS, REFUSALS
    zones = (
        kit.Zone("draw", ("lot",), "A2", seen_by="nobody", stack=True),
        kit.Zone("sale", ("lot",), "A2", single=True),
        kit.Zone("unsold", ("lot",), "A4", stack=True),
        kit.Zone("gallery", ("lot",), "A3", per_player=True),
    )
    counters = (
        kit.Counter("coins", "coins", per_player=True, role="detail", low=0, high=MOST_COINS),
        kit.Counter(
            "taste", "taste", per_player=True, role="detail", words=SCHOOLS, seen_by="owner"
        ),
    )
    phases = (kit.Phase("bidding", "A2", "seals a bid", sealed=True),)
    endings = (kit.Ending("sold_out", "A6"),)
    switches = (
        kit.Number("coins", "A1", 12, 1, MOST_COINS, (6, 20), help="Each player's coins"),
        kit.Number("bonus", "A5", 2, 0, 10, (0, 5), help="Points for a lot of your own taste"),
    )
    charted = ("*.score", "*.coins")


kit.register(Auction())
