"""Amounts and tokens: "up to 3 red", "half their blue", "for every 5 yellow you have (max 4)"."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.games.hoarders.model.enums import COLOUR_NAMES, COLOURS, Colours, Count, Moment
from workbench.games.hoarders.script import Amount, Players, Roll
from workbench.games.hoarders.text.context import YOU, Context, Topic
from workbench.games.hoarders.text.limits import MAX_NUMBER
from workbench.games.hoarders.text.parts.counts import held
from workbench.games.hoarders.text.patterns import Part, shorthands
from workbench.kit import NONE

shorthands(
    POOL="the ([general|common|token] (pool|supply|bank)|(middle|centre) [of the table])",
    FROM_POOL="[from POOL]",
    TO_POOL="(back [in|into|to] |in|into|to) POOL",
    ONE_COLOUR="[token] of (any one|one|a single|any|a|the same) colour [of your choice]",
)


class Hue(NamedTuple):
    """Which tokens are meant."""

    colour: int  # a `Colour`, or one of `Colours`
    chooser: Players | None = None  # if the text says whose choice they are
    any_colour: bool = False  # the words were "of any colour", which in a cost allows a mix


class Pile(NamedTuple):
    amount: Amount
    hue: Hue


class Tokens(NamedTuple):
    piles: tuple[Pile, ...]
    either: bool = False  # just one of the piles, by choice


class Scale(NamedTuple):
    """The words after an effect that change its amount."""

    counted: Amount | None = None
    round_up: bool | None = None
    plus: int = 0
    most: int = NONE


ALL, HALF = Amount(per=Count.HELD), Amount(per=Count.HELD, every=2)
ANY_NUMBER = Amount(MAX_NUMBER, up_to=True)

QUANTITY = Part[Amount]("QUANTITY")
SHARE = Part("SHARE", {"all [of]": ALL, "half [of]": HALF})
TIMES = Part("TIMES", {"twice|double": 2})
HUE = Part[Hue]("HUE")
OPEN_HUE = Part(
    "OPEN_HUE",
    {
        "[token] of (any one|one|a single|a) colour": Hue(Colours.ONE),
        "(identical|matching) [token]|[token] of a kind": Hue(Colours.ONE),
        "[token] of any colour": Hue(Colours.ONE, any_colour=True),
        "token|any [token]|[token] (of any colours|in any (mix|combination) [of colours])": Hue(
            Colours.MIX
        ),
    },
)
CHOSEN_BY = Part[Players]("CHOSEN_BY")
PILE = Part[Pile]("PILE")
TOKENS = Part[Tokens]("TOKENS")
SOME_OWN = Part[Tokens]("SOME_OWN")  # the same, or some of those that the subject has
OWN_TOKENS = Part[Tokens]("OWN_TOKENS")  # the same, or a share of those
SCALE = Part[Scale]("SCALE")
ROUNDING = Part(
    "ROUNDING", {"(rounded|rounding|round) up": True, "(rounded|rounding|round) down": False}
)
MAXIMUM = Part[int]("MAXIMUM")

TIMES.includes("N times")
MAXIMUM.includes("(max [.]|maximum [of]|[up] to a (max|maximum) of|up to|at most) N")
QUANTITY.rule("N")(lambda context, n: Amount(n))
QUANTITY.rule("up to N")(lambda context, n: Amount(n, up_to=True))
QUANTITY.means("any number of", ANY_NUMBER)


@QUANTITY.rule("([TIMES] that|TIMES as) (many|much)", "(the same|a equal) number [of]")
def _that_many(context: Context, times: int = 1) -> Amount:
    context.recall(Topic.NUMBER)
    if context.rival_number == Count.ROLLED:
        if context.fixed_number is not None:  # the cost has hidden whether the roll is sure
            context.recall(Topic.ROLL)
        return Amount(times, Count.ROLLED)
    if context.rival_number != NONE and context.fixed_number is not None:
        context.fail(
            "It is unclear whether this counts the cost, or what set the ability off. "
            'Write the number, or "the same tokens".'
        )
    if context.rival_number != NONE:
        context.fail(
            "It is unclear whether this counts the last effect, or the number before that. "
            'For the last effect, write "1 for each of those".'
        )
    return Amount(times, Count.THAT_MANY)


@QUANTITY.rule("half (that|as) (many|much)")
def _half_that_many(context: Context) -> Amount:
    return replace(_that_many(context), every=2)


@QUANTITY.rule("[TIMES|NUMBER] x [+ N]")
def _x(context: Context, times: int = 1, number: int = 1, n: int = 0) -> Amount:
    context.recall(Topic.X)
    return Amount(times * number, Count.THAT_MANY, plus=n)


@QUANTITY.rule("[a] d N", "a die [roll] of")
def _a_die(context: Context, n: int = 6) -> Amount:
    if any(isinstance(step, Roll) for step in context.first):
        context.fail("Roll one die for each effect.")
    context.first.append(Roll(n))
    return Amount(per=Count.ROLLED)


@HUE.rule("COLOUR [token|ones]")
def _printed_hue(context: Context, colour: int) -> Hue:
    context.mention(Topic.PRINTED_COLOUR)
    return Hue(colour)


HUE.means("[token] of each colour", Hue(Colours.EACH))


CHOSEN_BY.includes(
    "of WHOSE_KNOWN [own] (choice|choosing)",
    "{ WHOSE_KNOWN choice }",
    "(.|,) KNOWN [get to] (choose|pick|decide|decides) which [ones]",
    "{ KNOWN (choose|pick) [which] }",
)


@HUE.rule("OPEN_HUE [CHOSEN_BY]")
def _open_hue(context: Context, open_hue: Hue, chosen_by: Players | None = None) -> Hue:
    return open_hue._replace(chooser=chosen_by)


@HUE.rule("[token] of (any|whichever|whatever) colour KNOWN (like|want|wish|choose)")
def _wanted_hue(context: Context, known: Players) -> Hue:
    return Hue(Colours.ONE, known, any_colour=True)


@HUE.rule("[token] of (the colour of WHOSE_KNOWN choice|WHOSE_KNOWN (favourite|choice of) colour)")
def _chosen_hue(context: Context, whose_known: Players) -> Hue:
    return Hue(Colours.ONE, whose_known)


@HUE.rule("[token] of THAT_COLOUR")
def _that_hue(context: Context) -> Hue:
    context.recall_colour()
    return Hue(Colours.THAT)


def _check_no_printed_colour(context: Context) -> None:
    if context.knows(Topic.PRINTED_COLOUR):
        context.fail(
            "This might refer to the colour that is printed before it. Name the colour, or write "
            '"of one colour".'
        )


@HUE.rule("[token] of the same colour [of your choice]")
def _same_hue(context: Context) -> Hue:
    is_single = context.words[context.start - 1].forms & {"a", "1"}
    if is_single or context.has_effect:
        _check_no_printed_colour(context)
    if not context.knows(Topic.COLOUR):
        return Hue(Colours.ONE)
    if not is_single:
        context.fail('Write "of that colour" or "of one colour".')
    return _that_hue(context)


@HUE.rule("[token] of (another|any other|a different|one other) colour [of WHOSE_KNOWN choice]")
def _other_hue(context: Context, whose_known: Players | None = None) -> Hue:
    context.recall(Topic.COLOUR)
    _check_no_printed_colour(context)
    return Hue(Colours.OTHER, whose_known)


@HUE.rule(
    "[token] of (the|a|whichever) colour KNOWN have [the] (most|least|fewest) [of]",
    "[token] of (the|a) colour of which KNOWN have [the] (most|least|fewest)",
)
def _extreme_hue(context: Context, known: Players) -> Hue:
    if known != (context.subject or YOU) or context.words[context.end].plain == "from":
        context.fail("Only the colours of the player who gains or loses them can be compared.")
    return Hue(Colours.MOST if context.says("most") else Colours.FEWEST, known)


PILE.rule("QUANTITY HUE")(lambda context, quantity, hue: Pile(quantity, hue))
PILE.rule("any N token")(lambda context, n: Pile(Amount(n), Hue(Colours.MIX)))


@PILE.rule(
    "HUE equal to the number of COUNTED",
    "x HUE [,] where x (is|=|equal) the number of COUNTED",
)
def _counted_pile(context: Context, hue: Hue, counted: Amount) -> Pile:
    return Pile(counted, hue)


@PILE.rule("as many HUE as KNOWN HAVE COUNT")
def _as_many_as_held(context: Context, hue: Hue, known: Players, count: int) -> Pile:
    return Pile(held(context, count, owner=known), hue)


@PILE.rule(
    "HUE equal to the (roll|result|number (rolled|shown))",
    "as many HUE as (the number (rolled|shown)|the die show|you rolled)",
)
def _rolled_pile(context: Context, hue: Hue) -> Pile:
    context.recall(Topic.ROLL)
    return Pile(Amount(per=Count.ROLLED), hue)


@PILE.rule("<icon>")
def _icon(context: Context) -> Pile:
    return Pile(Amount(), Hue(COLOUR_NAMES.index(context.words[context.start].plain)))


@TOKENS.rule("PILE [[,] [and|<plus>] TOKENS]")
def _tokens(context: Context, pile: Pile, tokens: Tokens | None = None) -> Tokens:
    amount, hue = pile
    piles: tuple[Pile, ...] = (pile,)
    is_whole = amount.per == Count.HELD or amount.up_to or _is_just_that_many(amount)
    if hue.colour == Colours.EACH and not is_whole:
        piles = tuple(Pile(amount, Hue(colour)) for colour in range(COLOURS))
    if tokens is None:
        return Tokens(piles)
    if tokens.either:
        context.fail('It is unclear what "or" joins. Write "Choose one: (...) or (...)".')
    colours = [each.hue.colour for each in (*piles, *tokens.piles)]
    for colour, name in enumerate(COLOUR_NAMES):
        if colours.count(colour) > 1:
            context.fail(f"It names {name} twice.")
    return Tokens(piles + tokens.piles)


def _is_just_that_many(amount: Amount) -> bool:
    return (amount.per, amount.number, amount.every) == (Count.THAT_MANY, 1, 1)


@TOKENS.rule("PILE (or|/) PILE2 [/ PILE3]", "PILE , PILE2 [,] or PILE3")
def _either_pile(context: Context, **piles: Pile) -> Tokens:
    return Tokens(tuple(piles.values()), either=True)


@TOKENS.rule("QUANTITY COLOUR (or|/) COLOUR2 [token]")
def _either_colour(context: Context, quantity: Amount, **colours: int) -> Tokens:
    return Tokens(tuple(Pile(quantity, Hue(colour)) for colour in colours.values()), either=True)


@TOKENS.rule("(the same|those) token")
def _same_tokens(context: Context) -> Tokens:
    if not context.when or context.when.moment not in (Moment.GAIN, Moment.THEFT, Moment.LOSS):
        context.fail("It is unclear which tokens this means.")
    return Tokens((Pile(Amount(), Hue(Colours.SAME)),))


SOME_OWN.includes("TOKENS")
OWN_TOKENS.includes("SOME_OWN")


@SOME_OWN.rule("any number of OWN HUE")
def _any_of_own(context: Context, own: None, hue: Hue) -> Tokens:
    return part_of(context, ANY_NUMBER, hue)


@SOME_OWN.rule("QUANTITY of OWN HUE")
@OWN_TOKENS.rule("SHARE [OWN] HUE")
def _own_tokens(
    context: Context,
    hue: Hue,
    own: None = None,
    share: Amount | None = None,
    quantity: Amount | None = None,
) -> Tokens:
    return part_of(context, share or quantity or Amount(), hue)


def part_of(context: Context, amount: Amount, hue: Hue) -> Tokens:
    """Some of a player's tokens. All of them is all of each colour."""
    if amount.per == Count.HELD and hue.colour == Colours.MIX:
        if amount != ALL:
            context.fail('Name a colour, or write "of each colour".')
        hue = Hue(Colours.EACH)
    return _tokens(context, Pile(amount, hue))


