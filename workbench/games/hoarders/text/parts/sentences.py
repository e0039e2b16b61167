"""Sentences, and how one bears on the one before: "If you do", "Otherwise", "On a 6", "instead"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from workbench.games.hoarders.model.enums import Count, Subject
from workbench.games.hoarders.script import (
    Amount,
    ChooseOne,
    ChoosePlayer,
    Compare,
    Condition,
    Do,
    ForEach,
    If,
    May,
    Players,
    Repeat,
    Roll,
    Step,
)
from workbench.games.hoarders.text.context import GROUPS, TARGETS, Context, Topic
from workbench.games.hoarders.text.limits import MAX_NUMBER
from workbench.games.hoarders.text.parts.counts import Bounds
from workbench.games.hoarders.text.parts.effects import Steps, is_sacrifice
from workbench.games.hoarders.text.patterns import Part, shorthands
from workbench.kit import NONE

shorthands(
    THEN="(, [then]|then|:)",
    ELSE="(otherwise|else|if not|if (you|they) (roll|get) anything else|"
    "on (anything else|any other roll))",
    ON_A_ROLL="(on [a [roll of [a]]]|if (you|they) (roll|rolled|get) [a]|if (it|the die) "
    "[is|show|land on] [a])",
    NOTHING="(nothing happens|[you] (get|gain) nothing|no effect|nothing)",
)

# A sentence takes the steps so far, and returns them with its own worked in.
Sentence = Callable[[Steps], Steps]
Fail = Callable[[str], Steps]

SENTENCE = Part[Sentence]("SENTENCE")
SENTENCES = Part[Steps]("SENTENCES")
BLOCK = Part[Steps]("BLOCK")
_SEQUENCE = Part[tuple[Sentence, ...]]("SEQUENCE")
_BODY = Part[Sentence]("BODY")
_LEAD = Part[Sentence]("LEAD")  # what comes before a "but"
_PROVISO = Part[Sentence]("PROVISO")  # and after it
_CASE = Part[Sentence]("CASE")  # what some faces of a die do
_LISTED_CASE = Part[Sentence]("LISTED_CASE")  # the same, after a roll or another in its sentence
_LISTED_CASES = Part[Sentence]("LISTED_CASES")
_ROLLING = Part[Sentence]("ROLLING")
_OUTCOME = Part[Steps]("OUTCOME", {"NOTHING": ()})
_ANSWERER = Part[Players]("ANSWERER")
_SUCCEEDED, _FAILED = Compare(Count.DONE, 1), Compare(Count.DONE, 0, 0)
_ONE_BY_ONE = 'Some players may do this and others not. Write "For each other player, (...)".'

_OUTCOME.includes("CLAUSES")
BLOCK.rule("{ NEW_SUBJECT SENTENCES [.] }")(lambda context, new_subject, sentences: sentences)


@SENTENCE.rule("BODY", "(then|finally|after that|afterwards) [,] BODY")
def _sentence(context: Context, body: Sentence) -> Sentence:
    context.begin_sentence()
    context.in_for_each &= not context.reopened
    context.reopened = False
    return body


@_SEQUENCE.rule("SENTENCE [. SEQUENCE]")
def _sequence(
    context: Context, sentence: Sentence, sequence: tuple[Sentence, ...] = ()
) -> tuple[Sentence, ...]:
    return sentence, *sequence


@SENTENCES.rule("SEQUENCE")
def _sentences(context: Context, sequence: tuple[Sentence, ...]) -> Steps:
    return _in_turn(*sequence)(())


def _failure(context: Context) -> Fail:
    """Refuses the phrase later, when it is known what came before it."""
    return partial(context.fail, place=context.start)


@_BODY.rule("CLAUSES")
def _plain(context: Context, clauses: Steps) -> Sentence:
    if not context.dependent:
        context.leave_branches()
        return lambda before: before + clauses
    context.end_branch()
    fail = _failure(context)
    return lambda before: _within(before, clauses, fail) if before else clauses


def _within(before: Steps, steps: Steps, fail: Fail) -> Steps:
    """Add `steps` to the branch that brought up what they refer to."""
    last = before[-1]
    if not isinstance(last, May | If) or last.otherwise:
        return fail("This refers to something that may not have happened. Use brackets.")
    return *before[:-1], replace(last, steps=last.steps + steps)


@_BODY.rule(
    "if CONDITIONS [THEN] CLAUSES [[,] (ELSE|but if not) [,] NEW_SUBJECT OUTCOME]",
    "if CONDITIONS [THEN] NOTHING (.|,) ELSE [,] NEW_SUBJECT OUTCOME",
)
def _if(
    context: Context,
    conditions: tuple[Condition, ...],
    clauses: Steps = (),
    new_subject: None = None,
    outcome: Steps = (),
) -> Sentence:
    if not (clauses or outcome):
        context.fail("Nothing happens in either case.")
    if _faces(If(conditions, ())):
        context.outcome_end = context.end
    sentence = _plain(context, (If(conditions, clauses, outcome),))
    context.end_branch()
    return sentence


@_LEAD.rule("CLAUSES")
def _lead(context: Context, clauses: Steps) -> Sentence:
    return _sentence(context, _plain(context, clauses))


_BODY.rule("LEAD [,] but PROVISO")(lambda context, lead, proviso: _in_turn(lead, proviso))
_BODY.includes("PROVISO")


@_PROVISO.rule("if CONDITIONS [THEN] (CLAUSES instead|instead CLAUSES)")
def _if_instead(context: Context, conditions: tuple[Condition, ...], clauses: Steps) -> Sentence:
    fail = _failure(context)
    shares_target = context.knows(Topic.TARGET) and context.refers_to(Topic.PLAYER, Topic.TARGET)
    if context.refers_to(Topic.NUMBER):
        context.fail("This counts an effect that it replaces. Write the number.")
    context.end_branch()

    def sentence(before: Steps) -> Steps:
        match before:
            case (Do(players=players) as only,) if shares_target and players.who in TARGETS:
                before = ChoosePlayer(players), replace(only, players=Players(Subject.TARGET))
        choice, replaced = before[:-1], before[-1:]
        is_chosen = [type(step) for step in choice] == [ChoosePlayer] * shares_target
        if not (replaced and is_chosen):
            return fail('It is unclear what this replaces. Write "If ..., ... Otherwise, ...".')
        declined = isinstance(clauses[-1], May) and not isinstance(replaced[0], May)
        steps = _otherwise(clauses, replaced, fail) if declined else clauses
        return *choice, If(conditions, steps, replaced)

    return sentence


@_BODY.rule("CLAUSES instead", "instead [,] CLAUSES")
def _instead(context: Context, clauses: Steps) -> Sentence:
    fail, answers = _failure(context), context.when is not None

    def sentence(before: Steps) -> Steps:
        if before or not answers:
            return fail('It is unclear what this replaces. Begin with "When ... would ...,".')
        match clauses:
            case (May(otherwise=()) as offer,):
                return (replace(offer, steps=(Do("Cancel"), *offer.steps)),)
            case (If() | ForEach(steps=(May(),)), *_):
                return fail('It is unclear when this replaces it. Write "Cancel it" there.')
        return clauses if clauses[0] == Do("Cancel") else (Do("Cancel"), *clauses)

    return sentence


@_ANSWERER.rule("KNOWN")
def _answerer(context: Context, known: Players) -> Players:
    if known.who == Subject.EACH and not context.in_for_each:
        context.in_for_each = context.reopened = True
    return known


@_PROVISO.rule("if (ANSWERER (do [so]|did|pay)|so) [THEN] CLAUSES")
def _if_done(context: Context, clauses: Steps, answerer: Players | None = None) -> Sentence:
    if context.has_either_cost and not context.says("pay"):
        context.fail('It is unclear which side of the "or" this follows. Write "Choose one:".')
    context.end_branch()
    return partial(_after_offer, answerer, True, clauses, _failure(context))


@_BODY.rule("if ANSWERER (don't|do not|refuse|decline|would rather not) [THEN] CLAUSES [instead]")
def _if_not_done(context: Context, answerer: Players, clauses: Steps) -> Sentence:
    context.end_branch()
    return partial(_after_offer, answerer, False, clauses, _failure(context))


def _after_offer(who: Players | None, done: bool, steps: Steps, fail: Fail, before: Steps) -> Steps:
    """Add what follows if the last offer was taken or the last effect did anything, or if not."""
    match before[-1] if before else None:
        case ForEach() as last if who is None or who.who == Subject.EACH:
            return *before[:-1], replace(
                last, steps=_after_offer(who, done, steps, fail, last.steps)
            )
        case May() as last if who is None or _same_player(who.who, last.chooser):
            if done and not last.costs and isinstance(last.steps[-1], Do | ForEach):
                # An offer can be taken in vain, unlike a cost.
                steps = (If(_success(last.steps, fail), steps),)
            if done:
                return *before[:-1], replace(last, steps=last.steps + steps)
            return _otherwise(before, steps, fail)
        case If(conditions=(condition,)) if condition == (_FAILED if done else _SUCCEEDED):
            return _otherwise(before, steps, fail)
        case If(conditions=(first, Compare(Count.THAT_MANY))) as last if first == _SUCCEEDED:
            if not done:
                return _otherwise(before, steps, fail)
            if not last.steps:
                return *before[:-1], replace(last, steps=steps)
        case Do(players=players) if who and players.who in GROUPS and _is_among(who, players):
            return fail(_ONE_BY_ONE)
        case Do():
            success = _success(before, fail)
            if done:
                return *before, If(success, steps)
            return *before, If(success, (), steps) if success[1:] else If((_FAILED,), steps)
    return fail('It is unclear what this follows. Put it straight after a "may" or an effect.')


def _is_among(who: Players, group: Players) -> bool:
    return who.who in GROUPS or group.who == Subject.EVERYBODY


def _success(steps: Steps, fail: Fail) -> tuple[Condition, ...]:
    """What "if you do" asks of the last step. Whoever gives something up must give it in full."""
    *earlier, last = steps
    if not (isinstance(last, Do) and is_sacrifice(last)):
        return (_SUCCEEDED,)
    same = (s for s in earlier[-1:] if isinstance(s, Do) and s.players.who == last.players.who)
    if any(each.effect == last.effect for each in same):
        fail('It is unclear which of these this follows. Write "You may pay 1 red and 2 blue".')
    number = last.amount.number
    if number > 1 and last.amount == Amount(number) and last.players.who not in GROUPS:
        return _SUCCEEDED, Compare(Count.THAT_MANY, number)
    return (_SUCCEEDED,)


def _same_player(one: Subject, other: Subject) -> bool:
    return one == other or {one, other} == {Subject.TARGET, Subject.ANY_TARGET}


_GUESS = Part(
    "GUESS",
    {
        "if you ((is|was|guess|guessed) (right|correct|correctly))|if correct": True,
        "if you ((is|was|guess|guessed) (wrong|incorrectly))|if wrong": False,
    },
)


@_BODY.rule("GUESS [THEN] CLAUSES [[,] but GUESS2 [THEN] NEW_SUBJECT CLAUSES2]")
def _if_guessed(context: Context, new_subject: None = None, **parts: Any) -> Sentence:
    fail = _failure(context)
    context.end_branch()

    def sentence(before: Steps) -> Steps:
        effects = [step.effect for step in before if isinstance(step, Do)]
        if not effects or not effects[-1].startswith("Guess"):
            return fail('This must come straight after a guess, such as "Guess a player\'s goal".')
        steps = _after_offer(None, parts["guess"], parts["clauses"], fail, before)
        if "guess2" in parts:
            return _after_offer(None, parts["guess2"], parts["clauses2"], fail, steps)
        return steps

    return sentence


@_BODY.rule("ELSE [,|:] OUTCOME")
def _else(context: Context, outcome: Steps) -> Sentence:
    if context.dependent and context.they.who != Subject.EACH:
        context.fail("This refers to something that happens only in the other case.")
    fail, place = _failure(context), context.start
    follows_outcome = context.outcome_end in (place, place - 1)
    if follows_outcome and context.roller != Subject.YOU:
        context.check_no_command(outcome)
    is_declining = context.words[place].plain == "if"
    context.end_branch()

    def sentence(before: Steps) -> Steps:
        if follows_outcome:
            return _beside_roll(before, lambda steps: _otherwise(steps, outcome, fail), fail)
        if not is_declining and _ends_in_offer_with_if(before):
            return fail(
                'It is unclear whether this follows the "may" or the "if". '
                'Write "If you don\'t,", or put the "if" before the "may".'
            )
        return _otherwise(before, outcome, fail)

    return sentence


def _ends_in_offer_with_if(steps: Steps) -> bool:
    match steps[-1] if steps else None:
        case ForEach() as last:
            return _ends_in_offer_with_if(last.steps)
        case May(steps=(*_, If(conditions=(first, *_)))):
            return first.count != Count.DONE
    return False


def _otherwise(before: Steps, steps: Steps, fail: Fail) -> Steps:
    """Make `steps` the last alternative of the condition or offer that `before` ends in."""
    match before[-1] if before else None:
        case ForEach() as last:
            return *before[:-1], replace(last, steps=_otherwise(last.steps, steps, fail))
        case If() | May() as last if not last.otherwise:
            return *before[:-1], replace(last, otherwise=steps)
        case If(otherwise=(If(),)) as last:
            return *before[:-1], replace(last, otherwise=_otherwise(last.otherwise, steps, fail))
    return fail('This must come straight after an "if", a "may" or the outcome of a roll.')


@_CASE.rule("ON_A_ROLL ROLLS [THEN] OUTCOME", "ROLLS (:|=|->) OUTCOME")
@_LISTED_CASE.rule("[on [a]] ROLLS [THEN|=] OUTCOME")
def _on_a_roll(context: Context, rolls: tuple[Bounds, ...], outcome: Steps) -> Sentence:
    context.recall(Topic.ROLL)
    if context.roller != Subject.YOU:
        context.check_no_command(outcome)
    context.end_branch()
    context.begin_sentence()
    context.outcome_end, fail = context.end, _failure(context)
    outcomes = (If((Compare(Count.ROLLED, *faces),), outcome) for faces in rolls)
    add = _in_turn(*(partial(_add_outcome, each, fail) for each in outcomes))
    return lambda before: _beside_roll(before, add, fail)


def _beside_roll(before: Steps, add: Sentence, fail: Fail) -> Steps:
    """`add` to the steps that have the roll, since a die that is not rolled has no outcome."""
    last = before[-1] if before else None
    is_second_try = len(before) > 1 and isinstance(before[-2], Roll)
    if last is None or isinstance(last, Roll) or is_second_try or not _rolls((last,)):
        return add(before)
    match last:
        case If() if _faces(last):
            return add(before)
        case May() | If() if not _rolls(last.otherwise):
            return *before[:-1], replace(last, steps=_beside_roll(last.steps, add, fail))
        case May() | If() if not _rolls(last.steps):
            return *before[:-1], replace(last, otherwise=_beside_roll(last.otherwise, add, fail))
        case May() | If():
            return add(before)
    return fail("It is unclear which roll this follows. Put it in brackets with the roll.")


def _rolls(steps: Steps) -> bool:
    """Whether any of the steps may roll a die."""

    def rolls(step: Step) -> bool:
        match step:
            case If() | May():
                return _rolls(step.steps + step.otherwise)
            case ForEach() | Repeat():
                return _rolls(step.steps)
            case ChooseOne():
                return any(_rolls(option.steps) for option in step.options)
        return isinstance(step, Roll)

    return any(map(rolls, steps))


@_CASE.rule("if SIDE_OF_COIN [THEN] OUTCOME")
def _on_a_side(context: Context, side_of_coin: Bounds, outcome: Steps) -> Sentence:
    return _on_a_roll(context, (side_of_coin,), outcome)


@_BODY.rule("CASE [, LISTED_CASES]", "ROLLING (:|,|-) LISTED_CASES")
@_LISTED_CASES.rule("LISTED_CASE [, LISTED_CASES]")
def _cases(context: Context, **parts: Sentence) -> Sentence:
    return _in_turn(*parts.values())


@_ROLLING.rule("CLAUSE")
def _rolling(context: Context, clause: Steps) -> Sentence:
    if not isinstance(clause[-1], Roll):
        context.fail('Outcomes follow a roll, such as "Roll a die".')
    context.begin_sentence()
    return _plain(context, clause)


def _in_turn(*sentences: Sentence) -> Sentence:
    return lambda before: reduce(lambda steps, sentence: sentence(steps), sentences, before)


def _add_outcome(outcome: If, fail: Fail, before: Steps) -> Steps:
    """Add an outcome after the roll, or as an alternative to the outcomes so far."""
    match before[-1] if before else None:
        case If() as last if _faces(last):
            if _faces(last) & _faces(outcome) or (last.otherwise and not _faces(last.otherwise[0])):
                return fail("An earlier outcome already covers this roll.")
            return *before[:-1], replace(
                last, otherwise=_add_outcome(outcome, fail, last.otherwise)
            )
        case Roll(sides=sides) if min(_faces(outcome), default=sides + 1) > sides:
            return fail(f"The die has {sides} sides.")
    return *before, outcome


def _faces(step: Step) -> set[int]:
    """The rolls for which `step` is the outcome, if it is one."""
    match step:
        case If(conditions=(Compare(Count.ROLLED, least, most),)):
            return set(range(least, (MAX_NUMBER if most == NONE else most) + 1))
    return set()
