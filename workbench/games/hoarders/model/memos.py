"""What a frame notes for later, in the places of its `move` that no effect reads."""

from workbench.games.hoarders.model.chain import MAX_PLAYERS, Frame
from workbench.games.hoarders.model.enums import COLOURS
from workbench.games.hoarders.model.moves import GIVING, TAKING
from workbench.games.hoarders.model.state import State
from workbench.kit import UNLIMITED, rule

MAX_MEMO = 2**15 - 1
_NUMBER, _COLOUR = GIVING + COLOURS, TAKING + COLOURS
_PILE_BITS = 5  # so that a player's three piles fit in one place
_PLENTY = (1 << _PILE_BITS) - 1  # stands for this many or more


@rule
def note_references(frame: Frame) -> None:
    """Note what "that many" and "that colour" mean as a loop begins."""
    frame.move.numbers[_NUMBER] = min(frame.number, MAX_MEMO)
    frame.move.numbers[_COLOUR] = frame.colour + 1


@rule
def recall_references(frame: Frame) -> None:
    """What one player of a loop has moved or chosen does not count for the next."""
    frame.number, frame.colour = frame.move.numbers[_NUMBER], frame.move.numbers[_COLOUR] - 1


@rule
def note_piles(state: State, frame: Frame) -> None:
    """H36: note everybody's tokens, before any are passed along."""
    for seat in range(state.seats):
        piles = 0
        for colour in range(COLOURS):
            piles |= min(state.players[seat].tokens[colour], _PLENTY) << colour * _PILE_BITS
        frame.move.cards[seat] = piles


@rule
def most_to_pass(frame: Frame, seat: int, colour: int) -> int:
    pile = frame.move.cards[seat] >> colour * _PILE_BITS & _PLENTY
    return UNLIMITED if pile == _PLENTY else pile


@rule
def note_heard(frame: Frame, card: int) -> None:
    """H30: note on a TRIGGERS frame that a card moves on after answering its happening."""
    for place in range(MAX_PLAYERS):
        if not frame.move.cards[place]:
            frame.move.cards[place] = card + 1
            return


@rule
def has_heard(frame: Frame, card: int) -> bool:
    found = False
    for place in range(MAX_PLAYERS):
        found |= frame.move.cards[place] == card + 1
    return found
