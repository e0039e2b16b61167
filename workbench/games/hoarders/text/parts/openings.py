"""What opens an ability, and the sentences that bear on all of it."""

from dataclasses import replace
from typing import Any

from workbench.games.hoarders.model.enums import CardKind, Count, Moment, Timing
from workbench.games.hoarders.script import Ability, Amount, Condition, Do, May, Repeat, When
from workbench.games.hoarders.text.context import Context, Topic
from workbench.games.hoarders.text.parts.costs import Costs
from workbench.games.hoarders.text.parts.effects import Steps, gain, traded
from workbench.games.hoarders.text.parts.tokens import ALL, Hue, Pile, Tokens
from workbench.games.hoarders.text.patterns import Part, shorthands

shorthands(
    UP_TO_TIMES="(up to|max [.]|maximum|at most) N (time|x|×)",
    AT_PAR="[[,] [at] 1 (:|for|to) 1|{ 1 (:|for|to) 1 }]",
)

OPENING = Part[Ability]("OPENING")  # conditions and costs, without steps
TRADE = Part[Ability]("TRADE")  # a whole ability, such as "2 red -> 3 blue"
UPKEEP = Part[Ability]("UPKEEP")
REPEAT = Part[Repeat]("REPEAT")  # without costs or steps
X_LIMIT = Part[int]("X_LIMIT")
ONCE_NOTE = Part("ONCE_NOTE", {"[limit [:]|this (triggers|happens)] [only] ONCE [only]": None})
# The first words of a sentence that cannot open an ability.
FOLLOW_UP = Part(
    "FOLLOW_UP",
    {
        "if (you|they) (do|don't|did|roll|rolled|would rather)": None,
        "if (so|not|heads|tails)|GUESS|ELSE": None,
        "ON_A_ROLL FACES|FACES (:|=|->)|if CONDITIONS [THEN] CLAUSES instead": None,
    },
)

# How an item of a list of outcomes begins.
LISTED_ROLL = Part[None]("LISTED_ROLL", {"ROLLS (:|=|->)": None})

X_LIMIT.includes(
    "x (CANNOT (be (more|greater) than|exceed)|is at most) N", "(max|maximum) x [is|=] N"
)


@OPENING.rule(
    "[[only] if CONDITIONS [THEN]] COSTS (:|to|.|[,] then|and)",
    "[[only] if CONDITIONS [THEN]] (BARE_COSTS :|lose PAYMENT (:|to))",
    "(play [THIS] only|use only|only) if CONDITIONS (:|,|.)",
)
def _opening(
    context: Context, conditions: tuple[Condition, ...] = (), this: None = None, **part: Costs
) -> Ability:
    is_own_sentence = context.words[context.end - 1].plain == "."
    if conditions and part and is_own_sentence and not context.says("only", "pay", "spend"):
        context.fail(
            'It is unclear whether the next sentence depends on this. Write "If ..., you discard", '
            "or end the cost with a colon."
        )
    return Ability((), next(iter(part.values()), ()), conditions)


@TRADE.rule(
    "[if CONDITIONS [THEN]] BARE_COSTS -> YIELD",
    "BARE_COSTS (=|>) GAINS",
)
def _trade(context: Context, conditions: tuple[Condition, ...] = (), **parts: Any) -> Ability:
    costs, steps = parts.values()
    return Ability(steps, costs, conditions)


TRADE.rule("BARTER")(lambda context, barter: Ability(barter.steps, barter.costs))


@TRADE.rule("BARE_COSTS -> GAINS ([,] UP_TO_TIMES|{ UP_TO_TIMES })")
def _repeated_trade(context: Context, bare_costs: Costs, gains: Steps, n: int) -> Ability:
    again = replace(_in_all(context, n), steps=gains, costs=bare_costs)
    return Ability((*gains, again), bare_costs)


@TRADE.rule("(convert|turn|change) all [of] your COLOUR [token] (to|into) COLOUR2 [token] AT_PAR")
def _all_for_as_many(context: Context, colour: int, colour2: int) -> Ability:
    context.mention(Topic.NUMBER)
    return Ability((Do("Lose", amount=ALL, colour=colour), *_as_many(context, colour2)))


@TRADE.rule("(convert|turn|change) PAYMENT (to|into) COLOUR [token] AT_PAR")
def _one_for_one(context: Context, payment: Costs, colour: int) -> Ability:
    if len(payment) > 1:
        context.fail('Say how many are gained, as in "1 red + 1 blue -> 2 yellow".')
    return Ability(_as_many(context, colour), payment)


def _as_many(context: Context, colour: int) -> Steps:
    return traded(gain(context, Tokens((Pile(Amount(per=Count.THAT_MANY), Hue(colour)),))))


@UPKEEP.rule("upkeep [:|-] BARE_COSTS [[,] <or> DESTROY THIS FROM_PLAY]")
def _upkeep(context: Context, bare_costs: Costs, this: None = None) -> Ability:
    if context.kind != CardKind.HOARDER:
        context.fail("Only a Hoarder has upkeep.")
    offer = May(costs=bare_costs, otherwise=(Do("RemoveThis"),))
    return Ability((offer,), timing=Timing.AUTOMATIC, when=When(Moment.TURN_START))


def _check_extent(context: Context) -> None:
    if context.has_late_offer:
        context.fail('It is unclear how much is repeated. Write "Up to 3 times: (...)".')


@REPEAT.rule("[you may] repeat [this] [up to] (N [more] time|twice|once)")
def _repeat(context: Context, n: int = 0) -> Repeat:
    times = n or (2 if context.says("twice") else 1)
    if times > 1 and not context.says("more"):
        context.fail(f'Is that {times} times in all, or {times} more? Write "{times} more times".')
    _check_extent(context)
    return Repeat(times, (), up_to=context.says("up", "may"))


@REPEAT.rule("[you may] do this up to N time")
def _in_all(context: Context, n: int) -> Repeat:
    if n == 1:
        context.fail("This must be at least 2.")
    _check_extent(context)
    return Repeat(n - 1, (), up_to=True)
