"""Sentences about the card as a whole: its cost, its standing effects, and reminders."""

from dataclasses import replace

from workbench.games.hoarders.model.enums import CardKind, Colours, Subject, Timing
from workbench.games.hoarders.script import Ability, Cost, Do, Pay, Players, Script
from workbench.games.hoarders.text.context import GROUPS, Context, Topic
from workbench.games.hoarders.text.parts.costs import Costs
from workbench.games.hoarders.text.parts.standing import Duration, Standings, check_duration
from workbench.games.hoarders.text.patterns import Part, shorthands

shorthands(
    WHILE_IN_PLAY="((while|[for] as long as) ((THIS|it) (is|stay|remains) (in play|there|"
    "in front of (you|them))|(you|they) have (THIS|it) [in play])|"
    "until (THIS|it) (is DESTROYED|leave play))",
    GOES="(DESTROY (THIS|it) FROM_PLAY|(THIS|it) (is DESTROYED|go (on|to|in) DISCARDS))",
    ONE_RESTRICTION="([only|limit [:]|max|maximum] one restriction [card] (per player|for each "
    "player|(may|can) be (played|placed) on (a|each) player) [at a time]|(a|each) player (may|can) "
    "(only have|have only) one restriction [at a time])",
)

NOTE = Part[Script]("NOTE")  # the part of a script that it gives
RESTRICTION_NOTE = Part[Script]("RESTRICTION_NOTE")  # on other cards, such words are effects
OPENING_NOTE = Part[Script]("OPENING_NOTE")  # of a Restriction; later on, such words are effects
PLAYED_NOTE = Part[Script]("PLAYED_NOTE")  # of an action or a reaction
GOAL_NOTE = Part("GOAL_NOTE", {"keep (THIS|this goal) (secret|hidden|face down)": Script()})
COST_NOTE = Part[Script]("COST_NOTE")
PLAY_COST = Part[Costs]("PLAY_COST", {"nothing|free|none": ()})
_WHOM = Part(  # whether a Restriction is for opponents only
    "WHOM",
    {
        "(a|any|target) player [of your choice]": False,
        "((a|any|target) opponent|(another|any other) player) [of your choice]": True,
    },
)

_PLACED = Part[Script]("PLACED")  # on whom a Restriction is played
_AIMED = Part[Script]("AIMED")  # the same, as the subject of a sentence

NOTE.includes("COST_NOTE")
GOAL_NOTE.includes("COST_NOTE")
RESTRICTION_NOTE.includes("NOTE", "PLACED")
PLAYED_NOTE.includes("NOTE")


@PLAY_COST.rule("BARE_COSTS")
def _costs_of_playing(context: Context, bare_costs: Costs) -> Costs:
    context.forget(Topic.PRINTED_COLOUR)  # the effects do not refer to it
    context.means_its_player()
    return bare_costs


@COST_NOTE.rule(
    "[THIS] (cost|play cost) [:] PLAY_COST [to play]",
    "[you must|it cost] PLAY_COST to play THIS",
    "it cost PLAY_COST to play",
    "(to play THIS|as a additional cost [to play THIS]) , [you must] PLAY_COST",
)
def _play_cost(context: Context, play_cost: Costs, this: None = None) -> Script:
    if context.kind == CardKind.REACTION and context.when and not all(map(_is_fixed, play_cost)):
        context.fail("Put this cost first.")
    context.means_its_player()
    return Script(costs=play_cost)


def _is_fixed(cost: Cost) -> bool:
    return not isinstance(cost, Pay) or not (cost.amount.up_to or cost.colour == Colours.ONE)


@NOTE.rule(
    "[(ongoing|passive|static) :] [WHILE_IN_PLAY ,] STANDINGS",
    "STANDINGS WHILE_IN_PLAY",
)
def _standing(context: Context, standings: Standings, this: None = None) -> Script:
    if context.kind >= CardKind.ACTION:
        context.fail('Say how long this lasts, as in "until the end of your next turn".')
    if any(each.who not in (Subject.YOU, *GROUPS) for each in standings):
        context.fail("A card in play changes the rules for you, your opponents or everyone.")
    return Script(standing=standings)


@RESTRICTION_NOTE.rule("STANDINGS DURATION [(, [and]|.) (then|after that) [,] GOES]")
def _standing_for_a_time(
    context: Context, standings: Standings, duration: Duration, this: None = None
) -> Script:
    is_theirs = duration.whose in (Subject.YOU, Subject.SAME)
    if duration.until_start or not (duration.turns and is_theirs):
        context.fail('A Restriction lasts for whole turns, as in "for their next 2 turns".')
    check_duration(context, standings, duration)
    note = Script(standing=_standing(context, standings).standing, turns=duration.turns)
    if not context.says("then", "after"):
        context.lapsing = note
    return note


@NOTE.rule(
    "(GOES|discard|remove) after N (turn|round|of (your|their) turn)",
    "after N (turn|round|of (your|their) turn) , GOES",
    "[THIS] (last|lasts) [for] N (turn|round)",
)
def _expiry(context: Context, n: int, this: None = None) -> Script:
    if context.kind >= CardKind.ACTION:
        context.fail("Only a Hoarder or a Restriction stays in play.")
    return Script(turns=n)


@OPENING_NOTE.rule("(choose|pick) WHOM")
@_PLACED.rule(
    "(play|place|put|attach|give) [THIS] [only] (on|to|in front of) WHOM",
    "(choose|pick) WHOM and (put|place) THIS in front of them",
)
def _played_on(context: Context, whom: bool, this: None = None) -> Script:
    context.restricted(by_name=False)
    context.means_its_player()
    return Script(opponents_only=whom)


@_AIMED.rule("target SOMEONE")
def _aimed(context: Context) -> Script:
    return _played_on(context, context.says("opponent"))


@RESTRICTION_NOTE.rule("PLACED (:|,|-) STANDINGS")
@OPENING_NOTE.rule("AIMED STANDINGS")
def _standing_on(context: Context, standings: Standings, **part: Script) -> Script:
    return replace(part.popitem()[1], standing=_standing(context, standings).standing)


OPENING_NOTE.includes("RESTRICTION_NOTE")  # after its own rules, which then come first


@PLAYED_NOTE.rule(
    "[then] discard THIS [after (use|playing [it]|it resolves)|afterwards]", "discard after use"
)
def _discarded_anyway(context: Context, this: None = None) -> Script:
    if any(word.plain not in (".", "") for word in context.words[context.end :]):
        context.fail("This card is discarded last of all. Leave this sentence out.")
    return Script()


@NOTE.rule(
    "ONE_RESTRICTION|{ ONE_RESTRICTION [.] }",
    "you may choose (new|a new) target for the copy",
)
def _reminder(context: Context) -> Script:
    return Script()


@NOTE.rule(
    "KNOWN (may|can) COSTS (on|during|in) (your|their) turn to GOES",
    "(on|during|in) (your|their) turn , KNOWN (may|can) COSTS to GOES",
)
@RESTRICTION_NOTE.rule("KNOWN (may|can) GOES by paying PAYMENT [(on|during|in) (your|their) turn]")
def _buy_off(context: Context, known: Players, this: None = None, **part: Costs) -> Script:
    costs = part.popitem()[1]
    if context.kind >= CardKind.ACTION or known.who != Subject.YOU:
        context.fail("Only the player who has a card in play can pay to remove it.")
    return Script((Ability((Do("RemoveThis"),), costs, timing=Timing.OWN_TURN),))
