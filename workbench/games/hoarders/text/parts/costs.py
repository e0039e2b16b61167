"""Costs: "pay 2 red", "discard a hoarder", "remove this card"."""

from workbench.games.hoarders.model.enums import ALL_KINDS, COLOURS, CardKind, Colours
from workbench.games.hoarders.model.moves import MAX_DISCARDS
from workbench.games.hoarders.script import (
    Cost,
    DiscardCards,
    Pay,
    RemoveItself,
    RemoveOwnHoarder,
)
from workbench.games.hoarders.text.context import YOU, Context, Topic
from workbench.games.hoarders.text.parts.tokens import ANY_NUMBER, Hue, Pile, Tokens
from workbench.games.hoarders.text.patterns import Part
from workbench.kit import NONE

Costs = tuple[Cost, ...]

COST = Part[Costs]("COST")
COSTS = Part[Costs]("COSTS")
BARE_COST = Part[Costs]("BARE_COST")  # the verb may be left out, as before an arrow
BARE_COSTS = Part[Costs]("BARE_COSTS")
PAYMENT = Part[Costs]("PAYMENT")

COST.includes(
    "(pay|spend|DISCARD|sacrifice|give up|(hand|turn|trade) in) PAYMENT [TO_POOL]",
    "(put|return) PAYMENT TO_POOL",
)
BARE_COST.includes("COST", "PAYMENT")


@PAYMENT.rule("(x|any number of) HUE")
def _x_payment(context: Context, hue: Hue) -> Costs:
    cost = _pay(context, Pile(ANY_NUMBER, hue))  # until the card gives X a limit
    context.mention(Topic.X)
    return (cost,)


@COST.rule("(pay|spend) OWN_TOKENS")  # which refuses a share, and says why
@PAYMENT.rule("SOME_OWN")
def _payment(context: Context, **part: Tokens) -> Costs:
    tokens = part.popitem()[1]
    if tokens.either:
        context.fail("A choice of costs needs two abilities.")
    costs = tuple(_pay(context, pile) for pile in tokens.piles)
    if len(costs) > 1:
        context.forget(Topic.NUMBER)
    return costs


def _pay(context: Context, pile: Pile) -> Pay:
    amount, hue = pile
    if amount.per != NONE or hue.colour not in (*range(COLOURS), Colours.ONE, Colours.MIX):
        context.fail("A cost is a plain number of tokens: of a colour, of one colour, or any.")
    if hue.chooser not in (None, context.subject or YOU):
        context.fail("Whoever pays chooses the tokens.")
    colour = Colours.MIX if hue.any_colour else hue.colour
    if colour == Colours.MIX and amount.number == 1:
        colour = Colours.ONE
    context.mention_cost(Topic.TOKENS, None if amount.up_to else amount.number)
    context.forget(Topic.COLOUR)  # "that colour" could now be this one, or an earlier one
    if colour == Colours.ONE:
        context.mention(Topic.COLOUR)
    return Pay(amount, colour)


@BARE_COST.rule("N card")
@COST.rule(
    "DISCARD N [card] [from [OWN] hand [or [OWN] holding [area]]]",
    "DISCARD N SOME_KINDS from [OWN] hand [or [OWN] holding [area]]",
    "discard N SOME_KINDS",
)
def _discard(context: Context, n: int, some_kinds: int = ALL_KINDS, own: None = None) -> Costs:
    if n > MAX_DISCARDS:
        context.fail(f"The number here must be from 1 to {MAX_DISCARDS}.")
    check_discarded_kinds(context, some_kinds)
    context.mention_cost(Topic.DISCARDS, n)
    return (DiscardCards(n, some_kinds, from_holding=context.says("holding")),)


def check_discarded_kinds(context: Context, kinds: int) -> None:
    """Refuse "discard a Hoarder", which could be one in the hand or one in play."""
    in_play = 1 << CardKind.HOARDER | 1 << CardKind.RESTRICTION
    if kinds != ALL_KINDS and kinds & in_play and not context.says("hand", "card"):
        context.fail('Add "from your hand" or "from play".')


@COST.rule("DESTROY THIS FROM_PLAY")
def _remove_itself(context: Context, this: None) -> Costs:
    if context.kind >= CardKind.ACTION:
        context.fail("Only a Hoarder or a Restriction can be removed as its own cost.")
    context.may_have_left = True
    return (RemoveItself(),)


@COST.rule(
    "sacrifice (a|one|another) hoarder",
    "DESTROY (one of OWN [other] hoarder|(a|another) hoarder you HAVE) FROM_PLAY",
)
def _remove_own_hoarder(context: Context, own: None = None) -> Costs:
    return (RemoveOwnHoarder(),)


@COSTS.rule("COST [(,|[,] and|<plus>) COSTS]")
@BARE_COSTS.rule("BARE_COST [(,|[,] and|<plus>) BARE_COSTS]")
def _costs(context: Context, **parts: Costs) -> Costs:
    costs = tuple(cost for part in parts.values() for cost in part)
    kinds = [cost.colour if isinstance(cost, Pay) else type(cost) for cost in costs]
    if len(set(kinds)) < len(kinds):
        context.fail("The ability already has a cost of this kind.")
    if len(costs) > 1:
        context.forget(Topic.NUMBER)
    if len(costs) > 1 and any(isinstance(cost, Pay) and cost.amount.up_to for cost in costs[:-1]):
        context.fail("A cost that varies comes last.")
    return costs
