"""Which choices of an ability are named in the move that begins it (H23, H28)."""

from collections import Counter
from dataclasses import replace
from math import comb
from typing import Any

from workbench.games.hoarders import script
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    COLOURS,
    Colours,
    Count,
    Flow,
    Subject,
    Target,
)
from workbench.games.hoarders.model.instructions import Among, Op, Question
from workbench.games.hoarders.tables.questions import SEVERAL, TARGETS
from workbench.games.hoarders.tables.rows import Program, Row, union
from workbench.kit import NONE

MAX_WAYS = 8000  # to use one ability at a full table; a position may have 16,384 moves in all
_FULL_TABLE_RIVALS, _FULL_TABLE_HAND, _FULL_TABLE_HOARDERS, _FULL_TABLE_DISCARDS = 5, 10, 25, 40
_OF_COLOUR = Question.OF_TOKENS | Question.COLOUR
_STRAIGHT = (Op.EFFECT, Op.TARGET, Op.NAME_COLOUR, Op.NOTE_HANDS, Op.LASTING, Op.ANNOUNCE)


def with_named_choices(program: Program) -> Program:
    """A move names every choice of a plain list of effects, or else at most the first target."""
    if _is_plain_list(program):
        named = _naming(program, range(program.prepaid, len(program.rows)))
        if _ways_to_use(named) <= MAX_WAYS:
            return replace(named, **_colour_checks(named))
    for index in range(program.costs, len(program.rows)):
        row = program.rows[index]
        if row.asks & (Question.PLAYER | Question.IN_PLAY | Question.DISCARDED):
            if _is_nameable(row) and row.asks != Question.DISCARDED:
                return _naming(program, range(index, index + 1))
            is_first = all(each.op == Op.ANNOUNCE for each in program.rows[program.costs : index])
            return replace(program, opening=index) if is_first else program
        if row.op not in _STRAIGHT:
            break
    return program


def _counts_own_things(count: int, of: int) -> bool:
    return of == Subject.YOU and count <= Count.ALL_HOARDERS


def _is_nameable(row: Row) -> bool:
    """Whether a move has the words for the row's question."""
    quantity = row.quantity
    if row.conditions or row.payment or row.chooser != Subject.YOU or row.kinds != ALL_KINDS:
        return False
    if row.among == Among.TRADED:  # a move may name a banned colour for a gain
        return False
    if row.asks & _OF_COLOUR:
        is_conversion = row.flow == Flow.CONVERSION
        subjects = (Subject.YOU,) if is_conversion else (Subject.YOU, Subject.TARGET, *SEVERAL)
        per = NONE if row.asks & Question.GIVING else quantity.per
        return (
            (row.colour == Colours.ONE and row.flow != Flow.GIFT and row.subject in subjects)
            and quantity == script.Amount(quantity.number, per, up_to=is_conversion)
            and _counts_own_things(per, quantity.of)
        )
    if row.asks in (Question.HOARDER, Question.RESTRICTION):
        return row.subject in TARGETS and quantity == script.Amount()
    if row.asks == Question.DISCARDED:
        return row.subject == Subject.YOU and quantity == script.Amount()
    return row.op == Op.TARGET


def _is_plain_list(program: Program) -> bool:
    rows = program.rows[program.prepaid :]
    asked = Counter(
        _OF_COLOUR if row.asks & (_OF_COLOUR | Question.DISCARDED) else row.asks
        for row in rows
        if row.asks and row.op == Op.EFFECT
    )
    return max(asked.values(), default=0) <= 1 and all(map(_is_plain, rows))


def _is_plain(row: Row) -> bool:
    if row.op == Op.IF:
        return all(
            isinstance(each, script.Compare) and _counts_own_things(each.count, each.of)
            for each in row.conditions
        )
    if row.op in (Op.EFFECT, Op.TARGET):
        return not row.asks or _is_nameable(row)
    return row.op == Op.ANNOUNCE


def _targets(row: Row) -> int:
    if row.op == Op.TARGET:
        return Target.OPPONENT if row.subject == Subject.TARGET else Target.PLAYER
    own = row.effect.targets if row.effect and row.asks & Question.OF_CARDS else 0
    return own | (Target.OPPONENT if own & Target.SEAT and row.subject == Subject.TARGET else 0)


def _naming(program: Program, indexes: range) -> Program:
    rows = tuple(
        replace(row, named=row.asks) if index in indexes else row
        for index, row in enumerate(program.rows)
    )
    trade = next((index for index, row in enumerate(rows) if row.named & _OF_COLOUR), NONE)
    targets = union(_targets(row) for row in rows if row.named)
    return replace(program, rows=rows, trade=trade, targets=targets)


def _colour_checks(program: Program) -> dict[str, Any]:
    """H7, H10: the colours that the target must have, and that the player must be free to get."""
    sure, skipped_to = [], 0
    for index, row in enumerate(program.rows):
        if row.op == Op.IF:
            skipped_to = max(skipped_to, index + row.jump)
        elif index >= skipped_to and 0 <= row.colour < COLOURS and not row.payment:
            sure.append(row)
    taken = (row for row in sure if row.flow in (Flow.THEFT, Flow.LOSS))
    stolen = (row for row in sure if row.flow == Flow.THEFT)
    return {
        "must_hold": union(1 << row.colour for row in taken if row.subject == Subject.TARGET),
        "steals": union(
            1 << r.colour for r in stolen if r.subject in (Subject.TARGET, Subject.OTHERS)
        ),
    }


def _ways_to_use(program: Program) -> int:
    """How many moves the ability makes at a table of six who all hold plenty."""
    ways = comb(_FULL_TABLE_HAND, program.discards)
    if program.targets & Target.SEAT:
        ways *= _FULL_TABLE_HOARDERS if program.targets & Target.HOARDER else _FULL_TABLE_RIVALS
    if program.targets & Target.DISCARDED:
        return ways * _FULL_TABLE_DISCARDS
    if program.trade == NONE:
        return ways
    trade = program.rows[program.trade]
    amount = trade.quantity.number
    mixes = {Flow.CONVERSION: 2 * amount, Flow.EXCHANGE: comb(amount + 2, 2)}
    return ways * COLOURS * mixes.get(trade.flow, 1)
