"""Single effects. Their phrases come from their declarations, or from a designer."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.games.hoarders.effects.declaring import EffectKind, Wording
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.effects.kinds.tokens import Gain
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    CardKind,
    Colours,
    Flow,
    Moment,
    Subject,
    Target,
)
from workbench.games.hoarders.script import Amount, ChooseOne, Do, Option, Players, Step
from workbench.games.hoarders.text.context import GROUPS, YOU, Context, Topic
from workbench.games.hoarders.text.parts.costs import check_discarded_kinds
from workbench.games.hoarders.text.parts.tokens import Hue, Pile, Scale, Tokens, part_of, scaled
from workbench.games.hoarders.text.patterns import Part, Production
from workbench.kit import NONE

Steps = tuple[Step, ...]

EFFECT = Part[Steps]("EFFECT")
CUSTOM = Part[Steps]("CUSTOM")  # has only the productions of `custom_production`
OPPONENT = Part[Players]("OPPONENT")
ANSWERED = Part[None]("ANSWERED")  # what a response answers: "it", "the theft", "that action"
STAYS = Part[None]("STAYS")  # the card that was about to be removed
PLAYED = Part[None]("PLAYED")  # the card that is being played
TAKER = Part[None]("TAKER")  # the player who was about to get tokens
_MOMENTS = {
    "theft|steal": (Moment.THEFT,),
    "gain": (Moment.GAIN,),
    "loss": (Moment.LOSS,),
    "removal": (Moment.REMOVAL,),
    "draw": (Moment.DRAW,),
    "win": (Moment.WIN,),
    "ability|activation": (Moment.USE,),
    "effect": (Moment.PLAY, Moment.USE),
}
MOMENT_NAME = Part[tuple[Moment, ...]]("MOMENT_NAME", _MOMENTS)
_IN_PLAY = Target.HOARDER | Target.RESTRICTION | Target.ABILITY
_CHOSEN = (Colours.ONE, Colours.OTHER, Colours.MIX, Colours.FEWEST, Colours.MOST)


@ANSWERED.rule("it|that", "(the|that|their|its) [same] (MOMENT_NAME|KINDS)")
def _answered(context: Context, moment_name: tuple[Moment, ...] = (), kinds: int = NONE) -> None:
    when = context.when
    if when is None:
        context.fail('Say first what this answers, as in "Play when an opponent plays an action".')
    if kinds != NONE:
        fits = when.moment == Moment.PLAY and not when.kinds & ~kinds
    else:
        fits = not moment_name or when.moment in moment_name
    if not fits:
        context.fail("This is not what the card answers.")


@STAYS.rule("it|that (card|hoarder)")
def _stays(context: Context) -> None:
    _answered(context, (Moment.REMOVAL,))


@PLAYED.rule("it|(the|that) card")
def _played(context: Context) -> None:
    _answered(context, (Moment.PLAY,))
    if context.knows(Topic.NUMBER):
        context.fail("It is unclear which card this means.")


@TAKER.rule("they|that player|the thief")
def _taker(context: Context) -> None:
    _answered(context, (Moment.THEFT, Moment.GAIN))
    if context.they != Players(Subject.CAUSER):
        context.fail("It is unclear which player this means.")


@OPPONENT.rule("PLAYER")
def _opponent(context: Context, player: Players) -> Players:
    if player.who in (Subject.YOU, Subject.ANY_TARGET, *GROUPS):
        context.fail("This must be one opponent.")
    return player


def doer(context: Context) -> Players:
    """The subject of the verb that opens the phrase."""
    subject = context.subject
    if subject is None and context.third_person:
        context.fail('It is unclear who does this. Begin with "they" or "you".')
    inflected = context.words[context.start].written.lower().endswith("s")
    if context.inflected is None:
        context.inflected = inflected
    elif subject not in (None, YOU) and context.inflected and not inflected:
        context.fail('It is unclear who does this. Begin with "you", or with a full stop.')
    if subject and subject.who not in GROUPS:
        context.subject = Players(_once_chosen(subject.who))
    return subject or YOU


def _effect(kind: type[EffectKind], wording: Wording, context: Context, **parts: Any) -> Steps:
    players = _players(context, wording, parts)
    effect = Do(
        kind.__name__,
        players,
        wording.amount,
        wording.colour,
        their_choice=wording.their_choice and players != YOU,
        to=parts.get("receiver", Subject.YOU),
        kinds=parts.get("kinds", ALL_KINDS),
        keep=parts.get("n3", 0),
    )
    if "n" in parts:
        effect = replace(effect, amount=replace(effect.amount, number=parts["n"]))
    if cards := parts.get("cards"):
        effect = replace(effect, amount=cards.amount, kinds=cards.kinds)
    effect = replace(effect, amount=parts.get("quantity", parts.get("share", effect.amount)))
    tokens = parts.get("tokens") or parts.get("own_tokens")
    if "hue" in parts:
        tokens = part_of(context, effect.amount, parts["hue"])
    effects = [_with_pile(context, kind, effect, p) for p in tokens.piles] if tokens else [effect]
    effects = [_with_scale(context, each, parts.get("scale", Scale())) for each in effects]
    _check(context, kind, effects[0], parts)
    _remember(context, kind, effects)
    if players.where and not (tokens and tokens.either):
        effects = _tested_once(context, effects)
    if tokens and tokens.either:
        if context.subject not in (None, YOU):
            context.fail('Say who chooses, as in "Each opponent chooses one: (...) or (...)".')
        return (ChooseOne(tuple(Option((each,)) for each in effects)),)
    return tuple(effects)


def _tested_once(context: Context, effects: list[Do]) -> list[Do]:
    """An effect may change who meets a condition, so a later one must not test it again."""
    first, *later = effects
    if first.players.who in GROUPS and (later or first.players is context.tested):
        context.fail('Write "For each player who has ..., (this player ...)".')
    context.tested = first.players
    return [first, *(replace(each, players=Players(Subject.TARGET)) for each in later)]


@EFFECT.rule("double your COLOUR [token]")
def _double(context: Context, colour: int) -> Steps:
    if doer(context) != YOU or context.third_person:
        context.fail('Write "gains 1 red for each red they have".')
    return gain(context, Tokens((Pile(Amount(per=colour), Hue(colour)),)))


def gain(context: Context, tokens: Tokens) -> Steps:
    """Gaining `tokens`, where the text has no verb."""
    return _effect(Gain, Gain.phrases[0], context, tokens=tokens)


def _players(context: Context, wording: Wording, parts: dict[str, Any]) -> Players:
    """Those on whom the effect acts."""
    if wording.subject == Subject.ANY:
        return doer(context)
    impersonal = context.subject is None and parts.keys() & {"this", "answered", "stays", "taker"}
    if not impersonal and doer(context) != YOU:
        context.fail("Only the card's own player can do this.")
    named: Players | None = parts.get("players") or parts.get("whose") or parts.get("opponent")
    if named is None and wording.subject == Subject.TARGET:
        if not context.knows(Topic.TARGET):
            context.mention(Topic.TARGET)
        context.mention_players(Players(Subject.TARGET))
    return named or Players(wording.subject)


def _with_pile(context: Context, kind: type[EffectKind], effect: Do, pile: Pile) -> Do:
    amount, hue = pile
    colour = Colours.ONE if hue.colour == Colours.MIX and amount == Amount() else hue.colour
    theirs = colour in _CHOSEN and effect.players != YOU and _is_theirs(context, kind, effect, hue)
    return replace(effect, amount=amount, colour=colour, their_choice=theirs)


def _is_theirs(context: Context, kind: type[EffectKind], effect: Do, hue: Hue) -> bool:
    """Whether the players on whom the effect acts choose its tokens."""
    if hue.chooser is not None:
        if _once_chosen(hue.chooser.who) not in (Subject.YOU, _once_chosen(effect.players.who)):
            context.fail("Tokens are chosen by you, or by the player who gains or loses them.")
        return hue.chooser != YOU
    if context.subject in (None, YOU):
        return False
    if kind.flow != Flow.LOSS or context.says("pay") or context.says("put"):
        return True
    if hue.colour == Colours.MIX and effect.players.who not in GROUPS:
        context.fail('Add "of your choice" or "of their choice".')
    return hue.colour == Colours.MIX


def _once_chosen(who: Subject) -> Subject:
    return Subject.TARGET if who == Subject.ANY_TARGET else who


def _with_scale(context: Context, effect: Do, scale: Scale) -> Do:
    amount = scaled(context, effect.amount, scale)
    if amount.of == Subject.SAME and effect.players.who not in GROUPS:
        context.fail("It is unclear whose things are counted.")
    return replace(effect, amount=amount)


def _check(context: Context, kind: type[EffectKind], effect: Do, parts: dict[str, Any]) -> None:
    """Refuse words that would promise what the effect does not do."""
    if parts.get("n2", effect.amount.number) != effect.amount.number:
        context.fail("An exchange gives and takes the same number.")
    if effect.keep >= effect.amount.number:
        context.fail("Keep fewer cards than are drawn.")
    if effect.effect == "GuessColour":
        context.recall(Topic.COLOUR)
    if effect.effect == "Discard":
        check_discarded_kinds(context, effect.kinds)
    if (
        effect.effect == "TakeFromHand"
        and context.looked_at_hand
        and not (context.says("random") or context.says("looking"))
    ):
        context.fail('Add "at random" or "of your choice".')
    if effect.players == YOU and effect.effect in ("Steal", "Exchange", "TakeOverHoarder"):
        context.fail("This needs another player.")
    several = effect.players.who in GROUPS or context.says("hoarders")
    if kind.targets & _IN_PLAY and "whose" in parts and several and not context.says("of"):
        context.fail('An effect takes one card from a player. Write "one of".')
    verb, before = (context.words[context.start + step].plain for step in (0, -1))
    unnamed = context.subject is None and not context.says("your")
    if effect.effect == "Discard" and context.looked_at_hand and before == "and" and unnamed:
        context.fail('It is unclear whose card this is. Add "from your hand".')
    if verb == "take" and kind is Gain and context.facing_player and not context.says("from"):
        context.fail('Add "from the pool" or "from that player".')
    if verb == "pay" and kind.flow == Flow.LOSS and before != "must" and not context.says("the"):
        context.fail('A cost comes first in its ability. Write "lose", or "you may pay".')
    if "this" in parts and context.kind >= CardKind.ACTION:
        context.fail("Only a Hoarder or a Restriction stays in play.")


def _remember(context: Context, kind: type[EffectKind], effects: list[Do]) -> None:
    """Note what later words may refer to."""
    effect = effects[0]
    several = len(effects) > 1 or effect.players.who in GROUPS
    context.forget(Topic.NUMBER, Topic.X)
    if kind.counts_moved and not several:
        context.mention(Topic.NUMBER, *[Topic.DISCARDS] * effect.effect.startswith("Discard"))
    if effect.colour in _CHOSEN:
        context.forget(Topic.COLOUR)
        if effect.colour != Colours.MIX and not (several and effect.their_choice):
            context.mention(Topic.COLOUR)
    if kind.targets & _IN_PLAY:
        context.mention(Topic.CARD)
    context.facing_player = effect.effect == "Give"
    context.looked_at_hand |= effect.effect in ("LookAtHand", "RevealHand")


def custom_production(phrase: str, pattern: str) -> Production[Steps]:
    """A designer's effect, whose `pattern` may have N, COLOUR, OPPONENT, ONE_COLOUR."""

    def meaning(context: Context, **parts: Any) -> Steps:
        if "scale" in parts and "n" not in parts:
            context.fail('"For each" needs a number to multiply.')
        colour = Colours.ONE if "ONE_COLOUR" in pattern else parts.get("colour", NONE)
        amount = scaled(context, Amount(parts.get("n", 1)), parts.get("scale", Scale()))
        context.subject = YOU
        context.forget(Topic.NUMBER, Topic.X)
        if colour == Colours.ONE:
            context.mention(Topic.COLOUR)
        return (Do("CustomEffect", parts.get("opponent", YOU), amount, colour, custom=phrase),)

    return Production(f"{pattern} [SCALE]", meaning)


for _kind in EFFECT_KINDS:
    for _wording in _kind.phrases:
        _scale = " [SCALE]" if _kind.countable else ""
        EFFECT.rule(f"({_wording.pattern}){_scale}")(partial(_effect, _kind, _wording))
