"""Players: "you", "an opponent", "each player with 3 or more hoarders", "its owner"."""

from workbench.games.hoarders.model.enums import CardKind, Count, Moment, Subject, Which
from workbench.games.hoarders.script import ChoosePlayer, Condition, Extreme, Players
from workbench.games.hoarders.text.context import GROUPS, TARGETS, YOU, Context, Topic
from workbench.games.hoarders.text.parts.counts import next_to_you
from workbench.games.hoarders.text.patterns import Part, shorthands

shorthands(
    SOMEONE="(player|opponent)",
    RIVAL="(other player|opponent)",
    RIVALS="((each|all) [of] [the|your] RIVAL|[your] (opponents|opponents')|[the] other players|"
    "everyone else|((each|all) player|everyone) (except|but) you)",
    EVERYONE="((each|all) player|everyone) [, including you [,]|{ including you }]",
)

PLAYERS = Part[Players]("PLAYERS")  # one or several
PLAYER = Part[Players]("PLAYER")  # one, who may have to be chosen
KNOWN = Part[Players]("KNOWN")  # nobody has to be chosen
WHOSE = Part[Players]("WHOSE")
WHOSE_KNOWN = Part[Players]("WHOSE_KNOWN")
OWN = Part[None]("OWN")  # "your" or "their", meaning the subject of the clause
OWN_SUBJECT = Part[None]("OWN_SUBJECT")  # "you" or "they", likewise
RECEIVER = Part[Subject]("RECEIVER")
TARGET = Part[Players]("TARGET")
GROUP = Part("GROUP", {"RIVALS": Subject.OTHERS, "EVERYONE": Subject.EVERYBODY})
CANDIDATE = Part(
    "CANDIDATE",
    {
        "(a|one|target) SOMEONE|(another|any other|one other) SOMEONE|any opponent": Subject.TARGET,
        "one of (your opponent|the other player)": Subject.TARGET,
        "any [one] player|you or (another|any other) player": Subject.ANY_TARGET,
    },
)
SIDE = Part("SIDE", {"left": Subject.LEFT, "right": Subject.RIGHT})

PLAYERS.includes("PLAYER")

WHOSE.includes("PLAYERS", "WHOSE_KNOWN")


@PLAYERS.rule("GROUP [(with|who) HOLDING]")
def _group(context: Context, group: Subject, holding: Condition | None = None) -> Players:
    return context.mention_players(Players(group, holding))


@PLAYERS.rule("(both [of] [your]|your [2]) neighbours|each (neighbour|of your neighbours)")
def _neighbours(context: Context) -> Players:
    return _group(context, Subject.OTHERS, next_to_you(context))


@TARGET.rule("(a|one|either) neighbour|(one|either) of your neighbours")
def _a_neighbour(context: Context) -> Players:
    return _target(context, Subject.TARGET, next_to_you(context))


@TARGET.rule("CANDIDATE [of your choice] [(with|who) HOLDING]")
def _target(context: Context, candidate: Subject, holding: Condition | None = None) -> Players:
    is_special = bool(holding) or candidate == Subject.ANY_TARGET
    if not context.knows(Topic.TARGET):
        context.mention(Topic.TARGET)
        context.target_is_anybody = candidate == Subject.ANY_TARGET
    elif is_special or context.has_special_target or context.says("another", "other"):
        context.fail('The effects of an ability share one target. Write "that player".')
    context.has_special_target |= bool(holding) or candidate == Subject.ANY_TARGET
    return context.mention_players(Players(candidate, holding))


@TARGET.rule("(the SOMEONE (with|who)|whoever) EXTREME")
def _leader(context: Context, extreme: Extreme) -> Players:
    among_rivals = any(word.plain == "opponent" for word in context.words[context.start :][:3])
    return _target(context, Subject.TARGET if among_rivals else Subject.ANY_TARGET, extreme)


@TARGET.rule("the (richest|poorest) SOMEONE")
def _richest(context: Context) -> Players:
    return _leader(context, Extreme(Count.ALL_TOKENS, most=context.says("richest")))


KNOWN.rule("you|yourself")(Context.you)
KNOWN.rule("they|them|(that|the same) SOMEONE")(Context.pronoun)
KNOWN.rule("[the] (restricted|attached|cursed|enchanted|affected) player")(Context.restricted)
KNOWN.rule("(the player (with|who have)|whoever have) THIS")(
    lambda context, this: context.restricted()
)
WHOSE_KNOWN.rule("your")(Context.you)
WHOSE_KNOWN.rule("their")(Context.pronoun)
WHOSE_KNOWN.includes("KNOWN")


