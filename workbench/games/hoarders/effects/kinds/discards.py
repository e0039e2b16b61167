"""Effects on the discard pile."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import card_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Subject, Target
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, emit, face_at, put, rule, take_at, top_face


class TakeDiscarded(EffectKind):
    phrases = (
        Wording(
            "Take a card from the discard pile",
            "(take|return) (a|1|any) card [of your choice] from the discard pile "
            "[(to|into) your hand]",
            Subject.YOU,
        ),
    )
    targets = Target.DISCARDED
    event = events.KINDS.add("took_discard", "H23", "{player} takes {card} from the discard pile.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _take_topmost(state, context, move.second)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _taking_worth(state, move, move.second)


class TakeTopDiscard(EffectKind):
    phrases = (
        Wording(
            "Take the top card of the discard pile",
            "take the top (card (of|from) the discard pile|discard)",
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
        return _taking_worth(state, move, top_face(state, state.discard))


@rule
def _take_topmost(state: State, context: Context, face: int) -> None:
    """Move the topmost copy of `face` from the discard pile to the actor's hand."""
    index = state.discard.size - 1
    while index >= 0 and face_at(state, state.discard, index) != face:
        index -= 1
    if index < 0:
        emit(state, events.FIZZLED, context.actor)
        return
    card = take_at(state, state.discard, index)
    put(state, state.players[context.actor].hand, card)
    emit(state, context.event, context.actor, card)


@rule
def _taking_worth(state: State, move: Move, face: int) -> int:
    """A copy of the card that is being played is worth nothing, so `greedy` does not loop."""
    return 0 if face == NONE or face == move.card else card_worth(state, face)
