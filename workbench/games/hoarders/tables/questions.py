"""What an effect must ask before it can happen."""

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model.enums import (
    Colours,
    Flow,
    Subject,
    Target,
)
from workbench.games.hoarders.model.instructions import Question
from workbench.games.hoarders.tables.rows import require
from workbench.kit import NONE

TARGETS = (Subject.TARGET, Subject.ANY_TARGET)
SEVERAL = (Subject.OTHERS, Subject.EVERYBODY)
KINDS_BY_NAME = {kind.__name__: kind for kind in EFFECT_KINDS}
CHOSEN_COLOURS = (Colours.ONE, Colours.OTHER, Colours.MIX, Colours.FEWEST, Colours.MOST)
_CARD_QUESTIONS = {
    Target.HOARDER: Question.HOARDER,
    Target.RESTRICTION: Question.RESTRICTION,
    Target.DISCARDED: Question.DISCARDED,
    Target.HAND_CARD: Question.HAND_CARD,
    Target.GOAL: Question.GOAL,
    Target.ABILITY: Question.ABILITY,
}


def asked_by(step: script.Do) -> int:
    """Like `_questions`, but one colour that you choose for several players is asked once."""
    kind = KINDS_BY_NAME[step.effect]
    asks, is_yours = _questions(kind, step), not (step.their_choice or kind.subject_chooses)
    is_simple = asks == Question.TOKENS and step.colour == Colours.ONE and not step.amount.up_to
    is_shared = step.players.who in SEVERAL or kind.flow == Flow.UNKNOWN
    return Question.COLOUR if is_simple and is_yours and is_shared else asks


def goes_in_turn(step: script.Step) -> bool:
    """Whether `step` is an effect on several players, with a choice for each."""
    if not isinstance(step, script.Do) or step.players.who not in SEVERAL:
        return False
    return bool(asked_by(step) & ~Question.COLOUR or step.keep)


def _questions(kind: type[EffectKind], step: script.Do) -> int:
    """The `Question` bits of an effect on one player."""
    amount, colour = step.amount, step.colour
    has_tokens = kind.flow not in (Flow.NOTHING, Flow.UNKNOWN)
    require(colour != NONE or not has_tokens, "It is unclear which tokens are meant.")
    require(colour == NONE or kind.flow != Flow.NOTHING, "This effect takes no colour.")
    is_several = colour in (Colours.EACH, Colours.SAME)
    require(not (is_several and amount.up_to), '"Up to" needs one colour, or any mix.')
    if kind.flow in (Flow.CONVERSION, Flow.EXCHANGE):
        require(not is_several and colour != Colours.MIX, "A trade gives tokens of one colour.")
        return Question.OF_TOKENS
    if colour in CHOSEN_COLOURS or (has_tokens and amount.up_to):
        require(
            has_tokens or (colour == Colours.ONE and not amount.up_to), "This takes one colour."
        )
        return Question.TOKENS
    of_cards = sum(
        question for target, question in _CARD_QUESTIONS.items() if kind.targets & target
    )
    return of_cards or (Question.NUMBER if amount.up_to else 0)
