"""Effects on Goals."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import (
    CARD,
    NEEDED_TOKEN,
    harm_worth,
    known_goal,
    lead_of,
)
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Count, Protection, Subject, Target
from workbench.games.hoarders.model.queries import goal_of, printed, tokens_of, top_frame
from workbench.games.hoarders.model.scope import shortfall
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle
from workbench.kit import EVERYONE, NONE, Move, card_at, emit, put, rule, show, show_to, take_at


class LookAtGoal(EffectKind):
    phrases = (
        Wording(
            "look at WHOSE goal",
            "LOOK_AT (WHOSE goal [card]|the goal [card] of PLAYERS) [KEEP_SECRET]",
            Subject.TARGET,
        ),
        Wording("", "show you OWN goal [card]|(show|reveal) OWN goal [card] to you"),
    )
    targets = Target.SUBJECT
    guard = Protection.GOAL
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
        return _learning_worth(state, context.seat) if context.actor == state.to_move else 0


class RevealGoal(EffectKind):
    phrases = (
        Wording("reveal OWN goal", "reveal OWN goal [card]|show OWN goal [card] to everyone"),
        Wording("", "reveal WHOSE goal [card]", Subject.TARGET),
    )
    targets = Target.SUBJECT
    guard = Protection.GOAL
    event = events.KINDS.add("revealed_goal", "H36", "{player} reveals their Goal, {card}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        goal = state.players[context.seat].goal
        show(state, goal, EVERYONE)
        emit(state, context.event, context.seat, card_at(goal, 0))

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        if context.seat == state.to_move:
            return harm_worth(state, context.seat, CARD)
        return _learning_worth(state, context.seat)


@rule
def _learning_worth(state: State, seat: int) -> int:
    return CARD + lead_of(state, seat) if known_goal(state, seat) == NONE else 0


_GUESSED = events.KINDS.add(
    "guessed", "H36", "{player}'s guess at {other}'s Goal is {word}.", words=("wrong", "right")
)


class GuessGoal(EffectKind):
    phrases = (
        Wording(
            "guess WHOSE goal",
            "guess [out loud] (WHOSE goal [card]|which goal PLAYERS have) [. they must answer "
            "(honestly|truthfully)]",
            Subject.TARGET,
        ),
    )
    targets = Target.GOAL
    guard = Protection.GOAL
    event = _GUESSED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        is_right = goal_of(state, context.seat) == context.face
        if is_right:
            show(state, state.players[context.seat].goal, EVERYONE)
        _judge(state, context, is_right)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        seat, face = context.seat, context.face
        if face == NONE:
            return 0
        if known_goal(state, seat) != NONE:
            return NEEDED_TOKEN if known_goal(state, seat) == face else 0
        return -shortfall(state, seat, face)


class GuessColour(EffectKind):
    """The guess is right if the Goal names the colour that the ability remembers."""

    phrases = (
        Wording(
            "guess that WHOSE goal asks for that colour",
            "guess that WHOSE goal (ask for|needs) THAT_COLOUR",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    guard = Protection.GOAL
    event = _GUESSED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        colour, needs = top_frame(state).colour, printed(state, goal_of(state, context.seat)).needs
        _judge(state, context, colour != NONE and needs[colour] > 0)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return min(tokens_of(state.players[context.seat], Count.LARGEST_PILE), CARD)


@rule
def _judge(state: State, context: Context, is_right: bool) -> None:
    top_frame(state).done = is_right
    emit(state, context.event, context.actor, other=context.seat, word=1 if is_right else 0)


class SwapGoals(EffectKind):
    phrases = (
        Wording(
            "swap goals with PLAYERS",
            "(swap|exchange|trade) [your] goal [card] with OPPONENT",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    guard = Protection.GOAL
    event = events.KINDS.add(
        "swapped_goals",
        "H17",
        "{player} gives {card} to {other}, and gets {second} in return.",
        unseen="a Goal",
        notable=True,
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        if context.seat == context.actor:
            fizzle(state, context.actor)
            return
        mine, theirs = state.players[context.actor].goal, state.players[context.seat].goal
        old, new = take_at(state, mine, 0), take_at(state, theirs, 0)
        put(state, theirs, old)
        put(state, mine, new)
        emit(state, context.event, context.actor, old, context.seat, new)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        actor, other = context.actor, context.seat
        if actor != state.to_move:
            return harm_worth(state, other, lead_of(state, other) * NEEDED_TOKEN // 2)
        mine, theirs = goal_of(state, actor), known_goal(state, other)
        if theirs == NONE:
            return (lead_of(state, other) - 2 * lead_of(state, actor)) * NEEDED_TOKEN // 4
        gained = shortfall(state, actor, mine) - shortfall(state, actor, theirs)
        setback = shortfall(state, other, mine) - shortfall(state, other, theirs)
        return gained * NEEDED_TOKEN + setback * NEEDED_TOKEN // state.seats