@SCALE.rule("(for each|per) [N] COUNTED [SCALE]")
def _for_each(context: Context, counted: Amount, n: int = 1, scale: Scale | None = None) -> Scale:
    return _adding(context, scale, counted=replace(counted, every=n))


@SCALE.rule("([,] ROUNDING|{ ROUNDING }) [SCALE]")
def _rounded(context: Context, rounding: bool, scale: Scale | None = None) -> Scale:
    return _adding(context, scale, round_up=rounding)


@SCALE.rule("[,] plus N [SCALE]")
def _plus(context: Context, n: int, scale: Scale | None = None) -> Scale:
    return _adding(context, scale, plus=n)


@SCALE.rule("[,] MAXIMUM", "{ MAXIMUM }")
def _at_most(context: Context, maximum: int) -> Scale:
    return Scale(most=maximum)


def _adding(context: Context, later: Scale | None, **field: Any) -> Scale:
    """`later` with one more field, which must come before all that it has."""
    later = later or Scale()
    upto = Scale._fields.index(next(iter(field))) + 1
    if later[:upto] != Scale()[:upto]:
        context.fail('The order is "for each ..., rounded up, plus 1 (max 5)", each at most once.')
    return later._replace(**field)


def scaled(context: Context, amount: Amount, scale: Scale) -> Amount:
    if amount.every > 1 and scale.round_up is None:
        context.fail('Add "rounded down" or "rounded up".')
    if amount.plus < 0 < scale.plus:
        context.fail("It is unclear what this is added to.")
    if scale.counted:
        if amount.per != NONE:
            context.fail('"For each" needs a plain number to multiply.')
        amount = replace(scale.counted, number=amount.number, up_to=amount.up_to)
    if amount.per == NONE and scale != Scale():
        context.fail("Only an amount that is counted can be rounded, added to or limited.")
    round_up = bool(scale.round_up) and amount.every > 1
    amount = replace(amount, round_up=round_up, plus=amount.plus + scale.plus, most=scale.most)
    if amount.per == Count.THAT_MANY and context.fixed_number is not None:
        return _worked_out(context, amount, context.fixed_number)
    return amount


def _worked_out(context: Context, amount: Amount, counted: int) -> Amount:
    """A printed cost counts as printed, whatever discount or surcharge the player has."""
    times = (math.ceil if amount.round_up else math.floor)(counted / amount.every)
    number = amount.number * times + amount.plus
    if amount.most != NONE:
        number = min(number, amount.most)
    if not 1 <= number <= MAX_NUMBER:
        context.fail(f"This comes to {number}, but must be from 1 to {MAX_NUMBER}.")
    return Amount(number, up_to=amount.up_to)
