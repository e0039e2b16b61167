"""The kind of effect that stands for all those that a designer writes with `@effect`."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind
from workbench.games.hoarders.model.enums import Flow, Target
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, rule
from workbench.kit.custom import Request, ask

EFFECT = "effect"  # the kind of custom rule whose `details` are a phrase


class CustomEffect(EffectKind):
    phrases = ()
    targets = Target.SUBJECT
    flow = Flow.UNKNOWN
    countable = True
    event = NONE

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _ask(state, context, Request.ACT)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        # A designer's `worth` speaks for the effect's own player.
        return _ask(state, context, Request.WORTH) if context.actor == state.to_move else 0


@rule
def _ask(state: State, context: Context, asked: int) -> int:
    target = NONE if context.seat == context.actor else context.seat
    return ask(state, context.slot, asked, context.actor, target, context.amount, context.colour)
