"""Numbers, things that can be counted, and conditions on them."""

from dataclasses import replace

from workbench.games.hoarders.model.enums import COLOUR_NAMES, CardKind, Count, Subject
from workbench.games.hoarders.script import (
    Amount,
    ChoosePlayer,
    Compare,
    Condition,
    Extreme,
    Players,
)
from workbench.games.hoarders.text.context import GROUPS, Context, Topic
from workbench.games.hoarders.text.limits import MAX_GOAL, MAX_NUMBER
from workbench.games.hoarders.text.patterns import Part, shorthands
from workbench.kit import NONE

shorthands(
    HAVE="(have|control|own|hold)",
    ITSELF="(THIS|this one|itself)",
    THAT_COLOUR="(that|the (chosen|named)) colour",
    ONE_OF_EACH="([1 [token] of] each colour|1 yellow [+|,] 1 blue [+|,|[,] and] 1 red)",
)

Bounds = tuple[int, int]  # the least, and the most or NONE

_EFFECT_OF = {"lost": "Lose", "stolen": "Steal", "gained": "Gain", "drawn": "Draw"}

N = Part("N", {"a [single]": 1})
NUMBER = Part[int]("NUMBER")  # may be 0, or as large as in a Goal
COLOUR = Part("COLOUR", {name: colour for colour, name in enumerate(COLOUR_NAMES)})
COUNT = Part[int](
    "COUNT",
    {
        "[token] (of|in) (any one|one|a single|the same) colour": Count.LARGEST_PILE,
        "[total] token [in (all|total)|total]|in (all|total)": Count.ALL_TOKENS,
        "token (of any colours|in any (mix|combination) [of colours])": Count.ALL_TOKENS,
        "hoarder [card] [in play]": Count.OWN_HOARDERS,
        "other hoarder [card] [in play]": Count.OTHER_HOARDERS,
        "card in [your|their] hand": Count.CARDS_IN_HAND,
        "[full|complete] set [of (all 3|the 3|3) colours|of ONE_OF_EACH|{ ONE_OF_EACH }]": (
            Count.SMALLEST_PILE
        ),
        "restriction": Count.RESTRICTIONS,
    },
)
TABLE_COUNT = Part(
    "TABLE_COUNT",
    {
        "hoarder in play": Count.ALL_HOARDERS,
        "restriction in play": Count.ALL_RESTRICTIONS,
        "RIVAL": Count.OTHER_PLAYERS,
        "token on (THIS|it)": Count.ON_THIS_CARD,
    },
)
COUNTED = Part[Amount]("COUNTED")  # one for each of something
BOUNDS = Part[Bounds]("BOUNDS", {"no": (0, 0)})
AT_LEAST = Part[int]("AT_LEAST")
FACES = Part[Bounds]("FACES")  # of a die, next to each other
ROLLS = Part[tuple[Bounds, ...]]("ROLLS")  # any faces of a die
SIDE_OF_COIN = Part[Bounds]("SIDE_OF_COIN")
EXTREME = Part[Extreme]("EXTREME")
HOLDING = Part[Condition]("HOLDING")  # a condition without its subject
CONDITION = Part[Condition](
    "CONDITION",
    {"that succeeded": Compare(Count.DONE, 1), "that failed": Compare(Count.DONE, 0, 0)},
)
CONDITIONS = Part[tuple[Condition, ...]]("CONDITIONS")

COUNT.includes("COLOUR [token]")


@N.rule("<numeral>")
def _positive(context: Context) -> int:
    return _numeral(context, 1, MAX_NUMBER)


@NUMBER.rule("<numeral>")
def _number(context: Context) -> int:
    return _numeral(context, 0, MAX_GOAL)


def _numeral(context: Context, least: int, most: int) -> int:
    number = int(context.words[context.start].plain)
    if not least <= number <= most:
        context.fail(f"The number here must be from {least} to {most}.")
    return number


@COUNT.rule("[token] of THAT_COLOUR")
def _that_colour(context: Context) -> int:
    context.recall_colour()
    return Count.THAT_COLOUR


@COUNTED.rule("TABLE_COUNT")
def _on_the_table(context: Context, table_count: int) -> Amount:
    if table_count == Count.ON_THIS_CARD:
        context.check_it_is_this()
    return Amount(per=table_count)


@COUNTED.rule(
    "COUNT [that] KNOWN HAVE [in play]",
    "of WHOSE_KNOWN COUNT",
    "COUNT (in WHOSE_KNOWN tableau|in front of KNOWN)",
)
def held(context: Context, count: int, **owner: Players) -> Amount:
    who = owner.popitem()[1].who
    return Amount(per=count, of=Subject.SAME if who in GROUPS else who)


@COUNTED.rule("COUNT [that] TARGET HAVE [in play]")
def _held_by_target(context: Context, count: int, target: Players) -> Amount:
    if not context.says("target", "choice"):  # "that an opponent has" could be all that any has
        context.fail('Write "Choose an opponent" first, and then "that player".')
    context.first.append(ChoosePlayer(target))
    return Amount(per=count, of=Subject.TARGET)


