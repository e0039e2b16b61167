"""Paying a cost while an ability resolves (H27). The chain has checked that it can be paid."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind
from workbench.games.hoarders.effects.kinds.hands import chosen_loss_worth, discard_chosen
from workbench.games.hoarders.effects.kinds.permanents import (
    removal_worth,
    source_removal_worth,
    targeted_copy,
)
from workbench.games.hoarders.effects.worth import tokens_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Flow, Target
from workbench.games.hoarders.model.queries import holder_of
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.happenings import count_moved
from workbench.games.hoarders.ops.permanents import remove_now
from workbench.games.hoarders.ops.tokens import return_to_pool
from workbench.kit import NONE, Move


class PayTokens(EffectKind):
    phrases = ()
    targets = Target.SUBJECT
    flow = Flow.LOSS
    event = events.PAID

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        paid = min(context.amount, state.players[context.seat].tokens[context.colour])
        return_to_pool(state, context.seat, context.colour, paid, context.event)
        count_moved(state, paid)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return tokens_worth(state, context.seat, context.colour, -context.amount)


class PayCards(EffectKind):
    phrases = ()
    targets = Target.HAND_CARD
    event = events.PAID_CARD

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        discard_chosen(state, context)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return chosen_loss_worth(state, context)


class PayItself(EffectKind):
    phrases = ()
    targets = Target.SUBJECT
    needs_place = True
    event = events.PAID_ITSELF

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        holder = holder_of(state, context.source)
        if holder != NONE:
            remove_now(state, context.seat, holder, context.source, context.event, False)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return source_removal_worth(state, context)


class PayHoarder(EffectKind):
    phrases = ()
    targets = Target.HOARDER
    event = events.PAID_ITSELF

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        card = targeted_copy(state, context)
        remove_now(state, context.seat, context.seat, card, context.event, False)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return removal_worth(state, context.seat, context.face)
