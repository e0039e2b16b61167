"""Which options of a choice a player may take (H28)."""

from workbench.games.hoarders.chain.prompts import (
    fits_colour,
    open_cards,
    seats_to_choose_from,
    to_part_with,
)
from workbench.games.hoarders.effects.kinds.hands import DiscardAtRandom
from workbench.games.hoarders.effects.kinds.responses import Cancel
from workbench.games.hoarders.model.card_tables import Instruction
from workbench.games.hoarders.model.costs import can_pay, may_trade
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    COLOURS,
    Colours,
    Flow,
    Subject,
)
from workbench.games.hoarders.model.instructions import Among, Op, Question
from workbench.games.hoarders.model.queries import (
    top_frame,
)
from workbench.games.hoarders.model.scope import (
    Scope,
    amount_of,
    seat_of,
)
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, rule

_CANCEL, _DISCARD_AT_RANDOM = Cancel.number, DiscardAtRandom.number


@rule
def option_at(state: State, choice: int, option: int) -> int:
    """The index of an OPTION of the CHOICE at `choice`."""
    index = choice + 1
    for _ in range(option):
        index += state.tables.instructions[index].jump
    return index


@rule
def _tokens_at_stake(state: State, scope: Scope, row: Instruction, seat: int) -> int:
    """The most tokens that `row` could take from `seat`."""
    total = most = 0
    for colour in range(COLOURS):
        if fits_colour(state, scope, row, seat, colour):
            held = to_part_with(state, row, seat, colour)
            total, most = total + held, max(most, held)
    is_mix = row.colour == Colours.MIX or row.colour == Colours.EACH or row.colour == Colours.SAME
    return total if is_mix else most


@rule
def _cards_at_stake(state: State, scope: Scope, row: Instruction, seat: int, chooser: int) -> int:
    """The cards that `row` could take from the hand of `seat`, as far as `chooser` can tell."""
    if row.kinds != ALL_KINDS and seat == chooser and row.chooser == Subject.SAME:
        return open_cards(state, scope, row, 1 << seat, NONE)
    is_passing = row.among == Among.EARLIER
    return top_frame(state).hand_sizes[seat] if is_passing else state.players[seat].hand.size


@rule
def _is_there(state: State, scope: Scope, row: Instruction, chooser: int, in_full: bool) -> bool:
    """Whether there is something for an effect to take. With `in_full`, `chooser` must have all."""
    if row.asks & (Question.HOARDER | Question.RESTRICTION):
        return open_cards(state, scope, row, seats_to_choose_from(state, scope, row), NONE) > 0
    seat = seat_of(state, scope, row.subject)
    if seat < 0:
        return True
    if row.flow == Flow.LOSS or row.flow == Flow.THEFT or row.flow == Flow.GIFT:
        held = _tokens_at_stake(state, scope, row, seat)
    elif row.asks & Question.HAND_CARD or row.kind == _DISCARD_AT_RANDOM:
        held = _cards_at_stake(state, scope, row, seat, chooser)
    else:
        return True
    is_due = in_full and seat == chooser and not row.up_to
    return held >= max(1, amount_of(state, scope, row, seat, held) if is_due else 1)


@rule
def _is_real(state: State, scope: Scope, choice: Instruction, option: int) -> bool:
    """Whether an option can be paid for, and does not begin by giving up what is not there."""
    rows, step = state.tables.instructions, option + 1
    if not may_trade(state, scope, step, rows[option].jump - 1):
        return False
    if rows[option].amount:
        return can_pay(state, scope, step, rows[option].amount)
    chooser, is_offer = seat_of(state, scope, choice.chooser), choice.slot != 0
    if rows[step].kind == _CANCEL and seat_of(state, scope, rows[step + 1].subject) == chooser:
        step += 1  # to what they do "instead"
    if rows[step].op != Op.EFFECT:
        return True
    is_there = _is_there(state, scope, rows[step], chooser, is_offer)
    needs_all = is_offer and seat_of(state, scope, rows[step].subject) == chooser
    while rows[step + 1].joined:
        step += 1
        is_too = _is_there(state, scope, rows[step], chooser, is_offer)
        is_there = is_there and is_too if needs_all else is_there or is_too
    return is_there


@rule
def is_option_allowed(state: State, scope: Scope, choice: int, option: int) -> bool:
    row = state.tables.instructions[choice]
    is_no = row.slot and option == 1
    return 0 <= option < row.amount and (
        is_no or _is_real(state, scope, row, option_at(state, choice, option))
    )
