"""Effects that run another ability (H36). It asks for its choices as it resolves."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import CARD, NEEDED_TOKEN, benefit_worth, has_needed
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.chain import Task
from workbench.games.hoarders.model.costs import can_begin
from workbench.games.hoarders.model.enums import Count, Subject, Target
from workbench.games.hoarders.model.instructions import Among
from workbench.games.hoarders.model.queries import copy_to_use_again, printed, top_frame
from workbench.games.hoarders.model.scope import new_scope
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle, has_room, push
from workbench.games.hoarders.script import Amount
from workbench.kit import NONE, Move, card_at, emit, find, rule


class UseAbility(EffectKind):
    phrases = (
        Wording(
            "use an ability of another hoarder",
            "(use|copy) ((a|the|one) ability of (SOME|another|any other) hoarder [in play]|"
            "(SOME|another|any other) hoarder's ability) "
            "[AS_YOURS]",
            Subject.ANY_TARGET,
        ),
        Wording(
            "use an ability of WHOSE hoarder",
            "((use|copy) (a|the|one) ability of WHOSE_HOARDER|CHOOSE WHOSE_HOARDER AND_THEN "
            "((use|copy) its ability|do what it says)) [AS_YOURS]",
            Subject.TARGET,
        ),
    )
    targets = Target.ABILITY
    borrows = True
    event = events.KINDS.add(
        "borrowed", "H36", "{player} uses ability {amount} of {other}'s {card}."
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        hoarders = state.players[context.seat].hoarders
        card = card_at(hoarders, find(state, hoarders, context.face))
        emit(state, context.event, context.actor, card, context.seat, amount=context.option + 1)
        _run(state, Task.RUN, context.actor, context.source, _chosen(state, context))

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _rough_worth(state, context.actor, _chosen(state, context))


class UseAgain(EffectKind):
    phrases = (
        Wording(
            "use N of your hoarders again",
            "(use|activate) (N of your hoarder|a hoarder you HAVE) (again|a second time) [this "
            "turn]",
            Subject.YOU,
        ),
        Wording(
            "use each of your hoarders again",
            "(use|activate) (each of|all [of]) your hoarder (again|a second time) [this turn]",
            Subject.YOU,
            amount=Amount(per=Count.HELD),
        ),
    )
    targets = Target.ABILITY
    borrows = True
    among = Among.UNUSED
    countable = True
    event = events.KINDS.add("used_again", "H36", "{player} uses ability {amount} of {card} again.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        index = copy_to_use_again(state, context.seat, context.face, top_frame(state).used_again)
        card = card_at(state.players[context.seat].hoarders, index)
        top_frame(state).used_again |= 1 << index
        emit(state, context.event, context.seat, card, amount=context.option + 1)
        _run(state, Task.USE, context.seat, card, _chosen(state, context))

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return context.amount * _rough_worth(state, context.seat, _chosen(state, context))


class Copy(EffectKind):
    """The cost of an ability is paid again, and that of playing a card is not."""

    phrases = (Wording("copy it", "copy ANSWERED|use (the same|that) ability [once]", Subject.YOU),)
    targets = Target.SUBJECT
    borrows = True
    event = events.KINDS.add("copied", "H32", "{player} copies what {card} does.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        cause = top_frame(state).cause
        if cause.ability == NONE or state.tables.abilities[cause.ability].borrows:
            fizzle(state, context.actor)
            return
        emit(state, context.event, context.actor, cause.card)
        _run(state, Task.RUN, context.actor, context.source, cause.ability)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        ability = top_frame(state).cause.ability if state.chain.depth else NONE
        return 0 if ability == NONE else _rough_worth(state, context.actor, ability)


@rule
def _chosen(state: State, context: Context) -> int:
    return printed(state, context.face).first + context.option


@rule
def _run(state: State, task: int, actor: int, card: int, index: int) -> None:
    ability = state.tables.abilities[index]
    if not has_room(state):
        state.chain.overflowed = True
    elif not can_begin(state, new_scope(actor, card), ability):
        emit(state, events.UNPAID, actor, card)
    else:
        frame = push(state, task, actor, card, index)
        frame.step = ability.costs if ability.is_play else 0


@rule
def _rough_worth(state: State, seat: int, index: int) -> int:
    """An effect's worth cannot ask for that of others, so this goes by the colours they bring."""
    is_needed = has_needed(state, state.tables.abilities[index].yields)
    return benefit_worth(state, seat, 2 * NEEDED_TOKEN if is_needed else CARD)
