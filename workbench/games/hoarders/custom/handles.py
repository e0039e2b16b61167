"""What a designer's effect can see and do in Hoarders. Each action does as much as it still can."""

from workbench.games.hoarders.effects.dispatch import is_stopped
from workbench.games.hoarders.effects.worth import known_goal, needed_colours
from workbench.games.hoarders.model.enums import (
    AGAINST_THEFT,
    COLOUR_NAMES,
    COLOURS,
    Count,
    Protection,
)
from workbench.games.hoarders.model.queries import tokens_of, top_frame
from workbench.games.hoarders.model.standing import may_receive
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import draw, lose_at_random
from workbench.games.hoarders.ops.tokens import gain, lose, steal
from workbench.kit import NONE, rule
from workbench.kit.custom import (
    Handle,
    PlayerBasics,
    Request,
    allocating_rule,
    checked_amount,
    require_act,
)


class Player(Handle[State], PlayerBasics[State], layout=State):
    """A player. A colour is "yellow", "blue" or "red"."""

    __slots__ = ()

    @property
    def opponents(self) -> list["Player"]:
        """The other players, starting with the next."""
        state, seat, request = self._state, self._number, self._request
        return [Player(state, (seat + n) % state.seats, request) for n in range(1, state.seats)]

    @property
    def hand_size(self) -> int:
        return self._state.players[self._number].hand.size

    @property
    def hoarders(self) -> int:
        """How many they have in play."""
        return self._state.players[self._number].hoarders.size

    @property
    def all_tokens(self) -> int:
        return tokens_of(self._state.players[self._number], Count.ALL_TOKENS)

    def tokens(self, colour: str) -> int:
        return self._state.players[self._number].tokens[_colour_number(colour)]

    def pool(self, colour: str) -> int:
        """The tokens of `colour` that nobody holds."""
        return self._state.pool[_colour_number(colour)]

    def may_gain(self, colour: str) -> bool:
        """False while a Restriction forbids it (H10)."""
        return may_receive(self._state, self._number, _colour_number(colour))

    def needs(self, colour: str) -> bool:
        """Whether their Goal asks for more of `colour`. Only `worth` may ask, for its player."""
        state = self._state
        if self._request != Request.WORTH or self._number != state.to_move:
            raise RuntimeError("a Goal is secret: only worth may ask what its own player needs")
        needed = needed_colours(state, known_goal(state, self._number))
        return needed >> _colour_number(colour) & 1 == 1

    def gain(self, amount: int, colour: str) -> None:
        """Take tokens from the pool."""
        number = _colour_number(colour)
        if _should_act(self._request, amount):
            gain(self._state, self._number, number, checked_amount(amount))

    def lose(self, amount: int, colour: str) -> None:
        """Return tokens to the pool."""
        number = _colour_number(colour)
        state, seat = self._state, self._number
        if _should_act(self._request, amount) and _is_exposed(state, seat, Protection.LOSS):
            lose(state, top_frame(state).actor, seat, number, checked_amount(amount))

    def steal(self, amount: int, colour: str, victim: "Player") -> None:
        number = _colour_number(colour)
        state, seat = self._state, victim._number
        is_real = _should_act(self._request, amount) and seat != self._number
        if is_real and _is_exposed(state, seat, AGAINST_THEFT):
            steal(state, self._number, seat, number, checked_amount(amount))

    def draw(self, count: int = 1) -> None:
        if _should_act(self._request, count):
            draw(self._state, self._number, checked_amount(count), True)

    def discard(self, count: int = 1) -> None:
        """Discard cards from the hand, at random."""
        state, seat = self._state, self._number
        if _should_act(self._request, count) and _is_exposed(state, seat, Protection.HAND):
            lose_at_random(state, seat, checked_amount(count), NONE)

    def steal_cards(self, count: int, victim: "Player") -> None:
        """Take cards from `victim`'s hand, at random."""
        state, seat = self._state, victim._number
        is_real = _should_act(self._request, count) and seat != self._number
        if is_real and _is_exposed(state, seat, Protection.HAND):
            lose_at_random(state, seat, checked_amount(count), self._number)


@rule
def _should_act(request: int, amount: int) -> bool:
    """Whether `amount` is above 0. It raises an error where the game may not be changed."""
    require_act(request)
    return checked_amount(amount) > 0


@rule
def _is_exposed(state: State, seat: int, guard: int) -> bool:
    return not is_stopped(state, top_frame(state).actor, seat, guard)


@allocating_rule
def _colour_number(colour: str) -> int:
    for number in range(COLOURS):
        if COLOUR_NAMES[number] == colour:
            return number
    raise ValueError('a colour is "yellow", "blue" or "red"')
