"""Translating a card's script into the programs of its abilities and of its play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.kinds.costs import PayTokens
from workbench.games.hoarders.model.enums import (
    COLOURS,
    CardKind,
    Colours,
    Moment,
    Subject,
    Target,
    Timing,
)
from workbench.games.hoarders.model.instructions import Op, Payment, Question
from workbench.games.hoarders.tables.answering import with_colour_settled
from workbench.games.hoarders.tables.costs import is_printed
from workbench.games.hoarders.tables.naming import with_named_choices
from workbench.games.hoarders.tables.questions import TARGETS
from workbench.games.hoarders.tables.rows import Program
from workbench.games.hoarders.tables.translating import Translator
from workbench.kit import NONE


@dataclass(frozen=True)
class Watched:
    """What the other cards of a deck may do to this one. Cards pay only for what is watched."""

    plays: bool = False
    uses: bool = False
    discounts: bool = False  # of this kind of card
    surcharges: bool = False


@dataclass(frozen=True)
class CardPrograms:
    abilities: tuple[Program, ...]  # an action or a reaction has just the one that plays it
    play: Program | None  # for a card that stays, unless it is simply put in place


@lru_cache(maxsize=2048)
def programs_of(kind: int, card: script.Script, watched: Watched) -> CardPrograms:
    if kind >= CardKind.ACTION:
        ability = card.abilities[0] if card.abilities else script.Ability(())
        ability = replace(ability, costs=_added(card.costs, ability.costs))
        return CardPrograms((_ability(ability, 0, kind, watched),), None)
    abilities = tuple(_ability(each, n, None, watched) for n, each in enumerate(card.abilities))
    is_watched = watched.plays and kind != CardKind.GOAL
    if not (card.costs or is_watched or watched.surcharges):
        return CardPrograms(abilities, None)
    translator = Translator()
    fields = _costs(translator, card.costs, kind, watched)
    if is_watched:
        translator.add(Op.ANNOUNCE)
    if kind != CardKind.GOAL:
        translator.add(Op.PLACE)
    targets = Target.PLAYER if kind == CardKind.RESTRICTION else 0
    return CardPrograms(abilities, Program(tuple(translator.rows), targets=targets, **fields))


def _added(first: Sequence[script.Cost], second: Sequence[script.Cost]) -> tuple[script.Cost, ...]:
    """Both costs, with the printed tokens of each colour added up."""
    both, tokens = (*first, *second), [0] * COLOURS
    for cost in both:
        if isinstance(cost, script.Pay) and is_printed(cost):
            tokens[cost.colour] += cost.amount.number
    printed = (script.Pay(script.Amount(n), colour) for colour, n in enumerate(tokens) if n)
    return (*printed, *(cost for cost in both if not is_printed(cost)))


def _ability(ability: script.Ability, option: int, played: int | None, watched: Watched) -> Program:
    """`played` is the kind of card, if the ability is the play of one."""
    steps, costs, conditions = ability.steps, ability.costs, ability.conditions
    is_automatic = ability.timing == Timing.AUTOMATIC
    if is_automatic and costs:  # nobody is made to pay
        steps, costs = (script.May(steps, costs),), ()
    if any(each.of in TARGETS for each in conditions):  # these can be tested only once there is one
        steps, conditions = (script.If(conditions, steps),), ()
    translator = Translator()
    fields = _costs(translator, costs, played, watched)
    if not is_automatic and (watched.uses if played is None else watched.plays):
        translator.add(Op.ANNOUNCE)
    first_step = len(translator.rows)
    translator.steps(steps)
    rows, when = tuple(translator.rows), ability.when
    if when and (
        when.moment == Moment.WIN or any(row.effect and row.effect.answers for row in rows)
    ):
        when = replace(when, would=True)
    if when:
        rows = with_colour_settled(rows, first_step, when, ability.timing)
    program = Program(
        rows,
        option,
        timing=ability.timing,
        when=when,
        once_a_turn=ability.once_a_turn,
        conditions=conditions,
        **fields,
    )
    return (
        program if is_automatic and any(row.asks for row in rows) else with_named_choices(program)
    )


def _costs(
    translator: Translator, costs: Sequence[script.Cost], played: int | None, watched: Watched
) -> dict[str, Any]:
    """Add the rows of a move's costs, and return the fields of `Program` that describe them."""
    translator.costs(costs, Subject.YOU)
    is_changeable = played is not None and (watched.discounts or watched.surcharges)
    if played is not None and is_changeable:
        _make_changeable(translator, played, watched.surcharges)
    pay, fields = [0] * COLOURS, dict[str, Any]()
    prepaid = 0
    for cost in costs:
        if isinstance(cost, script.DiscardCards):
            fields |= {
                "discards": cost.number,
                "discard_kinds": cost.kinds,
                "from_holding": cost.from_holding,
            }
        elif isinstance(cost, script.RemoveItself):
            fields["removes_itself"] = True
        elif isinstance(cost, script.Pay) and is_printed(cost) and not is_changeable:
            pay[cost.colour] = cost.amount.number
        else:
            continue
        prepaid += 1
    counts = {"costs": len(translator.rows), "prepaid": prepaid}
    return {**fields, **counts, "pay": tuple(pay), "is_play": played is not None}


def _make_changeable(translator: Translator, kind: int, surcharges: bool) -> None:
    """H34: let discounts come off the tokens of a play cost, and add a row for any surcharge."""
    rows, earlier = translator.rows, 0
    for index, row in enumerate(rows):
        if row.colour != NONE and row.is_constant and not row.quantity.up_to:
            rows[index] = replace(row, payment=Payment.CHANGEABLE, kinds=1 << kind, jump=earlier)
            earlier += row.quantity.number
    if surcharges:
        translator.add(
            Op.EFFECT,
            effect=PayTokens,
            payment=Payment.SURCHARGE,
            colour=Colours.MIX,
            kinds=1 << kind,
            asks=Question.TOKENS,
        )
        # It is paid before any X, which could otherwise use up the tokens.
        rows.sort(key=lambda row: row.quantity.up_to)
