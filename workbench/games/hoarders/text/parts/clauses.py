"""Clauses: effects with their subjects, offers, choices and repeats, joined by "and" or "then"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from workbench.games.hoarders.model.enums import COLOUR_NAMES, Count, Subject
from workbench.games.hoarders.script import (
    Amount,
    ChooseOne,
    ChoosePlayer,
    Condition,
    Do,
    ForEach,
    If,
    May,
    NameColour,
    Option,
    Pay,
    Players,
    Repeat,
    Roll,
)
from workbench.games.hoarders.text.context import GROUPS, TARGETS, YOU, Context, Topic
from workbench.games.hoarders.text.parts.costs import Costs
from workbench.games.hoarders.text.parts.effects import Steps, doer, gain, is_sacrifice, traded
from workbench.games.hoarders.text.parts.players import one_player
from workbench.games.hoarders.text.parts.tokens import Tokens
from workbench.games.hoarders.text.patterns import Part, shorthands
from workbench.games.hoarders.text.words import Word
from workbench.kit import NONE

shorthands(
    JOIN="([,] and [then]|[,] then|,)",
    CHOOSE="(choose|pick|name)",
    ONE_OF="choose (one|1 of the following) [:|-]",
    TRADE_VERB="(trade [in]|exchange|swap|convert|turn|change)",
    BULLET="(•|-|*)",
)

Acting = tuple[Players | None, bool | None]  # the `subject` and `inflected` of a `Context`

CLAUSES = Part[Steps]("CLAUSES")
CLAUSE = Part[Steps]("CLAUSE")
BRANCHING = Part[Steps]("BRANCHING")  # a clause that takes in the rest of its sentence
PREDICATE = Part[Steps]("PREDICATE")
SUBJECT = Part[None]("SUBJECT")
COMPELLED = Part[None]("COMPELLED")  # "make an opponent", who is the subject of one effect
CHOOSER = Part[Players]("CHOOSER")  # a subject who decides; several do so each in turn
EACH_OF = Part[Players]("EACH_OF")
OFFER = Part[Option]("OFFER")
BARTER = Part[Option]("BARTER")  # a trade with the pool, in words
YIELD = Part[Steps]("YIELD")  # what follows an arrow
GAINS = Part[Steps]("GAINS")  # tokens and cards, without a verb
ALTERNATIVES = Part[tuple[Option, ...]]("ALTERNATIVES")
OPTIONS = Part[tuple[Option, ...]]("OPTIONS")
OPTION = Part[Option]("OPTION")
BRACKETED = Part[Option]("BRACKETED")
NEW_SUBJECT = Part[None]("NEW_SUBJECT")  # no words: what follows is a command again
ACTING = Part[Acting]("ACTING")  # no words: the subject so far
IMPLIED = Part[Players]("IMPLIED")  # no words: who decides, where the clause names nobody

PREDICATE.includes("EFFECT", "BLOCK")
ACTING.rule("")(lambda context: (context.subject, context.inflected))
NEW_SUBJECT.rule("")(lambda context: setattr(context, "subject", None))


@SUBJECT.rule("PLAYERS [must|also|(have|get) to|immediately]")
def _named_subject(context: Context, players: Players) -> None:
    if players.where:
        _check_not_anybody(context, players, context.phrase, "any")
    _subject(context, players)


def _subject(context: Context, players: Players) -> None:
    context.subject, context.inflected = players, None
    context.has_other_subject |= players != YOU


@COMPELLED.rule("make PLAYERS", "force PLAYERS to", "CHOOSE TARGET (to|[,] who [must])")
def _compelled(context: Context, **part: Players) -> None:
    if doer(context) != YOU:
        context.fail("Only the card's own player can do this.")
    _subject(context, part.popitem()[1])


@SUBJECT.rule("PLAYERS each")
def _several(context: Context, players: Players) -> None:
    if players.who not in GROUPS:
        context.fail("It is unclear who does this. Write a sentence for each player.")
    _subject(context, players)


@CHOOSER.rule("PLAYERS")
def _chooser(context: Context, players: Players) -> Players:
    if players.where:
        _check_not_anybody(context, players, context.phrase, "any")
    context.has_late_offer = context.has_effect
    context.has_either_cost = False
    if players.who in GROUPS:
        _each_of(context, players)
    grouped = Players(Subject.EACH) if players.who in GROUPS else players
    _subject(context, Players(Subject.TARGET) if players.who in TARGETS else grouped)
    return players


@IMPLIED.rule("")
def _implied(context: Context) -> Players:
    """In "an opponent draws 1, then pays 2 red or ...", the subject goes on to decide."""
    subject = context.subject or YOU
    verb = context.words[context.start + (context.words[context.start].plain == "either")]
    if context.inflected and not verb.is_inflected:  # a command
        return YOU
    if subject.who in GROUPS:
        context.fail('Begin a new sentence, as in "Each opponent chooses one: ...".')
    return subject


@EACH_OF.rule("PLAYERS")
def _each_of(context: Context, players: Players) -> Players:
    if players.who not in GROUPS or context.in_for_each:
        context.fail('"For each" takes several players, and cannot be within another.')
    context.in_for_each = True
    context.mention_players(Players(Subject.EACH))
    return players


def _decided_by(context: Context, chooser: Players, step: May | ChooseOne) -> Steps:
    """`step`, as the decision of `chooser`, or of each of them."""
    who = Subject.EACH if chooser.who in GROUPS else one_player(context, chooser)
    if who != Subject.YOU:
        for option in step.options if isinstance(step, ChooseOne) else (step,):
            context.check_no_command(option.steps)
    first, context.first = context.first, []
    context.end_branch(surely=chooser.who in TARGETS)
    if chooser.who not in GROUPS:
        return *first, replace(step, chooser=who)
    context.in_for_each = False
    return *first, ForEach(chooser, (replace(step, chooser=who),))


@PREDICATE.rule("roll (a|the|one) (die|dice|6-sided die|six-sided die)", "roll [a|the] d N")
def _roll(context: Context, n: int = 6) -> Steps:
    if n == 1:
        context.fail("A die has at least 2 sides.")
    return (_die(context, n),)


def _die(context: Context, sides: int) -> Roll:
    roller = one_player(context, doer(context) if context.subject else YOU)
    context.forget(Topic.X, Topic.COIN)
    context.mention(Topic.ROLL, Topic.NUMBER)
    context.sides, context.roller = sides, roller
    return Roll(sides, roller)


@PREDICATE.rule("(flip|flips|toss|tosses) a coin")
def _flip(context: Context) -> Steps:
    roll = _die(context, 2)
    context.forget(Topic.NUMBER)
    context.mention(Topic.COIN)
    return (replace(roll, coin=True),)


@PREDICATE.rule("CHOOSE (a|one|any) [token] colour")
def _name_colour(context: Context) -> Steps:
    chooser = one_player(context, doer(context))
    context.mention(Topic.COLOUR, Topic.NAMED_COLOUR)
    return (NameColour(chooser),)


@PREDICATE.rule("CHOOSE TARGET")
def _choose_player(context: Context, target: Players) -> Steps:
    if doer(context) != YOU:
        context.fail("Only the card's own player can choose its target.")
    context.mention(Topic.TARGET)  # surely, even if an earlier one was chosen only in a branch
    context.facing_player = True
    return (ChoosePlayer(target),)


@CLAUSE.rule("SUBJECT ACTING BLOCK")
def _block_of(context: Context, subject: None, acting: Acting, block: Steps) -> Steps:
    if acting[0] != YOU:
        context.check_no_command(block)
    return _clause(context, block=block)


@CLAUSE.rule(
    "[you] CUSTOM",
    "[SUBJECT] [also] PREDICATE [too|as well|[,] if (able|possible)]",
    "LASTING",
    "+ NEW_SUBJECT GAINS",
)
def _clause(
    context: Context, subject: None = None, new_subject: None = None, **part: Steps
) -> Steps:
    first, context.first = context.first, []
    return *first, *part.popitem()[1]


@CLAUSE.rule("COMPELLED EFFECT")
def _compelled_clause(context: Context, compelled: None, effect: Steps) -> Steps:
    context.inflected = True  # so that a command after it is not taken for theirs
    return _clause(context, effect=effect)


@BRANCHING.rule("you and SUBJECT (each|both) EFFECT")
def _you_and_another(context: Context, subject: None, effect: Steps) -> Steps:
    gifts = [step for step in effect if isinstance(step, Do) and _is_gift_to_another(step)]
    if len(gifts) < len(effect):
        context.fail("It is unclear who does this. Write a sentence for each player.")
    yours = (replace(step, players=YOU, their_choice=False) for step in gifts)
    context.forget(Topic.NUMBER, Topic.COLOUR)
    return _clause(context, effect=(*yours, *effect))


def _is_gift_to_another(step: Do) -> bool:
    may_be_you = step.players.who in (Subject.YOU, Subject.ANY_TARGET, *GROUPS)
    is_plain = step.amount.per == NONE and step.players.where is None
    return step.effect in ("Gain", "Draw") and is_plain and not may_be_you


@CLAUSES.rule("CLAUSE", "CLAUSE JOIN CLAUSES", "BRANCHING")
def _clauses(context: Context, **parts: Steps) -> Steps:
    chooses = any(isinstance(step, ChooseOne) for step in parts.get("clauses", ())[:1])
    if chooses and not context.says("either", "choose", "then"):
        context.fail('It is unclear what "or" joins. Put "either" before the first option.')
    return tuple(step for part in parts.values() for step in part)


@BARTER.rule("TRADE_VERB PAYMENT (for|to|into) GAINS FROM_POOL")
def _barter(context: Context, payment: Costs, gains: Steps) -> Option:
    """In "convert up to 4 {R} into {Y}", the last icon is a colour and not one token."""
    words = [word.plain for word in context.phrase]
    is_bare = any(a in ("to", "into") and b in COLOUR_NAMES for a, b in pairwise(words))
    is_row_of_icons = not context.text[context.phrase[1].start].isalnum()
    match payment, gains:
        case (Pay(paid),), (Do() as one,) if is_bare and one.amount == Amount():
            if paid.up_to:
                gains = (replace(one, amount=Amount(per=Count.THAT_MANY)),)
            elif paid.number > 1 and not is_row_of_icons:
                context.fail(f"Is that 1 token, or {paid.number}? Write the number.")
    return Option(traded(gains), payment)


@OFFER.rule(
    "COSTS",
    "COSTS (to|:|->|[,] then|and) CLAUSES [in (return|exchange)]",
    "lose PAYMENT to CLAUSES",
    "BARTER",
    "CLAUSES",
    "BARE_COSTS -> YIELD",
)
def _offer(context: Context, barter: Option | None = None, **parts: Any) -> Option:
    if barter:
        return barter
    costs = parts.pop("costs", ()) + parts.pop("bare_costs", ()) + parts.pop("payment", ())
    steps = next(iter(parts.values()), ())
    pays_tokens = any(isinstance(cost, Pay) for cost in costs)
    is_trade = pays_tokens and context.phrase[-1].plain == "exchange"
    return Option(traded(steps) if is_trade else steps, costs)


@BRANCHING.rule("CHOOSER (may|can) [also|choose to] OFFER")
def _may(context: Context, chooser: Players, offer: Option) -> Steps:
    _check_not_anybody(context, chooser, context.phrase, "any")
    return _decided_by(context, chooser, May(offer.steps, offer.costs))


def _check_not_anybody(context: Context, who: Players, words: Sequence[Word], *firsts: str) -> None:
    """Refuse `words` that name one chosen player, if they open as if all were meant."""
    opening = [word.plain for word in words[:6]]  # "any other player of your choice"
    is_chosen = "choice" in opening or opening[1:2] == ["1"]
    if who.who in TARGETS and opening[0] in firsts and not is_chosen:
        context.fail(
            'It is unclear whether this is one player or all. Write "each player", or '
            '"any player of your choice".'
        )


def _check_reach(context: Context) -> None:
    """Refuse "gain 1 red and draw 1 if ...", where the condition may cover one effect or both."""
    before = [word.plain for word in context.words[: context.start]]
    if before[-1:] == ["and"] and before[-2:] != [",", "and"]:
        context.fail(
            "It is unclear whether the condition also covers the effect before this one. "
            "Put both in brackets, or part them with a full stop."
        )


@BRANCHING.rule("CHOOSER [must] PREDICATE [,] unless KNOWN COSTS")
def _unless_they_pay(
    context: Context, chooser: Players, predicate: Steps, known: Players, costs: Costs
) -> Steps:
    _check_reach(context)
    if known != context.subject:
        context.fail('Write this as "... may pay 2 red. Otherwise, ...".')
    return _decided_by(context, chooser, May(costs=costs, otherwise=predicate))


@BRANCHING.rule("CLAUSE [,] unless CHOOSER COSTS")
def _unless_paid(context: Context, clause: Steps, chooser: Players, costs: Costs) -> Steps:
    _check_reach(context)
    if chooser.who in GROUPS:
        context.fail('Write this as "Each opponent may pay 2 red. Otherwise, ...".')
    unless = next(n for n, word in enumerate(context.phrase) if word.plain == "unless")
    if all(isinstance(step, Do) and step.players.who not in TARGETS for step in clause):
        _check_not_anybody(context, chooser, context.phrase[unless + 1 :], "a", "any", "another")
    chosen_within = any(
        not isinstance(step, Do) or step.players.where or step.players.who == Subject.ANY_TARGET
        for step in clause
    )
    if chooser.who == Subject.OWNER or (chosen_within and chooser.who in TARGETS):
        context.fail("Choose the player in an earlier sentence, since they decide first.")
    return _decided_by(context, chooser, May(costs=costs, otherwise=clause))


@BRANCHING.rule("(CHOOSER [must]|IMPLIED) [either] COSTS [,] <or> [else] CLAUSE")
def _pay_or(context: Context, costs: Costs, clause: Steps, **chooser: Players) -> Steps:
    context.has_either_cost = True
    return _decided_by(context, chooser.popitem()[1], May(costs=costs, otherwise=clause))


@BRANCHING.rule("CLAUSE (if|unless) CONDITIONS")
def _only_if(context: Context, clause: Steps, conditions: tuple[Condition, ...]) -> Steps:
    _check_reach(context)
    if any(condition.of in (Subject.TARGET, Subject.OWNER) for condition in conditions):
        context.fail('Choose the player first, and then write "If that player has ...,".')
    context.end_branch()
    return (If(conditions, (), clause) if context.says("unless") else If(conditions, clause),)


@BRANCHING.rule("CLAUSE if CONDITIONS , otherwise NEW_SUBJECT CLAUSES")
def _if_or_else(
    context: Context,
    clause: Steps,
    conditions: tuple[Condition, ...],
    new_subject: None,
    clauses: Steps,
) -> Steps:
    _only_if(context, clause, conditions)
    return (If(conditions, clause, clauses),)


@BRANCHING.rule(
    "(CHOOSER [must]|IMPLIED) [either|choose (whether to|to|:)] ALTERNATIVES",
    "(CHOOSER [must]|IMPLIED) ONE_OF OPTIONS",
)
def _choose_one(context: Context, **parts: Any) -> Steps:
    chooser, options = parts.values()
    return _decided_by(context, chooser, ChooseOne(options))


@ALTERNATIVES.rule("PREDICATE [, PREDICATE2] [,] <or> [to] PREDICATE3")
def _alternatives(context: Context, **parts: Steps) -> tuple[Option, ...]:
    return tuple(Option(steps) for steps in parts.values())


@ALTERNATIVES.rule("PREDICATE [,] <or> COSTS (to|:) PREDICATE2")
def _free_or_paid(
    context: Context, predicate: Steps, costs: Costs, predicate2: Steps
) -> tuple[Option, ...]:
    if is_sacrifice(predicate[0]) and not context.is_about_others:
        context.fail("A choice of costs needs two abilities.")
    return Option(predicate), Option(predicate2, costs)


@OPTIONS.rule(
    "OPTION ([,|.] or|/) (OPTIONS|OPTION2)",
    "OPTION , OPTIONS",
    "BULLET OPTION [.] (OPTIONS|BULLET OPTION2)",
)
def _options(
    context: Context,
    option: Option,
    option2: Option | None = None,
    options: tuple[Option, ...] = (),
) -> tuple[Option, ...]:
    return (option, option2) if option2 else (option, *options)


OPTION.includes("BRACKETED")


@OPTION.rule("ACTING [COSTS (:|to)] CLAUSE", "ACTING BARE_COSTS -> GAINS")
@BRACKETED.rule("ACTING { [COSTS :] NEW_SUBJECT SENTENCES [.] }")
def _option(context: Context, acting: Acting, new_subject: None = None, **parts: Any) -> Option:
    context.forget_phrase()
    context.subject, context.inflected = acting  # one option's subject is not the next one's
    return _offer(context, **parts)


@BRANCHING.rule("for EACH_OF [in turn] , NEW_SUBJECT CLAUSES")
def _for_each(context: Context, each_of: Players, new_subject: None, clauses: Steps) -> Steps:
    context.in_for_each = False
    context.end_branch()
    return (ForEach(each_of, clauses),)


@PREDICATE.rule("(give|pay) (QUANTITY COLOUR [token] to GROUP|GROUP QUANTITY COLOUR [token])")
def _give_to_each(context: Context, quantity: Amount, colour: int, group: Subject) -> Steps:
    if doer(context) != YOU or context.third_person or quantity != Amount(quantity.number):
        context.fail('Write "For each other player, give 1 red to this player".')
    if quantity.number > 1 and not context.says("each", "all", "everyone"):
        context.fail('It is unclear whether this is to each or in all. Write "each opponent".')
    gift = Do("Give", amount=quantity, colour=colour, to=Subject.EACH)
    return _for_each(context, _each_of(context, Players(group)), None, (gift,))


@BRANCHING.rule("[up to] N (times|x|×) (:|,) OPTION")
def _repeat(context: Context, n: int, option: Option) -> Steps:
    up_to = context.words[context.start].plain == "up"
    if context.is_about_others and (up_to or option.costs):
        context.fail("Only the card's own player can choose or pay to repeat something.")
    context.end_branch()
    return (Repeat(n, option.steps, option.costs, up_to),)


YIELD.includes("CLAUSES", "GAINS")


@GAINS.rule("TOKENS [(<plus>|and) N card]", "N card [(<plus>|and) TOKENS]")
def _yield(context: Context, tokens: Tokens | None = None, n: int = 0) -> Steps:
    draws = (Do("Draw", amount=Amount(n)),) if n else ()
    return (*(gain(context, tokens) if tokens else ()), *draws)