@PLAYER.rule("(that|the same) SOMEONE")
def _that_player(context: Context) -> Players:
    if context.knows(Topic.PLAYER) or context.kind == CardKind.RESTRICTION:
        return context.pronoun()
    context.names_owner |= context.open_choice is not None
    return _target(context, Subject.TARGET)


PLAYER.includes("KNOWN", "TARGET")


@KNOWN.rule("the chosen SOMEONE")
def _chosen_player(context: Context) -> Players:
    if context.knows(Topic.TARGET) or not context.target_came_back:
        context.recall(Topic.TARGET)
    return context.mention_players(Players(Subject.TARGET))


@KNOWN.rule("(this|the) player")
def _this_player(context: Context) -> Players:
    if context.in_for_each or context.they.who == Subject.EACH:
        return context.mention_players(Players(Subject.EACH))
    return context.pronoun()


@KNOWN.rule("the SOMEONE [sitting|seated] (on|to) (your|the) SIDE", "your SIDE neighbour")
def _neighbour(context: Context, side: Subject) -> Players:
    if context.third_person or (context.in_for_each and not context.says("your")):
        context.fail("It is unclear whose neighbour this is.")
    return context.mention_players(Players(side))


@KNOWN.rule("the (turn|active|current) player", "the player whose turn it is")
def _turn_player(context: Context) -> Players:
    return context.mention_players(Players(Subject.TURN_PLAYER))


@KNOWN.rule("(its|the|that (card|hoarder)) (owner|controller)")
def _owner(context: Context) -> Players:
    if not context.knows(Topic.CARD) and context.when and context.when.moment == Moment.REMOVAL:
        if context.when.card == Which.THIS:
            context.check_owner()
        return _victim(context)
    if not context.knows(Topic.CARD) and context.when and context.when.moment == Moment.PLAY:
        return _causer(context)
    context.recall(Topic.CARD)
    return context.mention_players(Players(Subject.OWNER))


@KNOWN.rule("(the player who|whoever) (did|played|used) it", "the (thief|attacker)")
def _causer(context: Context) -> Players:
    if context.when is None:
        context.fail('It is unclear who this is. Begin with "When ...,".')
    return context.mention_players(Players(Subject.CAUSER))


@KNOWN.rule("the victim")
def _victim(context: Context) -> Players:
    if context.when is None:
        context.fail('It is unclear who this is. Begin with "When ...,".')
    return context.mention_players(Players(Subject.AFFECTED))


@KNOWN.rule("(the player who|whoever) played THIS")
def _played_by(context: Context, this: None) -> Players:
    if context.kind != CardKind.RESTRICTION:
        context.fail('Write "you".')
    return Players(Subject.PLAYED_BY)


@OWN_SUBJECT.rule("you|they")
@OWN.rule("your [own]", "their [own]")
def _own(context: Context) -> None:
    if context.says("you", "your") != ((context.subject or YOU) == context.you()):
        context.fail("It is unclear whose these are.")


@RECEIVER.rule(
    "the player [sitting|seated] (on|to) (their|the) SIDE", "their SIDE neighbour", "[the] SIDE"
)
def _givers_neighbour(context: Context, side: Subject) -> Subject:
    return side


@RECEIVER.rule("PLAYER")
def _receiver(context: Context, player: Players) -> Subject:
    if player.who in (Subject.LEFT, Subject.RIGHT) and (context.subject or YOU) != YOU:
        context.fail('What is given goes to the neighbour of its giver. Write "their".')
    is_indefinite = context.words[context.start].plain in ("a", "1", "any", "another")
    if is_indefinite and context.is_about_others and not context.says("your", "with", "who"):
        context.fail('It is unclear who chooses this player. Begin with "Choose a player".')
    return one_player(context, player)


def one_player(context: Context, players: Players) -> Subject:
    """`players` as a plain subject. A target who must meet a condition is chosen beforehand."""
    if players.who in GROUPS:
        context.fail("This must be one player.")
    if players.where and players.who in TARGETS:
        context.first.append(ChoosePlayer(players))
        return Subject.TARGET
    return players.who
