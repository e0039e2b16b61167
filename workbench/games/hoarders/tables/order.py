"""Refusing steps that would not do what they say in the order in which they come."""

from collections.abc import Sequence
from itertools import pairwise

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.model.enums import (
    COUNTS_OF_TOKENS,
    Count,
    Flow,
    Subject,
)
from workbench.games.hoarders.tables.questions import goes_in_turn
from workbench.games.hoarders.tables.rows import require


def check_count_holds(step: script.Do, kind: type[EffectKind]) -> None:
    """Players who choose in turn must not change the amount for those after them."""
    moves_yours = kind.flow in (Flow.THEFT, Flow.GIFT) or (
        kind.flow != Flow.NOTHING and step.players.who == Subject.EVERYBODY
    )
    counts_yours = step.amount.of == Subject.YOU and step.amount.per in COUNTS_OF_TOKENS
    require(
        not (moves_yours and counts_yours),
        "Players choose in turn, so the first would change the count for the next. "
        "Name the colour.",
    )


def check_order(steps: Sequence[script.Step]) -> None:
    """Refuse a step that would always happen, where it was surely meant for the one before."""
    for step, later in pairwise(steps):
        require(
            not buys_nothing(step) or _tests(later, Count.DONE),
            'It is unclear what "may" pays for. Begin the next sentence with "If you do,".',
        )
        require(
            not (goes_in_turn(step) and _tests(later, Count.DONE)),
            'This may succeed for some players and not others. Write "For each other player, '
            '(...)", with the "if" inside.',
        )
    has_outcome = is_parted = False
    for step in steps:
        if isinstance(step, script.Roll):
            has_outcome = is_parted = False
        elif _tests(step, Count.ROLLED):
            require(
                not is_parted,
                "A sentence stands between two outcomes of a roll. If it belongs to the first, "
                'write "On 1 to 3, (gain 1 red. Draw 1)".',
            )
            has_outcome = True
        else:
            is_parted = has_outcome


def buys_nothing(step: script.Step) -> bool:
    """Whether `step` only offers a cost."""
    if isinstance(step, script.ForEach):
        return any(map(buys_nothing, step.steps[-1:]))
    return isinstance(step, script.May) and not (step.steps or step.otherwise)


def _tests(step: script.Step, count: Count) -> bool:
    return isinstance(step, script.If) and step.conditions[0].count == count