@COUNTED.rule("card in WHOSE_KNOWN hand", "card in hand")
def _in_hand(context: Context, whose_known: Players | None = None) -> Amount:
    if whose_known is None and context.is_about_others:
        context.fail('Write "in their hand" or "in your hand".')
    return held(context, Count.CARDS_IN_HAND, owner=whose_known or Players())


@COUNTED.rule("token KNOWN [have] gained this turn")
def _gained(context: Context, known: Players) -> Amount:
    return held(context, Count.GAINED, owner=known)


@COUNTED.rule("hoarder you HAVE [in play] (, including ITSELF|{ including ITSELF })")
def _with_this_one(context: Context, this: None = None) -> Amount:
    if context.kind != CardKind.HOARDER:
        context.fail("This card is not a Hoarder.")
    has_left = context.may_have_left or context.follows_own_removal
    return Amount(per=Count.HOARDERS_WITH_THIS if has_left else Count.OWN_HOARDERS)


@COUNTED.rule("pip [rolled]")
def _pips(context: Context) -> Amount:
    context.recall(Topic.ROLL)
    return Amount(per=Count.ROLLED)


@COUNTED.rule("of (those|them)")
def _of_those(context: Context) -> Amount:
    context.recall(Topic.NUMBER)
    return Amount(per=Count.THAT_MANY)


@COUNTED.rule("(card [you] discarded|token [you] (paid|spent)) [this way]")
def _moved(context: Context) -> Amount:
    context.recall(Topic.DISCARDS if context.says("discarded") else Topic.TOKENS)
    if context.says("you") and context.last_effect and context.last_effect.players != context.you():
        context.fail("Only the last discards can be counted, and those are another player's.")
    return _of_those(context)


@COUNTED.rule("(token (lost|stolen|gained)|card drawn) this way")
def _moved_by_effect(context: Context) -> Amount:
    last = context.last_effect
    if not last or last.effect != _EFFECT_OF[context.words[context.start + 1].plain]:
        context.fail("It is unclear which effect this means.")
    return _of_those(context)


AT_LEAST.includes("at least NUMBER", "NUMBER (or (more|higher)|+)")
AT_LEAST.rule("more than NUMBER")(lambda context, number: number + 1)
BOUNDS.rule("AT_LEAST")(lambda context, at_least: (at_least, NONE))
BOUNDS.rule("exactly NUMBER")(lambda context, number: (number, number))
BOUNDS.rule("(at most|no more than) NUMBER", "NUMBER or (fewer|less|lower)")(
    lambda context, number: (0, number)
)
BOUNDS.rule("(fewer|less) than N")(lambda context, n: (0, n - 1))


@SIDE_OF_COIN.rule("heads|tails")
def _side_of_coin(context: Context) -> Bounds:
    context.recall(Topic.COIN)
    return (1, 1) if context.says("heads") else (2, 2)


@BOUNDS.rule("NUMBER (to|-) NUMBER2")
def _between(context: Context, number: int, number2: int) -> Bounds:
    if number > number2:
        context.fail("The smaller number comes first.")
    return number, number2


@ROLLS.rule("BOUNDS|SIDE_OF_COIN")
def _one_run(context: Context, **part: Bounds) -> tuple[Bounds, ...]:
    return (part.popitem()[1],)


@ROLLS.rule("NUMBER [(,|[,] or) [a] ROLLS]")
def _listed_rolls(
    context: Context, number: int, rolls: tuple[Bounds, ...] = ()
) -> tuple[Bounds, ...]:
    if rolls and rolls[0][0] <= number:
        context.fail("The smaller number comes first.")
    if rolls and rolls[0][0] == number + 1:
        return (number, rolls[0][1]), *rolls[1:]
    return (number, number), *rolls


@ROLLS.rule("(even|odd) [number]")
def _even_or_odd(context: Context) -> tuple[Bounds, ...]:
    context.recall(Topic.ROLL)
    return tuple((n, n) for n in range(2 if context.says("even") else 1, context.sides + 1, 2))


@FACES.rule("ROLLS")
def _faces(context: Context, rolls: tuple[Bounds, ...]) -> Bounds:
    if len(rolls) > 1:
        context.fail('The numbers here must follow each other, as in "4, 5 or 6".')
    return rolls[0]


@EXTREME.rule("[HAVE] [the] (most|fewest|least) COUNT")
def _extreme(context: Context, count: int) -> Extreme:
    return Extreme(count, most=context.says("most"))


@EXTREME.rule("[HAVE] (more|fewer|less) COUNT than ((each|any) RIVAL|(everyone|anyone) else)")
def _sole_extreme(context: Context, count: int) -> Extreme:
    return Extreme(count, most=context.says("more"), alone=True)


