"""What "that colour" means where an ability answers tokens of several colours at once (H32)."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.games.hoarders import script
from workbench.games.hoarders.model.enums import COLOURS, Colours, Count, Moment, Timing
from workbench.games.hoarders.model.instructions import Among, Op, Question
from workbench.games.hoarders.tables.rows import Row

OF_TOKENS = (Moment.GAIN, Moment.THEFT, Moment.LOSS)
_THAT_MANY = script.Amount(per=Count.THAT_MANY)


def with_colour_settled(
    rows: tuple[Row, ...], first_step: int, when: script.When, timing: Timing
) -> tuple[Row, ...]:
    """Make "that many of that colour" the same tokens. For any other use, ask which colour."""
    hears_all_at_once = when.would or timing == Timing.RESPONSE
    if not (when.moment in OF_TOKENS and hears_all_at_once and when.colours.bit_count() > 1):
        return rows
    end = next((index + 1 for index, row in enumerate(rows) if _chooses_colour(row)), len(rows))
    uses = [index for index in range(end) if _refers_to_colour(rows[index])]
    if all(_means_all(rows[index], rows[:index]) for index in uses):
        return tuple(
            replace(row, colour=Colours.SAME, quantity=script.Amount()) if index in uses else row
            for index, row in enumerate(rows)
        )
    counts = not any(map(_changes_number, rows[:first_step]))
    question = Row(Op.NAME_COLOUR, among=Among.ANSWERED, slot=int(counts), asks=Question.COLOUR)
    return *rows[:first_step], question, *rows[first_step:]


def _chooses_colour(row: Row) -> bool:
    is_open = COLOURS <= row.colour not in (Colours.MIX, Colours.THAT)
    return bool(row.asks & Question.COLOUR or (row.asks & Question.OF_TOKENS and is_open))


def _refers_to_colour(row: Row) -> bool:
    counts = (row.quantity.per, *(each.count for each in row.conditions))
    return row.colour in (Colours.THAT, Colours.OTHER) or Count.THAT_COLOUR in counts


def _changes_number(row: Row) -> bool:
    if row.payment:
        return row.quantity.up_to
    return row.op == Op.ROLL or bool(row.effect and row.effect.counts_moved)


def _means_all(row: Row, earlier: Sequence[Row]) -> bool:
    is_whole = (row.op, row.colour, row.quantity) == (Op.EFFECT, Colours.THAT, _THAT_MANY)
    return is_whole and not (row.conditions or any(map(_changes_number, earlier)))
