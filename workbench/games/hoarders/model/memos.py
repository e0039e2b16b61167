"""What a frame notes for later."""

from workbench.games.hoarders.model.chain import MAX_PLAYERS, Frame
from workbench.games.hoarders.model.enums import COLOURS
from workbench.games.hoarders.model.state import State
from workbench.kit import UNLIMITED, rule

LARGEST_PILE = 9999  # stands for this many or more


@rule
def note_references(frame: Frame) -> None:
    """Note what "that many" and "that colour" mean as a loop begins."""
    frame.loop_number, frame.loop_colour = frame.number, frame.colour


@rule
def recall_references(frame: Frame) -> None:
    """What one player of a loop has moved or chosen does not count for the next."""
    frame.number, frame.colour = frame.loop_number, frame.loop_colour


@rule
def note_piles(state: State, frame: Frame) -> None:
    """H36: note everybody's tokens, before any are passed along."""
    for seat in range(state.seats):
        for colour in range(COLOURS):
            held = state.players[seat].tokens[colour]
            frame.piles[seat * COLOURS + colour] = min(held, LARGEST_PILE)


@rule
def most_to_pass(frame: Frame, seat: int, colour: int) -> int:
    pile = frame.piles[seat * COLOURS + colour]
    return UNLIMITED if pile == LARGEST_PILE else pile


@rule
def note_heard(frame: Frame, card: int) -> None:
    """H30: note on a TRIGGERS frame that a card moves on after answering its happening."""
    for place in range(MAX_PLAYERS):
        if not frame.heard[place]:
            frame.heard[place] = card + 1
            return


@rule
def has_heard(frame: Frame, card: int) -> bool:
    found = False
    for place in range(MAX_PLAYERS):
        found |= frame.heard[place] == card + 1
    return found
