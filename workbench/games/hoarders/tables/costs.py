"""The row of each cost, and the order in which costs are paid."""

from typing import Any

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.kinds.costs import PayCards, PayHoarder, PayItself, PayTokens
from workbench.games.hoarders.model.enums import (
    COLOURS,
    Colours,
)
from workbench.games.hoarders.model.instructions import Question
from workbench.games.hoarders.tables.questions import CHOSEN_COLOURS, SEVERAL, TARGETS
from workbench.games.hoarders.tables.rows import require


def is_printed(cost: script.Cost) -> bool:
    """Whether a cost is so many tokens of a printed colour."""
    return (
        isinstance(cost, script.Pay)
        and cost.colour < COLOURS
        and cost.amount == script.Amount(cost.amount.number)
    )


def cost_order(cost: script.Cost) -> tuple[int, int]:
    """What a move can pay comes first. Tokens that could be paid in any colour come last."""
    if isinstance(cost, script.Pay):
        if cost.amount.up_to:
            return 5, cost.colour
        return 1 if is_printed(cost) else 3 if cost.colour in CHOSEN_COLOURS else 2, cost.colour
    return 4 if isinstance(cost, script.RemoveOwnHoarder) else 0, 0


def cost_fields(cost: script.Cost) -> dict[str, Any]:
    match cost:
        case script.Pay(amount, colour):
            is_known = 0 <= colour < COLOURS or colour == Colours.THAT
            require(
                is_known or colour in (Colours.ONE, Colours.MIX),
                "A cost cannot name its colour so.",
            )
            require(amount.of not in (*TARGETS, *SEVERAL), "A cost cannot count another's things.")
            asks = 0 if is_known and not amount.up_to else Question.TOKENS
            return {"effect": PayTokens, "colour": colour, "quantity": amount, "asks": asks}
        case script.DiscardCards(number, kinds):
            quantity = script.Amount(number)
            return {
                "effect": PayCards,
                "quantity": quantity,
                "kinds": kinds,
                "asks": Question.HAND_CARD,
            }
        case script.RemoveOwnHoarder():
            return {"effect": PayHoarder, "asks": Question.HOARDER}
    return {"effect": PayItself}
