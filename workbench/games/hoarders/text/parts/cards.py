"""Cards: "this card", "an action or a reaction", "2 hoarders"."""

from typing import NamedTuple

from workbench.games.hoarders.model.enums import ALL_KINDS, KIND_NAMES
from workbench.games.hoarders.script import Amount
from workbench.games.hoarders.text.context import Context
from workbench.games.hoarders.text.patterns import Part, shorthands

shorthands(
    DESTROY="(remove|destroy|discard|sacrifice|trash|throw away|get rid of)",
    DESTROYED="(removed|destroyed|discarded)",
    ON_TABLE="((from|in) play|(on|from) the table)",
    FROM_PLAY="[ON_TABLE]",
    DISCARDS="the discard [pile]",
    DECK="[the top of] the (draw (pile|deck)|deck)",
    TO_HAND="((to|into) your hand|and (put|add) (it|them) (in|into|to) your hand)",
    AND_THEN="([,] and|[,] then|.)",
    AS_YOURS="as (though|if) (you controlled it|it was (yours|your own))",
    LOOK_AT="([secretly] (look|peek)|(have|take) a [secret] (look|peek)) at",
    KEEP_SECRET="([,] but|.) (don't|do not) (tell|show) anyone [else] [what you (saw|see)]",
    WHOSE_HOARDER="(SOME hoarder [card] PLAYERS HAVE|[one of] WHOSE hoarder)",
    DESTROY_IT="(DESTROY it FROM_PLAY|put it (on|in|into) DISCARDS)",
    SOME="(a|one|any [one]|target)",
    DISCARD="(discard|throw away)",
)


class Cards(NamedTuple):
    amount: Amount
    kinds: int = ALL_KINDS


THIS = Part("THIS", {"this [card|hoarder|restriction]": None})  # and the card's own name
KIND = Part("KIND", {f"{name} [card]": 1 << kind for kind, name in enumerate(KIND_NAMES)})
KINDS = Part("KINDS", {"card": ALL_KINDS})  # a bit for each `CardKind`
SOME_KINDS = Part[int]("SOME_KINDS")
CARDS = Part[Cards]("CARDS")

KINDS.includes("SOME_KINDS")


@SOME_KINDS.rule("KIND [(,|[,] (or|nor)) [a|any] SOME_KINDS]", "KIND and SOME_KINDS")
def _kinds(context: Context, kind: int, some_kinds: int = 0) -> int:
    if kind & some_kinds:
        context.fail("It names the same kind of card twice.")
    if context.says("and") and not any(word.is_plural for word in context.phrase):
        context.fail('It is unclear how many cards this is. Write "or", or two effects.')
    return kind | some_kinds


@CARDS.rule("QUANTITY KINDS", "(any|target) KINDS")
def _cards(context: Context, kinds: int, quantity: Amount | None = None) -> Cards:
    if context.says("and"):
        context.fail('It is unclear how many cards this is. Write "or", or two effects.')
    return Cards(quantity or Amount(), kinds)
