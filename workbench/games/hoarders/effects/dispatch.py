"""Calling the `act` or the `worth` of an effect on a card."""

import linecache
from typing import Any

from workbench.games.hoarders.effects.declaring import Context
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Effect
from workbench.games.hoarders.model.enums import CHOSEN_COLOUR, Subject
from workbench.games.hoarders.model.moves import colour_taken
from workbench.games.hoarders.model.queries import count_for
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, emit, left_of, rule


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


_act, _worth = _dispatcher("act"), _dispatcher("worth")


@rule
def _subjects(state: State, effect: Effect, actor: int, move: Move) -> tuple[int, int]:
    """The first seat that an effect acts on, and how many seats from there in playing order."""
    if effect.subject == Subject.TARGET:
        return move.seat, 1
    if effect.subject == Subject.OTHERS:
        return left_of(state, actor), state.seats - 1
    return actor, 1 if effect.subject == Subject.YOU else state.seats


@rule
def _context(
    effect: Effect, actor: int, seat: int, amount: int, move: Move, source: int
) -> Context:
    colour = colour_taken(move) if effect.colour == CHOSEN_COLOUR else effect.colour
    return Context(actor, seat, amount, colour, source, effect.event, effect.slot)


@rule
def apply_effect(state: State, effect: Effect, actor: int, move: Move, source: int) -> None:
    """Carry out an effect of `actor`'s card `source` on each of its subjects."""
    amount = effect.amount * count_for(state, actor, effect.per)
    if amount == 0:
        emit(state, events.FIZZLED, actor)
        return
    seat, seats = _subjects(state, effect, actor, move)
    for _ in range(seats):
        _act(effect.kind, state, _context(effect, actor, seat, amount, move, source), move)
        seat = left_of(state, seat)


@rule
def effect_worth(state: State, effect: Effect, move: Move) -> int:
    """What an effect of the card in `move` would be worth to the mover."""
    actor, total = state.to_move, 0
    amount = effect.amount * count_for(state, actor, effect.per)
    seat, seats = _subjects(state, effect, actor, move)
    for _ in range(seats if amount else 0):
        total += _worth(effect.kind, state, _context(effect, actor, seat, amount, move, NONE), move)
        seat = left_of(state, seat)
    return total
