"""When an ability is used: "Anytime", "Whenever an opponent gains red", "Play when ..."."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    ALL_KINDS,
    CardKind,
    Count,
    Moment,
    Subject,
    Timing,
    Which,
)
from workbench.games.hoarders.script import Ability, Compare, Do, May, Players, When
from workbench.games.hoarders.text.context import Context, Topic
from workbench.games.hoarders.text.parts.costs import Costs
from workbench.games.hoarders.text.patterns import Part, shorthands

shorthands(
    WHENEVER="(whenever|when|each time|any time)",
    WOULD="(would|(try|attempt) to)",
    OTHERS_TURN="((on|during|in) (another player|any other player|(a|any) opponent|"
    "(someone|somebody|anyone) else) turn|out of turn)",
    PLAY_THIS="([you (may|can)] (play|use|cast) [THIS] [only])",
    ONCE="(once (per|a|each|in each) turn)",
    LARGE_GAIN="(ACTOR GAIN AT_LEAST COLOURS [at (once|a time)])",
    START="[at] [the] (start|beginning) of",
    END="[at] [the] end of",
)

# Each is an ability without steps.
TIMING = Part[Ability]("TIMING")
TIME = Part(
    "TIME",
    {
        "anytime|[at] any time": Ability((), timing=Timing.ANYTIME),
        "(in|during) [each of] your (hoard|hoarding) (phase|phases)": Ability(()),
        "once (in|during|on) (your|their) turn": Ability((), timing=Timing.OWN_TURN),
        "ONCE": Ability((), once_a_turn=True),
    },
)
EVENT = Part[When]("EVENT")
TURN_EDGE = Part[When]("TURN_EDGE")
ACTOR = Part(
    "ACTOR",
    {
        "(a|any|each) opponent|(another|any other) player": Subject.OTHERS,
        "(someone|somebody|anyone) else": Subject.OTHERS,
        "(a|any|each) player|anyone|someone|somebody": Subject.EVERYBODY,
    },
)
ACTORS = Part[Subject]("ACTORS")  # the same, as a possessive
GAINED = Part[int]("GAINED")
BEING_PLAYED = Part[Ability]("BEING_PLAYED")  # "target Action", which is what a response answers
IN_PLAY = Part[When]("IN_PLAY")  # a card, as the fields of a `When` that describe it
_HOARDERS = 1 << CardKind.HOARDER
_PERMANENTS = _HOARDERS | 1 << CardKind.RESTRICTION

ACTORS.includes("ACTOR")
GAINED.includes("[a|any|1 or more] COLOURS")


@ACTORS.rule("your", "their")
@ACTOR.rule("you", "they|(that|this|the) player|[the] restricted player")
def _holder(context: Context) -> Subject:
    """The player who has this card."""
    if not context.says("you", "your"):
        context.restricted()
    elif context.third_person:
        context.fail("A Restriction cannot wait for the player who played it.")
    return Subject.YOU


def _event(moment: Moment, context: Context, **parts: Any) -> When:
    """`actor` does it, to `actor2`."""
    victim = parts.get("actor2", parts.get("actors2", Subject.EVERYBODY))
    kinds = parts.get("kinds", parts.get("some_kinds", ALL_KINDS))
    if "some_kinds" in parts and kinds & _HOARDERS:
        context.fail('Write "When an opponent uses a hoarder on you".')
    when: When = parts.get("in_play", When(moment, on=victim, kinds=kinds))
    if parts.get("actor", parts.get("actors", Subject.YOU)) != Subject.YOU:
        context.named_in_event = Subject.CAUSER
    elif parts.keys() & {"actor2", "actors2"} and victim != Subject.YOU:
        context.named_in_event = Subject.AFFECTED
    return replace(
        when,
        moment=moment,
        by=parts.get("actor", parts.get("actors", Subject.EVERYBODY)),
        colours=parts.get("gained", ALL_COLOURS),
        would=context.says("would", "try", "attempt"),
    )


for _moment, _patterns in {
    Moment.GAIN: ["ACTOR [WOULD] GAIN GAINED"],
    Moment.PLAY: [
        "ACTOR [WOULD] (play|cast) [a|any] KINDS [(on|against|targeting|that target) ACTOR2]",
        "(a|any) KINDS (is|would be) played [(on|against) ACTOR2] [by ACTOR]",
        "ACTOR2 (is|would be) (targeted by|the target of) (a|any) SOME_KINDS",
        "(a|any) SOME_KINDS [would] target ACTOR2",
    ],
    Moment.USE: [
        "ACTOR [WOULD] (use|activate) a (hoarder [ability]|ability) [(on|against) ACTOR2]"
    ],
    Moment.THEFT: [
        "ACTOR [WOULD] (steal|take) (GAINED from ACTOR2|from ACTOR2|[any of|one "
        "of] ACTORS2 GAINED)",
        "ACTOR [WOULD] steal [GAINED]",
        "ACTORS2 GAINED (is|would be) stolen",
        "GAINED (is|would be) stolen [from ACTOR2]",
        "ACTOR2 (is|would be) robbed",
    ],
    Moment.LOSS: [
        "ACTOR2 [would] lose GAINED",
        "ACTOR [WOULD] make ACTOR2 lose GAINED",
    ],
    Moment.REMOVAL: [
        "IN_PLAY (is|would be) (removed|destroyed) FROM_PLAY [by ACTOR]",
        "IN_PLAY (is|would be) discarded from play",
        "IN_PLAY ([would] leave (play|the battlefield)|dies|would die)",
        "ACTOR [WOULD] (remove|destroy) IN_PLAY FROM_PLAY",
    ],
    Moment.DRAW: ["ACTOR [would] draw [[a] card]"],
    Moment.DISCARD: ["ACTOR [would] discard [[a] card]"],
    Moment.WIN: [
        "ACTOR (WOULD|is about to) win [the game]",
        "ACTOR reveal (their|your|a) goal [card] to win",
    ],
}.items():
    EVENT.rule(*_patterns)(partial(_event, _moment))

TURN_EDGE.rule("START ([each of] ACTORS|each) (turn|upkeep)")(partial(_event, Moment.TURN_START))
TURN_EDGE.rule("END ([each of] ACTORS|each) turn")(partial(_event, Moment.TURN_END))


TURN_EDGE.means("START turn", When(Moment.TURN_START))
TURN_EDGE.means("END turn", When(Moment.TURN_END))


@IN_PLAY.rule("THIS")
def _this_card(context: Context, this: None) -> When:
    return When(Moment.REMOVAL, card=Which.THIS)


@IN_PLAY.rule("(a|any|another) KINDS [ACTOR HAVE]", "(one|another) of ACTORS [other] KINDS")
def _card_in_play(context: Context, kinds: int, **owner: Subject) -> When:
    first, second_last = (context.words[place].plain for place in (context.start, context.end - 2))
    which = Which.ANOTHER if first == "another" or second_last == "other" else Which.ANY
    on = next(iter(owner.values()), Subject.EVERYBODY)
    return When(Moment.REMOVAL, on=on, kinds=kinds, card=which)


@EVENT.rule("IN_PLAY (enter [play|the battlefield]|(come|comes) into play)")
def _enters(context: Context, in_play: When) -> When:
    by = Subject.YOU if in_play.card == Which.THIS else in_play.on
    return When(Moment.ENTER, by, kinds=in_play.kinds, card=in_play.card)


@EVENT.rule("you play another hoarder [card]")
def _another_played(context: Context) -> When:
    """A card never waits for its own play, so on a Hoarder "another" adds nothing."""
    if context.kind != CardKind.HOARDER:
        context.fail('Write "a hoarder".')
    return When(Moment.PLAY, kinds=_HOARDERS)


@EVENT.rule("you play THIS|THIS is played")
def _this_enters(context: Context, this: None) -> When:
    if context.kind == CardKind.RESTRICTION and context.says("you"):
        context.restricted()  # who is then somebody else
        context.means_its_player()
    return _enters(context, _this_card(context, this))


@TIME.rule("WHENEVER EVENT", "TURN_EDGE", "the first time EVENT (each|in a) turn")
def _automatic(context: Context, **part: When) -> Ability:
    return _waiting(context, part.popitem()[1], _by_itself(context), once=context.says("first"))


def _by_itself(context: Context) -> Timing:
    """A reaction lies in the hand, so it has to be played."""
    return Timing.RESPONSE if context.kind == CardKind.REACTION else Timing.AUTOMATIC


@TIME.rule("if EVENT")
def _if_it_would(context: Context, event: When) -> Ability:
    # Later in an ability, the words could ask whether its own effects have done this.
    if not (event.would or context.start == 0 or event.card == Which.THIS):
        context.fail('Write "Whenever", or "If you do".')
    return _automatic(context, event=event)


@TIME.rule("(after|as soon as) EVENT")
def _after(context: Context, event: When) -> Ability:
    first, before = context.words[context.start], context.words[context.start - 1].plain
    if event.would or not (first.opens_line or before in ("", "|")):
        context.fail('Write "Whenever", or "Then".')
    return _automatic(context, event=event)


def _large_gain(
    chosen: bool, context: Context, actor: Subject, at_least: int, colours: int, this: None = None
) -> Ability:
    when = When(Moment.GAIN, actor, colours=colours)
    context.named_in_event = None if actor == Subject.YOU else Subject.CAUSER
    waiting = _waiting(context, when, Timing.RESPONSE if chosen else _by_itself(context))
    return replace(waiting, conditions=(Compare(Count.THAT_MANY, at_least),) * (at_least > 1))


TIME.rule("WHENEVER LARGE_GAIN")(partial(_large_gain, False))
TIMING.rule("PLAY_THIS (when|whenever) LARGE_GAIN")(partial(_large_gain, True))
TIME.rule("(when played|on (play|entry)|immediate|immediately :)")(
    lambda context: _waiting(context, _this_enters(context, None), Timing.AUTOMATIC)
)


@TIMING.rule(
    "PLAY_THIS ((when|whenever|[straight|right|immediately|just] after|as) EVENT|TURN_EDGE)"
)
def _response(context: Context, this: None = None, **part: When) -> Ability:
    return _waiting(context, part.popitem()[1], Timing.RESPONSE)


def _waiting(context: Context, when: When, timing: Timing, once: bool = False) -> Ability:
    """An ability that waits for `when`, to whose players and tokens its words may refer."""
    if context.when is not None:
        context.fail("An ability waits for one thing only.")
    context.when = when
    if when.moment in (Moment.GAIN, Moment.THEFT, Moment.LOSS):
        # The cost of playing the card is paid later, so what it chooses would be remembered.
        varies = context.knows(Topic.TOKENS) and context.fixed_number is None
        chooses = varies or context.knows(Topic.COLOUR)
        context.mention(Topic.COLOUR, Topic.NUMBER)
        context.forget(*[Topic.COLOUR] * chooses, *[Topic.NUMBER] * varies)
    if who := _they(context, when):
        context.mention_players(Players(who))
    is_theirs = context.third_person and when.by == Subject.YOU
    context.they_may_be_restricted = is_theirs or _names_nobody(context, when)
    return Ability((), timing=timing, when=when, once_a_turn=once)


def _names_nobody(context: Context, when: When) -> bool:
    return not context.named_in_event and Subject.OTHERS not in (when.by, when.on)


def _they(context: Context, when: When) -> Subject | None:
    """Who "they" are after `when`, unless it is the player who has the card."""
    if context.third_person and when.on == Subject.YOU:
        return None
    if context.named_in_event:
        return context.named_in_event
    is_own = context.kind == CardKind.RESTRICTION and when.card == Which.THIS
    if is_own or (context.third_person and _names_nobody(context, when)):
        return None
    victim_first = when.by == Subject.YOU or when.moment in (Moment.LOSS, Moment.REMOVAL)
    has_victim = (
        when.moment in (Moment.THEFT, Moment.LOSS, Moment.REMOVAL) or when.on == Subject.OTHERS
    )
    if victim_first and has_victim and when.on != Subject.YOU and when.by != Subject.OTHERS:
        return Subject.AFFECTED
    return None if when.by == Subject.YOU else Subject.CAUSER


TIMING.includes("TIME")
TIMING.means(
    "[you (may|can)] play [THIS] [at] (any time|anytime)", Ability((), timing=Timing.ANYTIME)
)


@TIMING.rule("[PLAY_THIS|[THIS] (may|can) [only] be played|playable] OTHERS_TURN")
def _others_turn(context: Context, this: None = None) -> Ability:
    if context.kind == CardKind.HOARDER and not context.says("use"):
        context.fail('Write "Use on another player\'s turn", or say what sets it off.')
    context.mention_players(Players(Subject.TURN_PLAYER))
    return Ability((), timing=Timing.OTHERS_TURN)


@TIMING.rule("PLAY_THIS (on|during|in) your [own] turn")
def _own_turn(context: Context, this: None = None) -> Ability:
    if context.kind == CardKind.HOARDER:
        context.fail('Write "Once in your turn," or "In your hoarding phase,".')
    return Ability(
        (), timing=Timing.HOARDING if context.kind == CardKind.ACTION else Timing.OWN_TURN
    )


@TIME.rule("(on|during|in) [each of] your turn|each turn")
def _some_time_in_your_turn(context: Context) -> Ability:
    """On a Hoarder, an offer that is made once in each of your turns is a way to hoard."""
    plain = [word.plain for word in context.words]
    after = plain[context.end + (plain[context.end] == ",") :]
    offered = any(words[:2] in (["you", "may"], ["you", "can"]) for words in (after, plain))
    if context.kind != CardKind.HOARDER or not offered:
        context.fail('Say when, as in "At the start of your turn," or "In your hoarding phase,".')
    return Ability((), once_a_turn=True)


@TIMING.rule(
    "(hoard|hoarding [phase|ability]|action) (:|-)",
    "(tap|exhaust) [THIS] (:|,)",
    "when you (use|activate) THIS",
)
def _hoarding_label(context: Context, this: None = None) -> Ability:
    is_own_kind = context.kind == CardKind.ACTION and context.says("action")
    if context.kind != CardKind.HOARDER and not is_own_kind:
        context.fail("Only a Hoarder is used in this way.")
    return Ability(())


@TIMING.rule("reaction (:|-)|instant")
def _reaction_label(context: Context) -> Ability:
    if context.kind != CardKind.REACTION:
        context.fail('This needs a card of the kind "reaction".')
    return Ability(())


@TIMING.rule("[you (may|can)] play THIS [straight away|immediately|at once|in response] to")
def _play_this_to(context: Context, this: None) -> Ability:
    if context.kind < CardKind.ACTION:
        context.fail('Write "When this card enters play,".')
    return Ability(())


@BEING_PLAYED.rule(
    "(a|any|target) [opponent] SOME_KINDS [played by (a opponent|another player)] "
    "[(that target|targeting|played (on|against)) you] [as it is played|being played]"
)
def _being_played(context: Context, some_kinds: int) -> Ability:
    on = Subject.YOU if context.says("you") else Subject.EVERYBODY
    when = When(Moment.PLAY, Subject.OTHERS, on, kinds=some_kinds)
    return _waiting(context, when, Timing.RESPONSE)


@TIMING.rule("PLAY_THIS in response to BEING_PLAYED")
def _in_response(context: Context, being_played: Ability, this: None = None) -> Ability:
    return being_played


@TIMING.rule("(cancel|counter|negate|copy) BEING_PLAYED")
def _answer_a_card(context: Context, being_played: Ability) -> Ability:
    copies = context.says("copy")
    if copies and being_played.when and being_played.when.kinds & _PERMANENTS:
        context.fail('Write "Use an ability of another hoarder".')
    return replace(being_played, steps=(Do("Copy" if copies else "Cancel"),))


@TIMING.rule("(cancel|counter|negate) BEING_PLAYED [,] unless CHOOSER COSTS")
def _cancel_unless(
    context: Context, being_played: Ability, chooser: Players, costs: Costs
) -> Ability:
    if chooser != Players(Subject.CAUSER):
        context.fail("Only the player of that card can pay for it.")
    context.begin_sentence()
    offer = May(costs=costs, otherwise=(Do("Cancel"),), chooser=Subject.CAUSER)
    return replace(being_played, steps=(offer,))
