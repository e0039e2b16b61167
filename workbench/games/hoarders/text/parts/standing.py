"""Standing effects, and how long they last: "cannot gain red", "until your next turn"."""

from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple

from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    ALL_KINDS,
    Ban,
    CardKind,
    Colours,
    Modifier,
    Protection,
    Subject,
)
from workbench.games.hoarders.script import Lasting, Players, Standing
from workbench.games.hoarders.text.context import GROUPS, TARGETS, YOU, Context
from workbench.games.hoarders.text.limits import MAX_GOAL
from workbench.games.hoarders.text.parts.effects import Steps, doer
from workbench.games.hoarders.text.parts.players import one_player
from workbench.games.hoarders.text.patterns import Part, shorthands
from workbench.kit import NONE

shorthands(
    CANNOT="(cannot|can not|may not|must not|can no longer|(is not|isn't) allowed to)",
    NO_PLAYER="(nobody|no one|no-one|no player)",
    NO_RIVAL="(no RIVAL|NO_PLAYER else)",
    ALLOWED="(may|can|is allowed to)",
    NOBODY="((NO_PLAYER|NO_RIVAL) ALLOWED|(opponents|other players) CANNOT)",
    GAIN="(gain|receive|collect|get)",
    A_TURN="((each|per|a|in a|in one|in each) turn)",
    EXTRA="(extra|additional|more)",
    HAND_LIMIT="((maximum|max) hand size|hand limit|hand size [limit])",
)

Standings = tuple[Standing, ...]

_OWN_TURN_BANS = Ban.HOARDING | Ban.ANYTIME | Ban.PLAYING * (ALL_KINDS & ~(1 << CardKind.REACTION))
_NUMBER_PARTS = ("number", "n", "change", "cost_change", "times")


class Duration(NamedTuple):
    """How long something lasts. All but `only_then` are fields of `Lasting`."""

    turns: int = 0
    whose: Subject = Subject.YOU
    until_start: bool = False
    only_then: bool = False  # the text names the last turn alone, and not the time before it


STANDINGS = Part[Standings]("STANDINGS")
STANDING = Part[Standings]("STANDING")
LASTING = Part[Steps]("LASTING")
DURATION = Part(
    "DURATION", {"[for the rest of] this turn|until [the] end of [the|this] turn": Duration()}
)
COLOURS = Part[int]("COLOURS", {"token": ALL_COLOURS})  # a bit for each `Colour`
_NAMED_COLOURS = Part[int]("NAMED_COLOURS")
_ONE_OR_ALL = Part[int]("ONE_OR_ALL", {"[a] token": NONE})
_BEARER = Part[Subject]("BEARER")
_BEARERS = Part[Subject]("BEARERS")  # the same, as a possessive
_BARS = Part[Standings]("BARS")
_BAR = Part[Standing]("BAR")  # what follows "cannot"
_CHANGE = Part[int]("CHANGE")

COLOURS.includes("NAMED_COLOURS")
_ONE_OR_ALL.includes("[a] COLOUR [token]")
_BEARER.rule("PLAYERS")(lambda context, players: _bearer(context, players))
_BEARERS.rule("WHOSE")(lambda context, whose: _bearer(context, whose))
_CHANGE.rule("N EXTRA", "+ N", "increased by N")(lambda context, n: n)
_CHANGE.rule("N (less|fewer)", "- N", "(reduced|decreased) by N")(lambda context, n: -n)


def _bearer(context: Context, players: Players) -> Subject:
    if players.who not in GROUPS:
        return one_player(context, players)
    if players.where:
        context.fail('Write "For each player who has ..., this player ...".')
    return players.who


@_NAMED_COLOURS.rule("COLOUR [token] [[,] [or|and|nor] NAMED_COLOURS]")
def _named_colours(context: Context, colour: int, named_colours: int = 0) -> int:
    return 1 << colour | named_colours


@_ONE_OR_ALL.rule("[token of] THAT_COLOUR")
def _that_colour(context: Context) -> int:
    context.recall_colour()
    return Colours.THAT


def _ban(bits: int) -> Standing:
    return Standing(Modifier.BAN, bits)


def _protection(bits: int) -> Standing:
    return Standing(Modifier.PROTECTION, bits)


