"""The words for standing effects, and for when an ability is used."""

from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    ALL_KINDS,
    COLOUR_NAMES,
    Ban,
    Colours,
    Modifier,
    Moment,
    Protection,
    Subject,
    Which,
)
from workbench.games.hoarders.script import Lasting, Standing, When
from workbench.games.hoarders.text.writing.nouns import (
    possessive,
    with_article,
    write_colours,
    write_kinds,
    write_player,
)
from workbench.kit import NONE
from workbench.kit.text import plural

_MODIFIERS = {
    Modifier.HAND_LIMIT: "{whose} hand limit is {n}",
    Modifier.HAND_LIMIT_CHANGE: "{whose} hand limit is {change}",
    Modifier.COST_CHANGE: "{whose} {kinds} cost {change}",
    Modifier.GAIN_CHANGE: "{whose} gains of {tokens} are {change}",
    Modifier.GAIN_FACTOR: "{whose} gains of {tokens} are multiplied by {n}",
    Modifier.GAIN_LIMIT: "{who} cannot gain more than {n} {tokens} at a time",
    Modifier.TURN_GAIN_LIMIT: "{who} cannot gain more than {n} token{s} each turn",
    Modifier.TOKEN_LIMIT: "{who} cannot hold more than {n} {tokens}",
    Modifier.DRAW_CHANGE: "{who} {draw} {change} card{s} each turn",
    Modifier.USE_LIMIT: "{who} cannot use more than {n} hoarder{s} each turn",
    Modifier.PLAY_LIMIT: "{who} cannot play more than {n} card{s} each turn",
    Modifier.HOARDER_PLAYS_CHANGE: "{who} may play {change} hoarder{s} each turn",
}
_PROTECTIONS = {
    Protection.THEFT: "{whose} tokens cannot be stolen",
    Protection.LOSS: "{who} cannot be made to lose tokens",
    Protection.HOARDERS: "{whose} hoarders cannot be removed",
    Protection.THIS_CARD: "this card cannot be removed",
    Protection.HAND: "{whose} hand is protected",
    Protection.GOAL: "{whose} goal is protected",
    Protection.RESTRICTIONS: "{who} cannot be restricted",
}
_ACTORS = {Subject.YOU: "you", Subject.OTHERS: "an opponent", Subject.EVERYBODY: "any player"}
_VERBS = {
    Moment.GAIN: "gain {colours}",
    Moment.PLAY: "play {card}{on}",
    Moment.USE: "use a hoarder{on}",
    Moment.THEFT: "steal {colours} from {victim}",
    Moment.LOSS: "make {victim} lose {colours}",
    Moment.DRAW: "draw a card",
    Moment.DISCARD: "discard a card",
    Moment.REMOVAL: "remove {in_play}",
}


def write_standing(standing: Standing, chosen: bool = False) -> str:
    who, number = write_player(standing.who, chosen), standing.number
    if standing.modifier == Modifier.BAN:
        return f"{who} cannot {' or '.join(_bans(number, standing.who))}".removeprefix("you ")
    if standing.modifier == Modifier.PROTECTION:
        template = " and ".join(text for bit, text in _PROTECTIONS.items() if number & bit)
    else:
        template = _MODIFIERS[standing.modifier]
    tokens = {
        NONE: "tokens",
        Colours.THAT: "tokens of that colour",
        **dict(enumerate(COLOUR_NAMES)),
    }
    return template.format(
        who=who,
        whose=possessive(who),
        n=number,
        s="s" * (abs(number) != 1),
        change=f"{abs(number)} {'more' if number > 0 else 'less'}",
        kinds=write_kinds(standing.kinds, "s"),
        tokens=tokens[standing.colour],
        draw="draw" if standing.who == Subject.YOU else "draws",
    )


def _bans(bits: int, who: Subject) -> list[str]:
    bans = [f"gain {write_colours(bits & ALL_COLOURS)}"] if bits & ALL_COLOURS else []
    if bits & Ban.EXTRA_DRAWING:
        bans.append("draw cards" if bits & Ban.DRAWING else "draw extra cards")
    elif bits & Ban.DRAWING:
        bans.append(f"draw in {'your' if who == Subject.YOU else 'their'} draw phase")
    if bits & Ban.HOARDING:
        bans.append("use hoarders" if bits & Ban.ANYTIME else "hoard")
    if kinds := bits // Ban.PLAYING & ALL_KINDS:
        bans.append(f"play {write_kinds(kinds, 's')}")
    return bans


def write_lasting(lasting: Lasting, chosen: bool) -> str:
    standing, whose = write_standing(lasting.standing, chosen), lasting.whose
    if standing.startswith("cannot"):
        standing = f"you {standing}"
    if not lasting.turns and standing.startswith("you may play") and lasting.standing.number > 0:
        return standing.replace("each turn", "this turn")
    if not lasting.turns:
        return f"this turn, {standing}"
    if whose == Subject.SAME and lasting.standing.who != Subject.YOU and not lasting.until_start:
        return f"for {plural(lasting.turns, 'turn')}, {standing}"
    whose_turn = possessive(write_player(whose))
    if whose == Subject.SAME:
        whose_turn = "your" if lasting.standing.who == Subject.YOU else "their"
    if lasting.until_start:
        return f"{standing} until {whose_turn} next turn"
    turns = "turn" if lasting.turns == 1 else f"{lasting.turns} turns"
    until = f"until the end of {whose_turn} next {turns}"
    # On a Restriction, the other order would say how long the card itself lasts.
    return f"{until}, {standing}" if lasting.standing.who == Subject.YOU else f"{standing} {until}"


def write_when(when: When, opening: str) -> str:
    """`opening` is "when" or "whenever", which the start and end of a turn do without."""
    actor = _ACTORS[when.by]
    if when.moment in (Moment.TURN_START, Moment.TURN_END):
        whose = {Subject.YOU: "your", Subject.OTHERS: "each opponent's"}.get(when.by, "each")
        return f"at the {'start' if when.moment == Moment.TURN_START else 'end'} of {whose} turn"
    if when.moment == Moment.WIN:
        if when.would:
            return f"{opening} {actor} would win"
        return f"{opening} {actor} is about to win".replace("you is", "you are")
    if when.moment == Moment.ENTER:
        opening = "when" if when.card == Which.THIS else opening
        return f"{opening} {_in_play(when, when.by)} enters play"
    if when.moment == Moment.REMOVAL and when.by == Subject.EVERYBODY:
        return f"{opening} {_in_play(when, when.on)} {'would be' if when.would else 'is'} removed"
    victim = _ACTORS[when.on]
    verb, _, rest = _VERBS[when.moment].partition(" ")
    if when.moment == Moment.LOSS and when.by == Subject.EVERYBODY:
        actor, verb, rest = victim, "lose", "{colours}"
    verb = f"would {verb}" if when.would else verb if actor == "you" else f"{verb}s"
    rest = rest.format(
        colours=write_colours(when.colours),
        card=with_article(write_kinds(when.kinds)),
        victim=victim,
        on="" if when.on == Subject.EVERYBODY else f" on {victim}",
        in_play=_in_play(when, when.on),
    )
    return f"{opening} {actor} {verb} {rest}"


def _in_play(when: When, owner: Subject) -> str:
    if when.card == Which.THIS:
        return "this card"
    kinds = write_kinds(when.kinds)
    card = f"another {kinds}" if when.card == Which.ANOTHER else with_article(kinds)
    return card + {Subject.YOU: " you have", Subject.OTHERS: " an opponent has"}.get(owner, "")
