"""Effects on Hoarders and Restrictions in play."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import (
    CARD,
    NEEDED_TOKEN,
    benefit_worth,
    card_worth,
    denial_worth,
    needed_colours,
)
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.chain import Task
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    CardKind,
    Mark,
    Moment,
    Protection,
    Subject,
    Target,
)
from workbench.games.hoarders.model.memos import note_heard
from workbench.games.hoarders.model.queries import (
    goal_of,
    holder_of,
    index_in,
    kind_of,
    printed,
    top_frame,
)
from workbench.games.hoarders.model.standing import can_restrict, protects_itself
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle
from workbench.games.hoarders.ops.permanents import put_in_front, remove, take_from_front
from workbench.kit import NONE, Move, card_at, emit, face_of, put, rule, take_at, top_face


class RemoveHoarder(EffectKind):
    phrases = (
        Wording(
            "sacrifice a hoarder",
            "sacrifice (a|one) hoarder|DESTROY one of OWN hoarder FROM_PLAY",
            their_choice=True,
        ),
        Wording(
            "remove a hoarder",
            "DESTROY (SOME|another|any other) hoarder [card] [of your choice] FROM_PLAY|"
            "CHOOSE (SOME|another|any other) hoarder [card] (ON_TABLE AND_THEN DESTROY_IT|"
            "AND_THEN (destroy it|DESTROY it ON_TABLE))",
            Subject.ANY_TARGET,
        ),
        Wording(
            "remove a hoarder from PLAYERS",
            "DESTROY (SOME hoarder [card] from PLAYERS|WHOSE_HOARDER) FROM_PLAY|"
            "CHOOSE WHOSE_HOARDER AND_THEN DESTROY_IT|(send|put) WHOSE_HOARDER (to|on|in) DISCARDS",
            Subject.TARGET,
        ),
    )
    targets = Target.HOARDER
    guard = Protection.HOARDERS
    event = events.KINDS.add(
        "removed_hoarder", "H18", "{player} removes {other}'s {card}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _remove_hoarder(state, context, False)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return removal_worth(state, context.seat, context.face)


class ReturnHoarder(EffectKind):
    phrases = (
        Wording(
            "return one of OWN hoarders to OWN hand",
            "return one of OWN hoarder to OWN hand",
            their_choice=True,
        ),
        Wording(
            "return a hoarder to its owner's hand",
            "return (SOME|another|any other) hoarder [card] [of your choice] [in play] to "
            "((its|their) owner|their) hand",
            Subject.ANY_TARGET,
        ),
        Wording(
            "return a hoarder from PLAYERS to its owner's hand",
            "return (SOME hoarder [card] from PLAYERS|WHOSE_HOARDER) [in play] to "
            "((its|their) owner|their) hand",
            Subject.TARGET,
        ),
    )
    targets = Target.HOARDER
    guard = Protection.HOARDERS
    event = events.KINDS.add("returned", "H36", "{player} returns {card} to {other}'s hand.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _remove_hoarder(state, context, True)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return removal_worth(state, context.seat, context.face) // 2


class TakeOverHoarder(EffectKind):
    phrases = (
        Wording(
            "take over a hoarder",
            "(take over|(take|gain) control of|steal) (SOME|another) hoarder [card] [of your "
            "choice]",
            Subject.TARGET,
        ),
        Wording(
            "take over a hoarder from PLAYERS",
            "(take over|(take|gain) control of|steal) ((SOME|another) hoarder [card] [of your "
            "choice] (from PLAYERS|PLAYERS HAVE)|[one of] WHOSE hoarder [of your choice])|"
            "(take|steal) (SOME hoarder [card] from PLAYERS|WHOSE_HOARDER) and (put|place) it in "
            "front of you",
            Subject.TARGET,
        ),
    )
    targets = Target.HOARDER | Target.OPPONENT
    guard = Protection.HOARDERS
    event = events.KINDS.add(
        "took_over", "H23", "{player} takes over {other}'s {card}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        card = _exposed_copy(state, context, False)
        if card != NONE and context.seat == context.actor:
            fizzle(state, context.actor)
        elif card != NONE:
            take_from_front(state, context.seat, card)
            put_in_front(state, context.actor, card)
            emit(state, context.event, context.actor, card, context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        gained = benefit_worth(state, context.actor, card_worth(state, context.face))
        return gained + removal_worth(state, context.seat, context.face)


class RemoveRestriction(EffectKind):
    phrases = (
        Wording(
            "remove a restriction",
            "DESTROY SOME restriction [card] [of your choice] FROM_PLAY",
            Subject.ANY_TARGET,
        ),
        Wording(
            "remove a restriction from PLAYERS",
            "DESTROY ((SOME|the) restriction [card] (from|[played] on|[that is] in front of) "
            "PLAYERS|WHOSE restriction)",
            Subject.TARGET,
        ),
        Wording("", "DESTROY (all|each) restriction [card] FROM_PLAY", Subject.EVERYBODY),
    )
    targets = Target.RESTRICTION
    event = events.KINDS.add(
        "removed_restriction", "H11", "{player} removes {card} from {other}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        restriction = state.players[context.seat].restriction
        card = card_at(restriction, 0) if restriction.size else NONE
        if card == NONE:
            fizzle(state, context.actor)
        elif not _stays(state, context.seat, card):
            remove(state, context.actor, context.seat, card, context.event, False)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return removal_worth(
            state, context.seat, top_face(state, state.players[context.seat].restriction)
        )


class RemoveThis(EffectKind):
    phrases = (Wording("remove this card", "DESTROY THIS FROM_PLAY", Subject.YOU),)
    targets = Target.SUBJECT
    needs_place = True
    event = events.KINDS.add("removed_itself", "H36", "{other}'s {card} is removed from play.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _remove_source(state, context, False)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return source_removal_worth(state, context)


class ReturnThis(EffectKind):
    phrases = (
        Wording(
            "return this card to your hand", "return THIS to (your|its owner) hand", Subject.YOU
        ),
    )
    targets = Target.SUBJECT
    event = ReturnHoarder.event

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        cause = top_frame(state).cause
        has_left = cause.moment == Moment.REMOVAL and cause.card == context.source
        pile = state.discard if has_left else state.resolving
        if index_in(pile, context.source) == NONE:
            _remove_source(state, context, True)
            return
        take_at(state, pile, index_in(pile, context.source))
        put(state, state.players[context.actor].hand, context.source)
        emit(state, context.event, context.actor, context.source, context.actor)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return source_removal_worth(state, context) // 2


class PassThis(EffectKind):
    phrases = (
        Wording("pass this card to RECEIVER", "(pass|give|move) THIS [to] RECEIVER", Subject.YOU),
    )
    targets = Target.SUBJECT
    needs_place = True
    event = events.KINDS.add("passed_card", "H36", "{player} passes {card} to {other}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        card, taker = context.source, context.receiver
        holder = holder_of(state, card)
        if holder == NONE or taker < 0 or taker == holder:
            fizzle(state, context.actor)
        elif kind_of(state, face_of(state, card)) == CardKind.RESTRICTION and not can_restrict(
            state, holder, taker
        ):
            emit(state, events.NO_ROOM, taker, card)
        else:
            take_from_front(state, holder, card)
            put_in_front(state, taker, card)
            emit(state, context.event, holder, card, taker)
            for depth in range(state.chain.depth):
                if state.chain.frames[depth].task == Task.TRIGGERS:
                    note_heard(state.chain.frames[depth], card)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return source_removal_worth(state, context)


@rule
def targeted_copy(state: State, context: Context) -> int:
    """A copy of the chosen Hoarder other than the card in use, a used one if possible, or NONE."""
    hoarders, found = state.players[context.seat].hoarders, NONE
    for index in range(hoarders.size):
        card = card_at(hoarders, index)
        if face_of(state, card) == context.face and card != context.source:
            if state.cards[card].marks & Mark.SPENT:
                return card
            if found == NONE or state.cards[card].marks:
                found = card
    return found


@rule
def _stays(state: State, seat: int, card: int) -> bool:
    """H34: whether `seat`'s `card` protects itself, which is then reported."""
    if not protects_itself(state, face_of(state, card)):
        return False
    top_frame(state).done = False
    emit(state, events.PROTECTED, seat, card)
    return True