_BAR.rule("(GAIN|take) [any] [more] COLOURS")(lambda context, colours: _ban(colours))
_BAR.rule("play [any|a] [new|more] KINDS")(lambda context, kinds: _ban(Ban.PLAYING * kinds))
_BAR.means("draw [any] [card]", _ban(Ban.DRAWING | Ban.EXTRA_DRAWING))
_BAR.means("draw [any] (extra|additional) card", _ban(Ban.EXTRA_DRAWING))
_BAR.means("draw in (your|their) draw phase", _ban(Ban.DRAWING))
_BAR.means("hoard", _ban(Ban.HOARDING))
_BAR.means("(use|activate) [any|your|their] hoarder", _ban(Ban.HOARDING | Ban.ANYTIME))
_BAR.means("be (robbed|stolen from)", _protection(Protection.THEFT))
_BAR.means("[be made to] lose token", _protection(Protection.LOSS))
_BAR.means(
    "be (restricted|(targeted by|the target of) [a] restriction [card])",
    _protection(Protection.RESTRICTIONS),
)


def _modifier(modifier: Modifier, context: Context, **parts: Any) -> Standing:
    (number,) = (parts[name] for name in _NUMBER_PARTS if name in parts)
    colour, kinds = parts.get("one_or_all", NONE), parts.get("kinds", ALL_KINDS)
    return Standing(modifier, number, colour=colour, kinds=kinds)


for _pattern, _limit in {
    "(use|activate) more than N hoarder [A_TURN]": Modifier.USE_LIMIT,
    "play more than N card [A_TURN]": Modifier.PLAY_LIMIT,
    "GAIN more than N token A_TURN": Modifier.TURN_GAIN_LIMIT,
    "GAIN more than N ONE_OR_ALL at (a time|once)": Modifier.GAIN_LIMIT,
    "(have|hold) more than NUMBER ONE_OR_ALL": Modifier.TOKEN_LIMIT,
    "(have|hold|keep) more than NUMBER card [in [your|their] hand]": Modifier.HAND_LIMIT,
}.items():
    _BAR.rule(_pattern)(partial(_modifier, _limit))
    _only = _pattern.replace("more than", "(only|at most|no more than)")
    STANDING.rule(
        f"[BEARER] (may|can) {_only}",
        f"[BEARER] (may|can) only {_pattern.replace(' more than', '')}",
    )(lambda context, limit=_limit, **parts: _changed(limit, context, **parts))


@_BARS.rule("BAR [(,|[,] (or|nor|and)) [CANNOT] BARS]")
def _bars(context: Context, bar: Standing, bars: Standings = ()) -> Standings:
    return bar, *bars


def _borne_by(context: Context, bearer: Subject | None) -> Subject:
    """The subject of a standing effect, which it shares with the clauses around it."""
    if bearer is None:
        if context.subject is None and context.facing_player:
            context.fail('It is unclear who this is about. Begin with "they" or "you".')
        is_verb = context.words[context.start].plain in ("draw", "pay", "skip")
        subject = doer(context) if is_verb and context.is_about_others else context.subject
        return _bearer(context, subject or YOU)
    if bearer != Subject.YOU or context.subject:
        chosen = Subject.TARGET if bearer in TARGETS else bearer
        # "Cannot" does not show whether a later verb without an "s" is theirs, or a command.
        context.subject, context.inflected = Players(chosen), True
    return bearer


@STANDING.rule("[BEARER] CANNOT BARS")
def _cannot(context: Context, bars: Standings, bearer: Subject | None = None) -> Standings:
    who = _borne_by(context, bearer)
    return tuple(replace(bar, who=who) for bar in bars)


@STANDING.rule("[BEARER] skip (your|their) (draw|hoard|hoarding) (phase|phases|step)")
def _skips(context: Context, bearer: Subject | None = None) -> Standings:
    bearer = _borne_by(context, bearer)
    if bearer == Subject.YOU and context.kind != CardKind.RESTRICTION:
        context.fail('Write "Skip your next ..." or "You cannot ...".')
    return _cannot(context, (_ban(Ban.DRAWING if context.says("draw") else Ban.HOARDING),), bearer)


