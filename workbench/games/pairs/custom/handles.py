"""What a designer's rule can see and do in Pairs. No action loses a card or makes a false pair."""

from workbench.games.pairs import events
from workbench.games.pairs.cards import COLOURS, SUITS
from workbench.games.pairs.rules import checks
from workbench.games.pairs.rules.drawing import draw_from_pile
from workbench.games.pairs.rules.specials import rob
from workbench.games.pairs.state import State, pair_count, pure_pairs, rank_of, suit_of
from workbench.kit import Pile, emit, face_of, pile_number, put, rule, show_and_take_at
from workbench.kit.custom import (
    Handle,
    PlayerBasics,
    Request,
    allocating_rule,
    checked_amount,
    require_act,
)


class Card(Handle[State], layout=State):
    """A ranked card."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """From 0 to 15: Ace is 1, Beast 12, Jack 13, Queen 14 and King 15."""
        return rank_of(self._state, face_of(self._state, self._number))

    @property
    def suit(self) -> str:
        """Such as "Hearts"."""
        return SUITS[suit_of(self._state, face_of(self._state, self._number))]

    @property
    def colour(self) -> str:
        """Such as "red"."""
        return COLOURS[suit_of(self._state, face_of(self._state, self._number)) // 2]


class Player(Handle[State], PlayerBasics[State], layout=State):
    """A player. Each list of cards is a copy, so a rule may move cards while it loops over one."""

    __slots__ = ()

    @property
    def opponents(self) -> list["Player"]:
        """The other players, starting with the next."""
        state, seat, request = self._state, self._number, self._request
        return [Player(state, (seat + n) % state.seats, request) for n in range(1, state.seats)]

    @property
    def table(self) -> list[Card]:
        return _cards_in(self._state, self._state.players[self._number].table, self._request)

    @property
    def hand(self) -> list[Card]:
        if self._request >= Request.ALLOWS and self._number != self._state.to_move:
            raise RuntimeError("when and worth may not look at another player's hand")
        return _cards_in(self._state, self._state.players[self._number].hand, self._request)

    @property
    def discard_pile(self) -> list[Card]:
        """The top card first."""
        return _cards_in(self._state, self._state.discard, self._request)[::-1]

    @property
    def draw_pile_size(self) -> int:
        return self._state.draw.size

    @property
    def pairs(self) -> int:
        return pair_count(self._state, self._number)

    @property
    def pure_pairs(self) -> int:
        return pure_pairs(self._state, self._number)

    @property
    def specials(self) -> int:
        return self._state.players[self._number].specials.size

    def draw(self, count: int = 1) -> None:
        """Draw face up to the table, as far as there are cards (P6)."""
        require_act(self._request)
        _draw(self._state, self._number, checked_amount(count))

    def take(self, card: Card) -> None:
        """Move a card from any table or hand, or the discard pile, to this player's table."""
        require_act(self._request)
        state = self._state
        put(state, state.players[self._number].table, _lift(state, card._number))
        emit(state, events.TOOK_TO_TABLE, self._number, card._number)

    def discard(self, card: Card) -> None:
        """Move a card, whoever has it, to the top of the discard pile."""
        require_act(self._request)
        put(self._state, self._state.discard, _lift(self._state, card._number))
        emit(self._state, events.THREW_AWAY, self._number, card._number)

    def pair(self, first: Card, second: Card) -> None:
        """Lay two cards of equal rank, whoever has them, as this player's pair."""
        require_act(self._request)
        _pair(self._state, self._number, first._number, second._number)

    def steal_pair(self, victim: "Player") -> None:
        """Take the pair that the Crone would take from `victim`, if they have one."""
        require_act(self._request)
        if victim._number != self._number and pair_count(self._state, victim._number):
            rob(self._state, self._number, victim._number, events.STOLE_PAIR)


@allocating_rule
def _cards_in(state: State, pile: Pile, request: int) -> list[Card]:
    found = [Card(state, 0, request)] * pile.size  # one allocation, where appending makes several
    for index in range(pile.size):
        found[index] = Card(state, pile.cards[index], request)
    return found


@rule
def _index_of(pile: Pile, card: int) -> int:
    index = pile.size - 1
    while index >= 0 and pile.cards[index] != card:
        index -= 1
    return index


@rule
def _lift(state: State, card: int) -> int:
    """Pick a card up from wherever it lies, in full view."""
    for seat in range(state.seats):
        if _index_of(state.players[seat].pairs, card) >= 0:
            raise ValueError("that card is already in a pair")
    for number in range(state.pile_count):
        pile = pile_number(state, number)
        if pile.audience and _index_of(pile, card) >= 0:
            return show_and_take_at(state, pile, _index_of(pile, card))
    raise ValueError("that card has been shuffled into the draw pile")


@rule
def _draw(state: State, seat: int, count: int) -> None:
    for _ in range(count):
        if not checks.can_draw(state):
            emit(state, events.NOTHING_TO_TAKE, seat)
            return
        card = draw_from_pile(state, seat)
        put(state, state.players[seat].table, card)
        emit(state, events.DREW_TO_TABLE, seat, card)


@rule
def _pair(state: State, seat: int, first: int, second: int) -> None:
    if checks.rank_refusals(state, face_of(state, first), face_of(state, second)):
        raise ValueError("a pair needs two different cards of equal rank")
    for card in (_lift(state, first), _lift(state, second)):
        put(state, state.players[seat].pairs, card)
    emit(state, events.LAID_PAIR, seat, first, second=second)
