"""Calling the `act` or the `worth` of an effect on a card."""

import linecache
from typing import Any, NamedTuple

from workbench.games.hoarders.effects.declaring import Context
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Instruction
from workbench.games.hoarders.model.enums import COLOURS, CardKind, Colours, Count, Flow, Protection
from workbench.games.hoarders.model.instructions import Among
from workbench.games.hoarders.model.memos import most_to_pass
from workbench.games.hoarders.model.moves import taken
from workbench.games.hoarders.model.queries import first_of, has_bit, kind_of, tokens_of, top_frame
from workbench.games.hoarders.model.scope import Scope, amount_of, depends_on_subject, receiver_of
from workbench.games.hoarders.model.standing import protector
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.happenings import count_moved
from workbench.kit import NONE, Move, emit, face_of, rule


def _dispatcher(method: str) -> Any:
    """A rule `(kind, state, context, move)` that calls `method` of the kind with that number.

    Compiled code cannot look a function up in a table, so a branch is written for each kind.
    """
    functions = {f"{method}_{kind.__name__}": getattr(kind, method) for kind in EFFECT_KINDS}
    lines = [f"def {method}(kind, state, context, move):\n"]
    for kind, name in zip(EFFECT_KINDS, functions, strict=True):
        lines += [
            f"    if kind == {kind.number}:\n",
            f"        return {name}(state, context, move)\n",
        ]
    lines.append("    raise ValueError('there is no such kind of effect')\n")
    file, scope = f"<{__name__}.{method}>", {"__name__": __name__, **functions}
    linecache.cache[file] = 0, None, lines, file  # so that pdb and tracebacks show the source
    exec(compile("".join(lines), file, "exec"), scope)
    return rule(scope[method])


act_by_kind, worth_by_kind = _dispatcher("act"), _dispatcher("worth")


class Aim(NamedTuple):
    """What an effect acts on, once its choices are made or supposed."""

    seats: int  # a bit mask
    colour: int  # a `Colour` or NONE; else EACH, SAME, or MIX for the tokens that the move takes
    face: int
    option: int
    amount: int  # or NONE for as much as the card says


@rule
def new_aim(seats: int, colour: int, face: int, option: int, amount: int) -> Aim:
    """Compiled, this gives every aim the same type, whatever the widths of the numbers."""
    return Aim(seats, colour, face, option, amount)


@rule
def held_by(state: State, row: Instruction, seat: int, colour: int) -> int:
    """All that `row` could move of `seat`'s: tokens of `colour`, any tokens, or cards."""
    player = state.players[seat]
    if row.colour == NONE:
        return player.hand.size
    return tokens_of(player, colour if 0 <= colour < COLOURS else Count.ALL_TOKENS)


@rule
def _portion(
    state: State, scope: Scope, row: Instruction, move: Move, aim: Aim, seat: int, colour: int
) -> int:
    if aim.colour == Colours.MIX:
        return taken(move, colour)
    if aim.colour == Colours.SAME:
        return top_frame(state).cause.tokens[colour] if state.chain.depth else 0
    if aim.amount != NONE:
        return aim.amount
    is_trade = row.flow == Flow.CONVERSION or row.flow == Flow.EXCHANGE
    return amount_of(
        state, scope, row, seat, held_by(state, row, seat, NONE if is_trade else colour)
    )


@rule
def _settled(state: State, scope: Scope, row: Instruction, aim: Aim) -> Aim:
    """An amount that is the same for every subject is worked out before the first is acted on."""
    if aim.amount != NONE or depends_on_subject(state, row):
        return aim
    amount = amount_of(state, scope, row, scope.actor, 0)
    return new_aim(aim.seats, aim.colour, aim.face, aim.option, amount)


@rule
def _colours(aim: Aim) -> tuple[int, int]:
    """The first colour to act on, and the one after the last."""
    return (0, COLOURS) if aim.colour >= COLOURS else (aim.colour, aim.colour + 1)


@rule
def new_context(
    actor: int,
    seat: int,
    amount: int,
    colour: int,
    card: int,
    row: Instruction,
    receiver: int,
    face: int,
    option: int,
) -> Context:
    """Compiled, this gives every context the same type, so each kind is compiled once."""
    return Context(actor, seat, amount, colour, card, row.event, row.slot, receiver, face, option)


@rule
def _context(
    state: State, scope: Scope, row: Instruction, aim: Aim, seat: int, colour: int, amount: int
) -> Context:
    receiver, card = receiver_of(state, scope, row, seat), scope.card
    return new_context(scope.actor, seat, amount, colour, card, row, receiver, aim.face, aim.option)


@rule
def _is_restriction(state: State, card: int) -> bool:
    return card != NONE and kind_of(state, face_of(state, card)) == CardKind.RESTRICTION


@rule
def is_stopped(state: State, actor: int, seat: int, guard: int) -> bool:
    """H34: whether `seat` is protected from `actor`'s effect, which is then reported."""
    is_imposed = guard == Protection.LOSS and _is_restriction(state, top_frame(state).card)
    card = protector(state, NONE if is_imposed else actor, seat, guard)
    if card != NONE:
        count_moved(state, 0)
        emit(state, events.PROTECTED, seat, card)
    return card != NONE


@rule
def apply_effect(state: State, scope: Scope, row: Instruction, move: Move, aim: Aim) -> bool:
    """Carry out an effect on each of its subjects. False if there was nothing to act on."""
    aim, seats, acted = _settled(state, scope, row, aim), aim.seats, False
    first, end = _colours(aim)
    while seats:
        seat = first_of(state, seats, scope.actor)
        seats &= ~(1 << seat)
        if is_stopped(state, scope.actor, seat, row.guard):
            acted = True
            continue
        for colour in range(first, end):
            amount = _portion(state, scope, row, move, aim, seat, colour)
            if row.among == Among.EARLIER and row.flow == Flow.GIFT:
                amount = min(amount, most_to_pass(top_frame(state), seat, colour))
            if amount:
                acted = True
                act_by_kind(
                    row.kind, state, _context(state, scope, row, aim, seat, colour, amount), move
                )
    return acted


@rule
def effect_worth(state: State, scope: Scope, row: Instruction, move: Move, aim: Aim) -> int:
    """What an effect would be worth to the mover."""
    aim, total = _settled(state, scope, row, aim), 0
    first, end = _colours(aim)
    for seat in range(state.seats):
        if has_bit(aim.seats, seat) and protector(state, scope.actor, seat, row.guard) == NONE:
            for colour in range(first, end):
                amount = _portion(state, scope, row, move, aim, seat, colour)
                if amount:
                    context = _context(state, scope, row, aim, seat, colour, amount)
                    total += worth_by_kind(row.kind, state, context, move)
    return total