@rule
def _exposed_copy(state: State, context: Context, to_own_hand: bool) -> int:
    """Like `targeted_copy`, but it reports a card that is gone or that protects itself."""
    card = targeted_copy(state, context)
    if card == NONE:
        fizzle(state, context.actor)
    elif not to_own_hand and _stays(state, context.seat, card):
        return NONE
    return card


@rule
def _remove_hoarder(state: State, context: Context, to_hand: bool) -> None:
    card = _exposed_copy(state, context, to_hand and context.seat == context.actor)
    if card != NONE:
        remove(state, context.actor, context.seat, card, context.event, to_hand)


@rule
def _remove_source(state: State, context: Context, to_hand: bool) -> None:
    holder = holder_of(state, context.source)
    if holder == NONE:
        fizzle(state, context.actor)
    else:
        remove(state, context.actor, holder, context.source, context.event, to_hand)


@rule
def source_removal_worth(state: State, context: Context) -> int:
    holder = holder_of(state, context.source)
    return 0 if holder == NONE else removal_worth(state, holder, face_of(state, context.source))


@rule
def removal_worth(state: State, seat: int, face: int) -> int:
    """The worth of `seat`'s losing the Hoarder or the Restriction `face`."""
    if face == NONE:
        return 0
    row = printed(state, face)
    if row.kind == CardKind.HOARDER:
        if seat == state.to_move:
            return -2 * CARD
        return (
            0 if protects_itself(state, face) else CARD // 2 + denial_worth(state, seat, row.yields)
        )
    if protects_itself(state, face):
        return 0
    if seat != state.to_move:
        return -CARD
    needed = needed_colours(state, goal_of(state, seat))
    if row.bans & (needed | ~ALL_COLOURS):
        return 9 * NEEDED_TOKEN
    return 3 * NEEDED_TOKEN if row.automatic or row.standing_count else 0
