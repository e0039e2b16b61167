"""Single effects. Their phrases come from their declarations, or from a designer."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.games.hoarders.effects.declaring import EffectKind, Wording
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.effects.kinds.permanents import RemoveHoarder
from workbench.games.hoarders.effects.kinds.tokens import Gain, Steal
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    COLOURS,
    Colours,
    Count,
    Flow,
    Moment,
    Subject,
)
from workbench.games.hoarders.script import Amount, ChooseOne, Do, Option, Players, Step
from workbench.games.hoarders.text.context import GROUPS, YOU, Context, Topic
from workbench.games.hoarders.text.parts.doubts import CARD_IN_PLAY, EXTRA_WORDS, check_effects
from workbench.games.hoarders.text.parts.tokens import Hue, Pile, Scale, Tokens, part_of, scaled
from workbench.games.hoarders.text.patterns import Part, Production
from workbench.kit import NONE

Steps = tuple[Step, ...]

EFFECT = Part[Steps]("EFFECT")
CUSTOM = Part[Steps]("CUSTOM")  # has only the productions of `custom_production`
OPPONENT = Part[Players]("OPPONENT")
SEEN_HAND = Part[Players]("SEEN_HAND")  # no words: whose hand has just been looked at
_NOT_SUBJECTS = {"this", "answered", "stays", "played", "spared", "taker"}
_SACRIFICES = ("Lose", "Give", "Discard", "DiscardAtRandom", "GiveCard", "StoreOwn", "RemoveThis")
_CHOSEN = (Colours.ONE, Colours.OTHER, Colours.MIX, Colours.FEWEST, Colours.MOST)


@SEEN_HAND.rule("")
def _seen_hand(context: Context) -> Players:
    seen = context.seen_hand
    if seen is None or seen.who in (Subject.YOU, *GROUPS):
        context.fail('Say whose hand this is, as in "from an opponent\'s hand".')
    return Players(_once_chosen(seen.who))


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
    verb = context.words[context.start]
    if subject is None and context.has_other_subject and verb.is_inflected:
        context.fail('It is unclear who does this. Begin with "they" or "you".')
    inflected = verb.written.lower().endswith("s")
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
        keep=_kept(context, parts),
    )
    if "n" in parts:
        effect = replace(effect, amount=replace(effect.amount, number=parts["n"]))
    if "number" in parts:  # the size at which a hand ends up; the wording gives it a sign
        plus = wording.amount.plus * parts["number"]
        effect = replace(effect, amount=replace(effect.amount, plus=plus))
    if cards := parts.get("cards"):
        effect = replace(effect, amount=cards.amount, kinds=cards.kinds)
    effect = replace(effect, amount=parts.get("quantity", parts.get("share", effect.amount)))
    tokens = parts.get("tokens") or parts.get("own_tokens")
    if "hue" in parts:
        tokens = part_of(context, effect.amount, parts["hue"])
    effects = [_with_pile(context, kind, effect, p) for p in tokens.piles] if tokens else [effect]
    scale = parts.get("scale", Scale())
    effects = [
        _with_say(context, kind, _single_token(_with_scale(context, e, scale))) for e in effects
    ]
    check_effects(context, kind, effects, parts)
    _remember(context, kind, effects)
    if kind.targets & CARD_IN_PLAY and players == Players(Subject.ANY_TARGET):
        _note_open_choice(context, is_named=bool(parts.keys() & {"players", "whose"}))
    if kind is Gain and tokens and len(tokens.piles) == 1:
        context.gained_hue = tokens.piles[0].hue.colour
    if players.where and not (tokens and tokens.either):
        effects = _tested_once(context, effects)
    if tokens and tokens.either:
        if context.subject not in (None, YOU):
            context.fail('Say who chooses, as in "Each opponent chooses one: (...) or (...)".')
        return (ChooseOne(tuple(Option((each,)) for each in effects)),)
    if context.subject is None and wording.subject == Subject.ANY:
        context.commands += effects
    return tuple(effects)


def _note_open_choice(context: Context, is_named: bool) -> None:
    """The card may be your own, so its owner is not the same as "an opponent"."""
    if (context.text, context.start) in context.owned:
        context.mention_players(Players(Subject.OWNER))
    elif is_named or not context.knows(Topic.TARGET):
        context.open_choice = context.text, context.start
        context.names_owner |= is_named


def _kept(context: Context, parts: dict[str, Any]) -> int:
    """Of N cards that are drawn, N3 are kept and N4 are discarded."""
    if not parts.keys() & {"n3", "n4"}:
        return 0
    kept: int = parts["n3"] if "n3" in parts else parts["n"] - parts["n4"]
    if not 0 < kept < parts["n"] or kept + parts.get("n4", parts["n"] - kept) != parts["n"]:
        context.fail("Some of the cards that are drawn must be kept, and the rest discarded.")
    return kept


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


@EFFECT.rule("(GAIN|take) N EXTRA [HUE] FROM_POOL", "(GAIN|take) N")
def _gain_again(context: Context, n: int, hue: Hue | None = None) -> Steps:
    """A gain that leans on the last one, as in "take 2 more" and "take 3 instead"."""
    last, is_more = context.gained_hue, context.says(*EXTRA_WORDS)
    if last is None or not (is_more or context.words[context.end].plain == "instead"):
        context.fail('Say which tokens these are, as in "Gain 2 red".')
    if hue in (None, Hue(Colours.MIX)) and is_more and last not in (*range(COLOURS), Colours.MIX):
        context.fail('Say which tokens these are, as in "of that colour" or "of any colour".')
    if hue == Hue(Colours.MIX) and last != Colours.MIX:
        context.fail('Name the colour, or write "of any colours".')
    return gain(context, Tokens((Pile(Amount(n), hue or Hue(last)),)))


@EFFECT.rule("(GAIN|take) N of WHOSE_KNOWN choice FROM_POOL")
def _gain_any(context: Context, n: int, whose_known: Players) -> Steps:
    if context.has_effect:  # which may have turned up cards to choose from
        context.fail('Say what these are, as in "2 tokens of your choice".')
    return gain(context, Tokens((Pile(Amount(n), Hue(Colours.MIX, whose_known)),)))


@EFFECT.rule("(steal|take) N of (them|those [token])")
def _steal_of_gain(context: Context, n: int) -> Steps:
    when = context.when
    if not when or (when.moment, when.by, when.would) != (Moment.GAIN, Subject.OTHERS, False):
        context.fail("It is unclear which tokens this means.")
    if not context.knows(Topic.COLOUR) or context.has_effect or doer(context) != YOU:
        context.fail("It is unclear which tokens this means.")
    steal = Do("Steal", Players(Subject.CAUSER), Amount(n), Colours.THAT)
    _remember(context, Steal, [steal])
    return (steal,)


@EFFECT.rule(
    "(remove|destroy) SOME (hoarder or [SOME] restriction|restriction or [SOME] hoarder) [card] "
    "[of your choice] FROM_PLAY"
)
def _remove_either(context: Context) -> Steps:
    if doer(context) != YOU or context.knows(Topic.TARGET):
        context.fail('Write "Choose one: (remove a hoarder) or (remove a restriction)".')
    context.forget(Topic.NUMBER, Topic.X, Topic.CARD)
    removals = (
        Do(name, Players(Subject.ANY_TARGET)) for name in ("RemoveHoarder", "RemoveRestriction")
    )
    return (ChooseOne(tuple(Option((each,)) for each in removals)),)


@EFFECT.rule("DESTROY one of their hoarder FROM_PLAY")
def _remove_one_of_theirs(context: Context) -> Steps:
    """Players who do this give up one of their own. As a command, it takes another's."""
    sacrifice, _, removal = RemoveHoarder.phrases
    if (context.subject or YOU) != context.you():
        return _effect(RemoveHoarder, sacrifice, context)
    return _effect(RemoveHoarder, removal, context, whose=context.pronoun())


