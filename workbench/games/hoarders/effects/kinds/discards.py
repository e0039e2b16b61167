"""Effects on the discard pile."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import benefit_worth, card_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Subject, Target
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle
from workbench.kit import NONE, Move, emit, face_at, put, rule, take_at, top_face


class TakeDiscarded(EffectKind):
    phrases = (
        Wording(
            "take a KINDS from the discard pile",
            "(take|return|put) SOME KINDS [of your choice] from DISCARDS [TO_HAND]|"
            "(search|look through) DISCARDS (for SOME KINDS TO_HAND|and take SOME KINDS [of your "
            "choice|you (like|want)] [TO_HAND])",
            Subject.YOU,
        ),
    )
    targets = Target.DISCARDED
    event = events.KINDS.add("took_discard", "H23", "{player} takes {card} from the discard pile.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _take_topmost(state, context, context.face)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _taking_worth(state, context, move, context.face)


class TakeTopDiscard(EffectKind):
    phrases = (
        Wording(
            "take the top card of the discard pile",
            "take the top (card (of|from) DISCARDS|discard) [into your hand]",
            Subject.YOU,
        ),
    )
    targets = Target.SUBJECT
    event = TakeDiscarded.event

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _take_topmost(state, context, top_face(state, state.discard))

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _taking_worth(state, context, move, top_face(state, state.discard))


@rule
def _take_topmost(state: State, context: Context, face: int) -> None:
    """Move the topmost copy of `face` from the discard pile to the subject's hand."""
    index = state.discard.size - 1
    while index >= 0 and face_at(state, state.discard, index) != face:
        index -= 1
    if index < 0:
        fizzle(state, context.actor)
        return
    card = take_at(state, state.discard, index)
    put(state, state.players[context.seat].hand, card)
    emit(state, context.event, context.seat, card)


@rule
def _taking_worth(state: State, context: Context, move: Move, face: int) -> int:
    """A copy of the card that is being played is worth nothing, so `greedy` does not loop."""
    if face == NONE or face == move.card:
        return 0
    return benefit_worth(state, context.seat, card_worth(state, face))
