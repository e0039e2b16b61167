"""What the rules read from the state."""

from workbench.games.hoarders.model.card_tables import Ability, Face, Instruction
from workbench.games.hoarders.model.chain import MAX_USED_AGAIN, Frame
from workbench.games.hoarders.model.enums import COLOURS, CardKind, Colour, Count, Mark
from workbench.games.hoarders.model.state import Player, State
from workbench.kit import NONE, Pile, face_at, face_of, rule


@rule
def mover(state: State) -> Player:
    return state.players[state.to_move]


@rule
def printed(state: State, face: int) -> Face:
    """A card's row in the card tables."""
    return state.tables.faces[face]


@rule
def goal_of(state: State, seat: int) -> int:
    """The face of a seat's Goal."""
    return face_at(state, state.players[seat].goal, 0)


@rule
def kind_of(state: State, face: int) -> int:
    return printed(state, face).kind


@rule
def ability_of(state: State, face: int, option: int) -> Ability:
    return state.tables.abilities[printed(state, face).first + option]


@rule
def trade_of(state: State, ability: Ability) -> Instruction:
    """The effect that asks for tokens, where `ability` has one."""
    return state.tables.instructions[ability.first + ability.trade]


@rule
def tokens_of(player: Player, what: int) -> int:
    """The tokens of one colour, of the largest pile, or of all colours."""
    tokens = player.tokens
    if what < COLOURS:
        return tokens[what]
    if what == Count.LARGEST_PILE:
        return max(tokens[Colour.YELLOW], tokens[Colour.BLUE], tokens[Colour.RED])
    return tokens[Colour.YELLOW] + tokens[Colour.BLUE] + tokens[Colour.RED]


@rule
def has_bit(mask: int, bit: int) -> bool:
    return mask >> bit & 1 == 1


@rule
def in_play(state: State, seat: int, kind: int) -> Pile:
    """The pile of `seat`'s Restriction, or for any other kind that of their Hoarders."""
    player = state.players[seat]
    return player.restriction if kind == CardKind.RESTRICTION else player.hoarders


@rule
def index_in(pile: Pile, card: int) -> int:
    """Where the card with this id lies in `pile`, or NONE."""
    for index in range(pile.size):
        if pile.cards[index] == card:
            return index
    return NONE


@rule
def holder_of(state: State, card: int) -> int:
    """The seat that has `card` in play, or NONE."""
    for seat in range(state.seats if card != NONE else 0):
        if index_in(in_play(state, seat, kind_of(state, face_of(state, card))), card) != NONE:
            return seat
    return NONE


@rule
def copy_to_use(state: State, face: int, option: int, anytime: bool) -> int:
    """The index of the mover's card in play that would be used, or NONE if all are used up.

    An anytime ability takes a copy that can no longer hoard before one that can.
    """
    pile, found = in_play(state, state.to_move, kind_of(state, face)), NONE
    used_up = 0 if state.triggered else Mark.ANYTIME_USED << option if anytime else Mark.SPENT
    for index in range(pile.size):
        card = state.cards[pile.cards[index]]
        if card.face == face and not card.marks & used_up:
            if not anytime or card.marks & Mark.SPENT:
                return index
            found = index if found == NONE else found
    return found


@rule
def copy_to_use_again(state: State, seat: int, face: int, used: int) -> int:
    """H36: the index of a Hoarder that has not just arrived and has no bit in `used`, or NONE."""
    hoarders = state.players[seat].hoarders
    for index in range(min(hoarders.size, MAX_USED_AGAIN)):
        card = state.cards[hoarders.cards[index]]
        if card.face == face and not card.marks & Mark.NEW and not has_bit(used, index):
            return index
    return NONE


@rule
def top_frame(state: State) -> Frame:
    return state.chain.frames[state.chain.depth - 1]


@rule
def first_of(state: State, seats: int, start: int) -> int:
    """The first seat of the bit mask `seats`, in playing order from `start`, or NONE."""
    for offset in range(state.seats):
        seat = start + offset - (state.seats if start + offset >= state.seats else 0)
        if has_bit(seats, seat):
            return seat
    return NONE
