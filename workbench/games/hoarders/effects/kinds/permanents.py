"""Effects on Hoarders and Restrictions in play."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import (
    CARD,
    NEEDED_TOKEN,
    card_worth,
    denial_worth,
    needed_colours,
)
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import ALL_COLOURS, Mark, Subject, Target
from workbench.games.hoarders.model.queries import goal_of, mover, printed
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import bring_into_play, discard_at
from workbench.kit import NONE, Move, Pile, emit, rule, take_at, top_face

_ONE = "(a|1|another|any|target)"


class RemoveHoarder(EffectKind):
    phrases = (
        Wording(
            "Remove a hoarder",
            f"(remove|destroy) {_ONE} hoarder [card] [of your choice] [(from|in) play]",
            Subject.TARGET,
        ),
    )
    targets = Target.HOARDER
    event = events.KINDS.add(
        "removed_hoarder", "H18", "{player} removes {other}'s {card}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        hoarders = state.players[context.seat].hoarders
        card = discard_at(
            state, hoarders, _targeted_copy(state, hoarders, move.first, context.source)
        )
        emit(state, context.event, context.actor, card, context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _removal_worth(state, context.seat, move.first)


class TakeOverHoarder(EffectKind):
    phrases = (
        Wording(
            "Take over a hoarder",
            f"(take over|(take|gain) control of|steal) ({_ONE} hoarder [card]|PLAYER hoarder) "
            "[of your choice] [from PLAYER]",
            Subject.TARGET,
        ),
    )
    targets = Target.HOARDER | Target.OPPONENT
    event = events.KINDS.add(
        "took_over", "H23", "{player} takes over {other}'s {card}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        hoarders = state.players[context.seat].hoarders
        card = take_at(state, hoarders, _targeted_copy(state, hoarders, move.first, context.source))
        bring_into_play(state, context.actor, card)
        emit(state, context.event, context.actor, card, context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        face = move.first
        return card_worth(state, face) + _removal_worth(state, context.seat, face)


class RemoveRestriction(EffectKind):
    phrases = (
        Wording(
            "Remove a restriction",
            "(remove|destroy) (a|1|any|target) restriction [card] [of your choice] "
            "[(from|in) play]",
            Subject.TARGET,
        ),
    )
    targets = Target.RESTRICTION
    event = events.KINDS.add(
        "removed_restriction", "H11", "{player} removes {card} from {other}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        card = discard_at(state, state.players[context.seat].restriction, 0)
        emit(state, context.event, context.actor, card, context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        if context.seat != context.actor:
            return -CARD
        bans = printed(state, top_face(state, mover(state).restriction)).bans
        needed = needed_colours(state, goal_of(state, context.actor))
        return 9 * NEEDED_TOKEN if bans & (needed | ~ALL_COLOURS) else 0


@rule
def _targeted_copy(state: State, hoarders: Pile, face: int, source: int) -> int:
    """The index of a copy of `face` other than the card `source`, a used one if possible."""
    found = NONE
    for index in range(hoarders.size):
        card = state.cards[hoarders.cards[index]]
        if card.face == face and hoarders.cards[index] != source:
            if card.marks & Mark.SPENT:
                return index
            if found == NONE or card.marks:
                found = index
    return found


@rule
def _removal_worth(state: State, seat: int, face: int) -> int:
    """The worth of `seat`'s losing the Hoarder `face`."""
    if seat == state.to_move:
        return -2 * CARD
    return CARD // 2 + denial_worth(state, seat, printed(state, face).yields)