def gain(context: Context, tokens: Tokens) -> Steps:
    """Gaining `tokens`, where the text has no verb."""
    return _effect(Gain, Gain.phrases[0], context, tokens=tokens)


def traded(steps: Steps) -> Steps:
    """`steps`, as what a player gets in a trade with the pool."""

    def marked(step: Step) -> Step:
        match step:
            case Do("Gain"):
                return replace(step, traded=True)
            case ChooseOne(options):
                return replace(step, options=tuple(Option(traded(o.steps)) for o in options))
        return step

    return tuple(map(marked, steps))


@EFFECT.rule("gain TOKENS [SCALE] in exchange")
def _gain_in_exchange(context: Context, **parts: Any) -> Steps:
    follows_gift = context.last_effect and context.last_effect.effect == "Give"
    if follows_gift or not (context.knows(Topic.TOKENS) or context.has_effect):
        context.fail('Say what is paid for these, as in "Trade 2 red for 3 blue".')
    return traded(_effect(Gain, Gain.phrases[0], context, **parts))


def is_sacrifice(step: Step) -> bool:
    """Whether its players give up something of their own, as they would for a cost."""
    return isinstance(step, Do) and (
        step.effect in _SACRIFICES or (step.effect, step.players) == ("RemoveHoarder", YOU)
    )


def _players(context: Context, wording: Wording, parts: dict[str, Any]) -> Players:
    """Those on whom the effect acts."""
    if wording.subject == Subject.ANY:
        return doer(context)
    impersonal = context.subject is None and parts.keys() & _NOT_SUBJECTS
    if not impersonal and doer(context) != YOU:
        context.fail("Only the card's own player can do this.")
    names = ("players", "whose", "opponent", "seen_hand")
    named: Players | None = next((parts[name] for name in names if name in parts), None)
    if named is None and wording.subject == Subject.TARGET:
        if context.in_for_each:
            context.fail('It is unclear whom this is aimed at. Add "from this player".')
        if not context.knows(Topic.TARGET):
            context.mention(Topic.TARGET)
        elif context.target_is_anybody and context.has_effect:
            context.fail(
                "The effects of an ability share one target, who may be you. "
                'Add "from that player", or choose "an opponent".'
            )
        context.mention_players(Players(Subject.TARGET))
    return named or Players(wording.subject)