@HOLDING.rule("[HAVE] (more|fewer|less) COUNT than you [do|have]")
def _than_you(context: Context, count: int) -> Extreme:
    if context.third_person:
        context.fail("A Restriction cannot compare with the player who played it.")
    return Extreme(count, most=context.says("more"), alone=True, than_you=True)


@HOLDING.rule("(sit|is [sitting]) next to you")
def next_to_you(context: Context) -> Condition:
    if context.third_person:
        context.fail("It is unclear whose neighbour this is.")
    return Compare(Count.NEIGHBOUR, 1)


HOLDING.includes("EXTREME")
HOLDING.means("is restricted", Compare(Count.RESTRICTIONS, 1))
HOLDING.means("(is not|isn't) restricted", Compare(Count.RESTRICTIONS, 0, 0))
HOLDING.means("[HAVE] a empty hand", Compare(Count.CARDS_IN_HAND, 0, 0))


@HOLDING.rule("[HAVE] BOUNDS COUNT", "[HAVE] (a|any) COUNT")
def _holding(context: Context, count: int, bounds: Bounds = (1, NONE)) -> Condition:
    return Compare(count, *bounds)


@HOLDING.rule("[HAVE] NUMBER COUNT or more")
def _holding_or_more(context: Context, number: int, count: int) -> Condition:
    return Compare(count, number)


@HOLDING.rule("[HAVE] AT_LEAST [token] of each colour")
def _holding_sets(context: Context, at_least: int) -> Condition:
    return Compare(Count.SMALLEST_PILE, at_least)


@HOLDING.rule("[have] gained [BOUNDS|any] token this turn")
def _having_gained(context: Context, bounds: Bounds = (1, NONE)) -> Condition:
    return Compare(Count.GAINED, *bounds)


@CONDITION.rule("KNOWN HOLDING")
def _condition(context: Context, known: Players, holding: Condition) -> Condition:
    if known.who in GROUPS:
        context.fail('Write "each player who has ..." as the subject of the effect.')
    if known.who == Subject.YOU and isinstance(holding, Extreme) and holding.than_you:
        context.fail("This compares you with yourself.")
    return replace(holding, of=known.who)


@CONDITION.rule("KNOWN HAVE NUMBER COUNT")
def _bare_number(context: Context, known: Players, number: int, count: int) -> Condition:
    if number:
        context.fail(f'Write "at least {number}" or "exactly {number}".')
    return _condition(context, known, Compare(count, 0, 0))


@CONDITION.rule("WHOSE_KNOWN hand is empty")
def _empty_hand(context: Context, whose_known: Players) -> Condition:
    return _condition(context, whose_known, Compare(Count.CARDS_IN_HAND, 0, 0))


@CONDITION.rule("(there is|KNOWN2 have) (a|no) restriction [card] (on|in front of) KNOWN")
def _restricted(context: Context, known: Players, known2: Players | None = None) -> Condition:
    if known2 not in (None, known):
        context.fail("It is unclear whose Restriction this is.")
    bounds = (0, 0) if context.says("no") else (1, NONE)
    return _condition(context, known, Compare(Count.RESTRICTIONS, *bounds))


@CONDITION.rule("THIS is your only hoarder [in play]", "you HAVE another hoarder [in play]")
def _other_hoarders(context: Context, this: None = None) -> Condition:
    if context.kind != CardKind.HOARDER:
        context.fail("This card is not a Hoarder.")
    return Compare(Count.OTHER_HOARDERS, *((0, 0) if context.says("only") else (1, NONE)))


@CONDITION.rule("you HAVE (more|fewer|less) COUNT than KNOWN [do|have]")
def _than_another(context: Context, count: int, known: Players) -> Condition:
    opposite = replace(_than_you(context, count), most=not context.says("more"))
    return _condition(context, known, opposite)


@CONDITION.rule("that number is FACES")
def _that_number(context: Context, faces: Bounds) -> Condition:
    context.recall(Topic.NUMBER)
    if context.fixed_number is not None:
        context.fail("That number is always the same.")
    return Compare(Count.THAT_MANY, *faces)


@CONDITION.rule("there is BOUNDS TABLE_COUNT")
def _there_are(context: Context, bounds: Bounds, table_count: int) -> Condition:
    if table_count == Count.ON_THIS_CARD:
        context.check_it_is_this()
    return Compare(table_count, *bounds)


@CONDITION.rule("THIS have BOUNDS token [on it]")
def _stored(context: Context, this: None, bounds: Bounds) -> Condition:
    context.check_has_tokens()
    return Compare(Count.ON_THIS_CARD, *bounds)


@CONDITION.rule("the (roll|result) (is|was) [a] FACES")
def _rolled(context: Context, faces: Bounds) -> Condition:
    context.recall(Topic.ROLL)
    return Compare(Count.ROLLED, *faces)


@CONDITIONS.rule("CONDITION [and CONDITIONS]")
def _conditions(
    context: Context, condition: Condition, conditions: tuple[Condition, ...] = ()
) -> tuple[Condition, ...]:
    return condition, *conditions