@STANDING.rule("[BEARER] have no HAND_LIMIT")
def _no_hand_limit(context: Context, bearer: Subject | None = None) -> Standings:
    return (Standing(Modifier.HAND_LIMIT, MAX_GOAL, _borne_by(context, bearer)),)


def _changed(modifier: Modifier, context: Context, **parts: Any) -> Standings:
    who = parts["bearers"] if "bearers" in parts else _borne_by(context, parts.get("bearer"))
    return (replace(_modifier(modifier, context, **parts), who=who),)


for _pattern, _change in {
    "[BEARERS] HAND_LIMIT (is|become|becomes) [reduced to] NUMBER": Modifier.HAND_LIMIT,
    "[BEARER] (may|can) (have|hold|keep) up to NUMBER card [in [your|their] hand]": (
        Modifier.HAND_LIMIT
    ),
    "[BEARERS] HAND_LIMIT [is] CHANGE": Modifier.HAND_LIMIT_CHANGE,
    "[BEARER have] CHANGE HAND_LIMIT": Modifier.HAND_LIMIT_CHANGE,
    "BEARERS KINDS cost COST_CHANGE [to play] [{ (minimum|min) [of] 0 }]": Modifier.COST_CHANGE,
    "KINDS (BEARER play cost|cost BEARER) COST_CHANGE [to play]": Modifier.COST_CHANGE,
    "[BEARER [must]] pay COST_CHANGE (to play|for) [a|any|each] KINDS": Modifier.COST_CHANGE,
    "BEARER must pay N token (to play|for playing) (a|any|each) KINDS": Modifier.COST_CHANGE,
    "BEARERS gain of ONE_OR_ALL is CHANGE": Modifier.GAIN_CHANGE,
    "BEARERS gain of ONE_OR_ALL is multiplied by N": Modifier.GAIN_FACTOR,
    "[BEARER] draw CHANGE card (A_TURN|(in|during) (your|their) draw phase)": Modifier.DRAW_CHANGE,
    "[BEARER] (may|can) play CHANGE hoarder A_TURN": Modifier.HOARDER_PLAYS_CHANGE,
}.items():
    STANDING.rule(_pattern)(partial(_changed, _change))

_COST_CHANGE = Part[int]("COST_CHANGE")
_COST_CHANGE.includes("CHANGE [token]")
_COST_CHANGE.rule("N (token|any) (more|less|fewer)")(
    lambda context, n: n if context.says("more") else -n
)


@STANDING.rule(
    "(when|whenever|each time) BEARER (GAIN|take) ONE_OR_ALL FROM_POOL , [KNOWN] (GAIN|take) "
    "(CHANGE [ONE_OR_ALL2]|TIMES (as|that) many [instead])",
    "[KNOWN] (GAIN|take) CHANGE [ONE_OR_ALL2] (when|whenever|each time) BEARER (GAIN|take) "
    "ONE_OR_ALL",
)
def _changed_gains(context: Context, known: Players = YOU, **parts: Any) -> Standings:
    colour = parts["one_or_all"]
    if known.who != parts["bearer"] or parts.get("one_or_all2", NONE) not in (NONE, colour):
        context.fail('Leave out "extra" where the player or the colour differs.')
    modifier = Modifier.GAIN_FACTOR if "times" in parts else Modifier.GAIN_CHANGE
    return _changed(modifier, context, **parts)


def _protected(bits: int, context: Context, **parts: Any) -> Standings:
    return (replace(_protection(bits), who=parts.get("bearer", parts.get("bearers", Subject.YOU))),)


for _pattern, _bits in {
    "BEARERS token CANNOT be (stolen|taken)": Protection.THEFT,
    "NOBODY (steal|take) ([token] from BEARER|BEARERS token)": Protection.THEFT,
    "BEARERS hoarder CANNOT be DESTROYED FROM_PLAY": Protection.HOARDERS,
    "hoarder BEARER HAVE CANNOT be DESTROYED FROM_PLAY": Protection.HOARDERS,
    "NOBODY DESTROY BEARERS hoarder": Protection.HOARDERS,
    "THIS CANNOT be DESTROYED FROM_PLAY [or stolen]": Protection.THIS_CARD,
    "BEARERS hand is protected": Protection.HAND,
    "BEARERS goal [card] (is protected|CANNOT be looked at)": Protection.GOAL,
    "NOBODY look at BEARERS goal [card]": Protection.GOAL,
    "NOBODY (restrict BEARER|play [a] restriction on BEARER)": Protection.RESTRICTIONS,
    "restriction CANNOT be played on BEARER": Protection.RESTRICTIONS,
}.items():
    STANDING.rule(_pattern)(partial(_protected, _bits))


