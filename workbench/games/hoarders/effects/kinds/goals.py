"""Effects on Goals."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import CARD, NEEDED_TOKEN, known_goal, lead_of
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Subject, Target
from workbench.games.hoarders.model.queries import goal_of, shortfall
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, card_at, emit, put, show_to, take_at


class LookAtGoal(EffectKind):
    phrases = (
        Wording("Look at a player's goal", "look at PLAYER goal [card]", Subject.TARGET),
        Wording("Look at each other player's goal", "look at OTHERS goal [card]", Subject.OTHERS),
    )
    targets = Target.SUBJECT
    event = events.KINDS.add(
        "saw_goal", "H17", "{player} looks at {other}'s Goal, and sees {card}.", unseen="what it is"
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        goal = state.players[context.seat].goal
        show_to(state, goal, context.actor)
        emit(state, context.event, context.actor, card_at(goal, 0), context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return CARD + lead_of(state, context.seat) if known_goal(state, context.seat) == NONE else 0


class SwapGoals(EffectKind):
    phrases = (
        Wording(
            "Swap goals with a player",
            "(swap|exchange|trade) [your] goal [card] with PLAYER",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    event = events.KINDS.add(
        "swapped_goals",
        "H17",
        "{player} gives {card} to {other}, and gets {second} in return.",
        unseen="a Goal",
        notable=True,
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        mine, theirs = state.players[context.actor].goal, state.players[context.seat].goal
        old, new = take_at(state, mine, 0), take_at(state, theirs, 0)
        put(state, theirs, old)
        put(state, mine, new)
        emit(state, context.event, context.actor, old, context.seat, new)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        actor, other = context.actor, context.seat
        mine, theirs = goal_of(state, actor), known_goal(state, other)
        if theirs == NONE:
            return (lead_of(state, other) - 2 * lead_of(state, actor)) * NEEDED_TOKEN // 4
        gained = shortfall(state, actor, mine) - shortfall(state, actor, theirs)
        setback = shortfall(state, other, mine) - shortfall(state, other, theirs)
        return gained * NEEDED_TOKEN + setback * NEEDED_TOKEN // state.seats
