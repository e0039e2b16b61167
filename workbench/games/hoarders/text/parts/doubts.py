"""Refusing an effect whose words promise something else, or leave its meaning open."""

from itertools import pairwise
from typing import Any

from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.effects.kinds.tokens import Gain
from workbench.games.hoarders.model.enums import (
    COLOURS,
    COUNTS_OF_TOKENS,
    KIND_NAMES,
    CardKind,
    Count,
    Flow,
    Moment,
    Subject,
    Target,
)
from workbench.games.hoarders.script import Do
from workbench.games.hoarders.text.context import GROUPS, YOU, Context
from workbench.games.hoarders.text.parts.costs import check_discarded_kinds

_ON_OTHERS = ("Steal", "Exchange", "TakeOverHoarder", "LookAtHand", "LookAtGoal")
_CARD_NOUNS = ("card", *KIND_NAMES)
_COUNTS_OF_TOKENS = COUNTS_OF_TOKENS[COLOURS:]  # those that any colour may change
CARD_IN_PLAY = Target.HOARDER | Target.RESTRICTION | Target.ABILITY
EXTRA_WORDS = ("extra", "additional", "more")


def check_effects(
    context: Context, kind: type[EffectKind], effects: list[Do], parts: dict[str, Any]
) -> None:
    """`effects` are what one phrase with these `parts` does, a colour at a time."""
    tokens = parts.get("tokens") or parts.get("own_tokens")
    _check_promise(context, kind, effects[0], parts)
    _check_reference(context, kind, effects[0], parts)
    _check_players(context, effects[0])
    _check_counts(context, effects, bool(tokens and tokens.either))


def _check_promise(
    context: Context, kind: type[EffectKind], effect: Do, parts: dict[str, Any]
) -> None:
    """Refuse words that would promise what the effect does not do."""
    if parts.get("n2", effect.amount.number) != effect.amount.number:
        context.fail("An exchange gives and takes the same number.")
    if effect.effect == "Steal" and effect.their_choice and "whose" in parts:
        context.fail('Write "An opponent gives you 2 tokens".')
    if effect.effect == "GuessColour":
        context.recall_colour()
    if effect.effect == "Collect":
        context.check_it_is_this()
    if effect.effect == "Discard":
        check_discarded_kinds(context, effect.kinds)
    if (
        effect.effect == "TakeFromHand"
        and context.seen_hand
        and not context.says("random", "looking")
    ):
        context.fail('Add "at random" or "of your choice".')
    if effect.players == YOU and effect.effect in _ON_OTHERS:
        context.fail("This needs another player.")
    if effect.effect.startswith("LookAt") and context.third_person and context.says("show"):
        context.fail("Only the card's own player can do this.")
    adds_to_a_draw = context.when and context.when.moment == Moment.DRAW
    if effect.effect == "Draw" and adds_to_a_draw and context.says(*EXTRA_WORDS):
        context.fail('Write "Draw 1 extra card each turn", or leave out "extra".')
    if effect.effect == "ReturnThis" and context.says("owner"):
        context.check_owner()
    if "this" in parts and context.kind >= CardKind.ACTION:
        context.fail("Only a Hoarder or a Restriction stays in play.")


def _check_reference(
    context: Context, kind: type[EffectKind], effect: Do, parts: dict[str, Any]
) -> None:
    """Refuse words that leave open which cards or tokens are meant."""
    if any(
        one.plain == "any" and noun.is_plural and noun.plain in _CARD_NOUNS
        for one, noun in pairwise(context.phrase)
    ):
        context.fail('It is unclear how many cards this is. Write "a", or "any number of".')
    several = effect.players.who in GROUPS or context.says("hoarders")
    if kind.targets & CARD_IN_PLAY and "whose" in parts and several and not context.says("of"):
        context.fail('An effect takes one card from a player. Write "one of".')
    verb, before = (context.words[context.start + step].plain for step in (0, -1))
    unnamed = context.subject is None and not context.says("hand")
    if effect.effect == "Discard" and context.seen_hand not in (None, YOU) and unnamed:
        context.fail('It is unclear whose card this is. Add "from your hand".')
    if (
        verb in ("take", "grab")
        and kind is Gain
        and context.facing_player
        and not context.says("from")
    ):
        context.fail('Add "from the pool" or "from that player".')
    if verb in ("take", "grab") and kind is Gain and context.says("those"):
        context.fail('Write "steal those tokens", or "gain the same tokens".')
    is_made_to = before == "must" or context.third_person or effect.players != YOU
    if verb == "pay" and kind.flow == Flow.LOSS and not (is_made_to or context.says("the")):
        context.fail('A cost comes first in its ability. Write "lose", or "you may pay".')


def _check_players(context: Context, effect: Do) -> None:
    """Refuse words that leave open who gets or loses how much."""
    if effect.players.who not in GROUPS:
        return
    is_shared = not context.says("each", "all", "everyone", "both") and effect.amount.number > 1
    if effect.effect in ("Steal", "TakeFromHand", "TakeChosen") and is_shared:
        context.fail('It is unclear whether this is from each or in all. Write "each opponent".')
    is_counted = effect.amount.per == Count.HELD or effect.amount.of == Subject.SAME
    if effect.effect == "Give" and effect.to in (Subject.LEFT, Subject.RIGHT) and is_counted:
        context.fail("Players give in turn, so each would also count what they have just got.")


def _check_counts(context: Context, effects: list[Do], either: bool) -> None:
    """Each colour is an effect of its own, so it must not count what an earlier one changes."""
    for place, effect in enumerate(effects[1:], 1):
        moved = [each.colour for each in effects[:place]]
        colours = moved if max(moved) < COLOURS else range(COLOURS)
        changed = () if either else (*_COUNTS_OF_TOKENS, *colours)
        if effect.amount.per in (Count.THAT_MANY, *changed):
            context.fail("The first of these colours would change the count for the next.")