def _with_pile(context: Context, kind: type[EffectKind], effect: Do, pile: Pile) -> Do:
    amount, hue = pile
    theirs = hue.colour in _CHOSEN and _is_theirs(context, kind, effect, hue)
    return replace(effect, amount=amount, colour=hue.colour, their_choice=theirs)


def _with_say(context: Context, kind: type[EffectKind], effect: Do) -> Do:
    """Players who gain, draw, give or pay "up to" a number say how many."""
    is_open = effect.amount.up_to and effect.colour not in _CHOSEN and effect.players != YOU
    verb = context.words[context.start].plain
    pays = kind.flow == Flow.LOSS and context.is_about_others and verb != "lose"
    has_say = pays or kind.__name__ in ("Gain", "Draw", "Give")
    return replace(effect, their_choice=True) if is_open and has_say else effect


def _single_token(effect: Do) -> Do:
    """One token is of one colour, though you need not choose the same one for each player."""
    one_choice = effect.their_choice or effect.players.who not in GROUPS
    is_single = effect.colour == Colours.MIX and effect.amount == Amount() and one_choice
    return replace(effect, colour=Colours.ONE) if is_single else effect


def _is_theirs(context: Context, kind: type[EffectKind], effect: Do, hue: Hue) -> bool:
    """Whether the players on whom the effect acts choose its tokens."""
    if hue.chooser is not None:
        if _once_chosen(hue.chooser.who) not in (Subject.YOU, _once_chosen(effect.players.who)):
            others = "" if context.third_person else " by you, or"
            context.fail(f"Tokens are chosen{others} by the player who gains or loses them.")
        return hue.chooser != YOU
    if context.subject in (None, YOU) or effect.players == YOU:
        return False
    if kind.flow != Flow.LOSS or context.words[context.start].plain != "lose":
        return True
    if hue.colour == Colours.MIX and effect.players.who not in GROUPS:
        context.fail('Add "of your choice" or "of their choice".')
    return hue.colour == Colours.MIX


def _once_chosen(who: Subject) -> Subject:
    return Subject.TARGET if who == Subject.ANY_TARGET else who


def _with_scale(context: Context, effect: Do, scale: Scale) -> Do:
    if effect.amount.number < 0:
        if scale != Scale():
            context.fail("It is unclear what this changes in a hand that is filled up.")
        return effect
    amount = scaled(context, effect.amount, scale)
    if amount.of == Subject.SAME and effect.players.who not in GROUPS:
        context.fail("It is unclear whose things are counted.")
    return replace(effect, amount=amount)


def _rival_number(context: Context, effect: Do) -> int:
    """The `Count` that a reader may still take "that many" for, after a gain or a draw."""
    amount, last = effect.amount, context.last_effect
    is_plain = last is not None and last.amount == Amount(last.amount.number)
    is_fixed = is_plain or context.fixed_number is not None
    if effect.effect not in ("Gain", "Draw") or amount.up_to or not context.knows(Topic.NUMBER):
        return NONE
    if is_fixed and context.rival_number == NONE:
        return NONE
    is_roll = context.came_together(Topic.ROLL, Topic.NUMBER)
    if amount.per == Count.ROLLED or (amount.per == Count.THAT_MANY and is_roll):
        return Count.ROLLED
    if effect.effect == "Draw" and amount == Amount(per=Count.THAT_MANY):
        return NONE  # unlike the pool, the draw pile hardly runs out, so both are the same
    return Count.THAT_MANY if amount.per in (NONE, Count.THAT_MANY) else NONE


def _remember(context: Context, kind: type[EffectKind], effects: list[Do]) -> None:
    """Note what later words may refer to."""
    effect = effects[0]
    if effect.effect == "Cancel":  # "that many" is still what would have happened
        context.has_effect = True
        return
    several = len(effects) > 1 or effect.players.who in GROUPS
    rival = _rival_number(context, effect)
    context.forget(Topic.NUMBER, Topic.X)
    if kind.counts_moved and not several:
        context.mention(Topic.NUMBER, *[Topic.DISCARDS] * effect.effect.startswith("Discard"))
        context.last_effect, context.rival_number = effect, rival
    if effect.colour in _CHOSEN:
        context.forget(Topic.COLOUR)
        if effect.colour != Colours.MIX and not (several and effect.their_choice):
            context.mention(Topic.COLOUR)
    if kind.targets & CARD_IN_PLAY:
        context.mention(Topic.CARD)
    takes_from_player = kind is Steal and not context.says("steal")
    context.facing_player = effect.effect == "Give" or takes_from_player
    context.names_itself |= kind.needs_place
    context.may_have_left |= effect.effect in ("RemoveThis", "ReturnThis", "PassThis")
    context.has_effect, context.gained_hue = True, None
    if effect.effect in ("LookAtHand", "RevealHand"):
        context.seen_hand = effect.players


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