@STANDING.rule("BEARER is immune to restriction [card]")
def _immune(context: Context, bearer: Subject) -> Standings:
    return _cannot(context, (_protection(Protection.RESTRICTIONS),), bearer)


STANDING.rule("NO_PLAYER ALLOWED BARS")(partial(_cannot, bearer=Subject.EVERYBODY))
STANDING.rule("NO_RIVAL ALLOWED BARS")(partial(_cannot, bearer=Subject.OTHERS))


@STANDINGS.rule("STANDING [(,|[,] (and|or|nor)) STANDINGS]")
def _standings(context: Context, standing: Standings, standings: Standings = ()) -> Standings:
    return standing + standings


@DURATION.rule(
    "until the end of WHOSE_KNOWN next [N] turn",
    "for WHOSE_KNOWN next [N] turn",
    "until [the (start|beginning) of] WHOSE_KNOWN next turn",
    "(on|during|in) WHOSE_KNOWN next turn",
)
def _until(context: Context, whose_known: Players, n: int = 1) -> Duration:
    whose = Subject.SAME if whose_known.who in GROUPS else whose_known.who
    until_start = context.says("until") and not context.says("end")
    only_then = context.words[context.start].plain in ("on", "during", "in")
    return Duration(n, whose, until_start, only_then)


def check_duration(context: Context, standings: Standings, duration: Duration) -> None:
    """Standing effects begin at once, so "on their next turn" must bar nothing before then."""
    for each in standings if duration.only_then else ():
        waits = each.modifier == Modifier.BAN and not each.number & ~_OWN_TURN_BANS
        is_theirs = duration.whose in (each.who, Subject.SAME) and each.who != Subject.EVERYBODY
        acting = each.who in (Subject.YOU, Subject.TURN_PLAYER, Subject.CAUSER, Subject.ANY_TARGET)
        is_placed = context.kind == CardKind.RESTRICTION and each.who == Subject.YOU
        if not (waits and is_theirs) or (acting and not is_placed):
            context.fail('This would hold from now on. Write "until the end of their next turn".')


DURATION.rule("for [the next] N turn")(lambda context, n: Duration(n, Subject.SAME))


@LASTING.rule("DURATION [,] STANDINGS", "STANDINGS [,] DURATION")
def _lasting(context: Context, duration: Duration, standings: Standings) -> Steps:
    def lasting(standing: Standing) -> Lasting:
        # Their own turns, whichever way the text names them.
        own = duration.turns and duration.whose == standing.who
        whose = Subject.SAME if own else duration.whose
        return Lasting(standing, duration.turns, whose, duration.until_start)

    check_duration(context, standings, duration)
    return tuple(lasting(standing) for standing in _chosen_first(merged(standings)))


def _chosen_first(standings: Standings) -> Standings:
    """A target who may be you is chosen by the first effect on them, and known to the others."""
    if all(each.who != Subject.ANY_TARGET for each in standings):
        return standings
    targets = chain([Subject.ANY_TARGET], repeat(Subject.TARGET))
    return tuple(replace(s, who=next(targets)) if s.who in TARGETS else s for s in standings)


@LASTING.rule("[[you] (may|can)] play (N EXTRA|another|a second) hoarder this turn")
def _extra_plays(context: Context, n: int = 1) -> Steps:
    if context.is_about_others and not context.says("you"):
        context.fail("Only the card's own player can do this.")
    return (Lasting(Standing(Modifier.HOARDER_PLAYS_CHANGE, n)),)


def merged(standings: Standings) -> Standings:
    """`standings`, with each player's bans as one."""
    bans: dict[Subject, int] = {}
    for each in standings:
        if each.modifier == Modifier.BAN:
            bans[each.who] = bans.get(each.who, 0) | each.number
    others = (each for each in standings if each.modifier != Modifier.BAN)
    return *(Standing(Modifier.BAN, bits, who) for who, bits in bans.items()), *others
