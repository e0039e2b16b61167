"""Effects on hands."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import CARD, benefit_worth, card_worth, harm_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Ban, Count, Protection, Subject, Target
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.standing import bans_on
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import discard_from_hand, draw, lose_at_random, pass_card
from workbench.games.hoarders.ops.frames import fizzle
from workbench.games.hoarders.ops.happenings import count_moved
from workbench.games.hoarders.script import Amount
from workbench.kit import (
    EVERYONE,
    NONE,
    Move,
    emit,
    face_at,
    find,
    put,
    rule,
    show,
    show_to,
    take_at,
)


class Draw(EffectKind):
    phrases = (
        Wording(
            "draw N",
            "draw QUANTITY [[new|EXTRA] card] [from (DECK|[the top of] the pile)] [TO_HAND]|"
            "(take|pick up) QUANTITY card from DECK [TO_HAND]|"
            "(draw|take) the top [N] card (of|from) DECK [TO_HAND]",
        ),
        Wording(
            "draw back up to LEFT cards",
            "draw [card] (back up to|until OWN_SUBJECT HAVE) NUMBER [card] [in [OWN] hand]",
            amount=Amount(-1, Count.CARDS_IN_HAND, Subject.SAME, plus=1),
        ),
    )
    targets = Target.SUBJECT
    countable = True
    counts_moved = True
    event = events.DREW_EXTRA

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _draw(state, context)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _drawing_worth(state, context)


class DrawAndKeep(EffectKind):
    """This draws. Its `keep` adds a `Discard` of the rest, among the cards that it drew."""

    phrases = (
        Wording(
            "draw N and keep KEPT",
            "(draw N [card]|look at the top N card [of DECK]) ([,] and|,|.) (keep N3 [of "
            "them|card]|put N3 [of them] (in|into) your hand|(choose|pick) N3 [of them] to keep) "
            "[([,] and|,|.) discard the (rest|other [N4]|others)]|"
            "draw N [card] (AND_THEN|,) discard N4 of (them|those [card])",
        ),
    )
    targets = Target.SUBJECT
    event = events.DREW_EXTRA

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _draw(state, context)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _drawing_worth(state, context) * 2 // 3


@rule
def _draw(state: State, context: Context) -> None:
    hand = state.players[context.seat].hand
    held = hand.size
    draw(state, context.seat, context.amount, True)
    count_moved(state, hand.size - held)


@rule
def _drawing_worth(state: State, context: Context) -> int:
    if bans_on(state, context.seat) & Ban.EXTRA_DRAWING:
        return 0
    drawn = min(context.amount, state.draw.size + state.discard.size)
    return benefit_worth(state, context.seat, drawn * CARD)


class Discard(EffectKind):
    phrases = (
        Wording(
            "discard CARDS",
            "(discard (CARDS|QUANTITY)|throw away QUANTITY card) [of OWN choice] [from [OWN] hand]",
        ),
        Wording(
            "discard OWN hand", "DISCARD OWN [whole|entire] hand", amount=Amount(per=Count.HELD)
        ),
        Wording(
            "discard down to LEFT cards",
            "discard down to NUMBER [card] [in [OWN] hand]",
            amount=Amount(per=Count.HELD, plus=-1),
        ),
    )
    targets = Target.HAND_CARD
    subject_chooses = True
    countable = True
    guard = Protection.HAND
    counts_moved = True
    event = events.KINDS.add("chose_discard", "H28", "{player} discards {card}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        discard_chosen(state, context)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return chosen_loss_worth(state, context)


class GiveCard(EffectKind):
    phrases = (
        Wording(
            "give CARDS to RECEIVER",
            "(give|pass) (CARDS [of OWN choice] [from OWN hand] [to] RECEIVER|RECEIVER CARDS "
            "[of OWN choice] [from OWN hand])",
        ),
        Wording(
            "give OWN hand to RECEIVER",
            "(give|pass) OWN [whole|entire] hand [to] RECEIVER",
            amount=Amount(per=Count.HELD),
        ),
    )
    targets = Target.HAND_CARD
    subject_chooses = True
    countable = True
    guard = Protection.HAND
    counts_moved = True
    event = events.KINDS.add("gave_card", "H28", "{player} gives {card} to {other}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _pass_chosen(state, context, context.receiver)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        has_card = state.players[context.seat].hand.size > 0
        received = CARD // 2 if has_card and context.receiver == state.to_move else 0
        return chosen_loss_worth(state, context) + received


class TakeChosen(EffectKind):
    """Whoever chooses from another's hand is first shown it."""

    phrases = (
        Wording(
            "take CARDS of your choice from WHOSE hand",
            "(take|steal) (CARDS of your choice from (WHOSE hand|PLAYERS)|"
            "(CARDS [of your choice] from it|QUANTITY card of your choice) SEEN_HAND)",
            Subject.TARGET,
        ),
    )
    targets = Target.HAND_CARD
    countable = True
    guard = Protection.HAND
    counts_moved = True
    event = events.KINDS.add("lost_chosen", "H28", "{other} takes {card} from {player}'s hand.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _pass_chosen(state, context, context.actor)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        if context.face != NONE:
            return card_worth(state, context.face)
        taken = min(context.amount, state.players[context.seat].hand.size)
        return taken * benefit_worth(state, context.actor, 2 * CARD)


@rule
def _chosen_index(state: State, context: Context) -> int:
    """Where the chosen card lies in the hand. This keeps track of the cards at NOTE_HANDS."""
    hand, sizes = state.players[context.seat].hand, top_frame(state).hand_sizes
    index = find(state, hand, context.face)
    if index < sizes[context.seat] and context.option:  # the copy among the later cards
        index = sizes[context.seat]
        while face_at(state, hand, index) != context.face:
            index += 1
    sizes[context.seat] -= index < sizes[context.seat]
    return index


@rule
def discard_chosen(state: State, context: Context) -> None:
    discard_from_hand(state, context.seat, _chosen_index(state, context), context.event)
    count_moved(state, 1)


@rule
def _pass_chosen(state: State, context: Context, taker: int) -> None:
    if taker < 0 or taker == context.seat:
        fizzle(state, context.actor)
        return
    card = pass_card(state, context.seat, _chosen_index(state, context), taker)
    emit(state, context.event, context.seat, card, taker)
    count_moved(state, 1)


@rule
def chosen_loss_worth(state: State, context: Context) -> int:
    """The worth of the subject's giving up cards of their choice."""
    if context.face != NONE and context.seat == state.to_move:
        return -card_worth(state, context.face)
    lost = min(context.amount, state.players[context.seat].hand.size)
    return lost * harm_worth(state, context.seat, CARD * 3 // 4)


class DiscardAtRandom(EffectKind):
    phrases = (
        Wording(
            "discard N at random",
            "discard QUANTITY (random card [from OWN hand]|[card] [from OWN hand] at random)",
        ),
    )
    targets = Target.SUBJECT
    countable = True
    guard = Protection.HAND
    counts_moved = True
    event = events.LOST_CARD

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        lose_at_random(state, context.seat, context.amount, NONE)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        lost = min(context.amount, state.players[context.seat].hand.size)
        return lost * harm_worth(state, context.seat, CARD)


class TakeFromHand(EffectKind):
    phrases = (
        Wording(
            "take N at random from WHOSE hand",
            "(take|steal) QUANTITY ([card] at random|[random] card) from WHOSE [hand] [at "
            "random|without looking]|draw QUANTITY [random] card from WHOSE hand [at random]|"
            "steal QUANTITY ([random] card|card at random)",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    countable = True
    guard = Protection.HAND
    counts_moved = True
    event = events.TOOK_CARD

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        if context.seat == context.actor:
            fizzle(state, context.actor)
        else:
            lose_at_random(state, context.seat, context.amount, context.actor)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        lost = min(context.amount, state.players[context.seat].hand.size)
        gained = benefit_worth(state, context.actor, CARD)
        return lost * (gained + harm_worth(state, context.seat, CARD))


class LookAtHand(EffectKind):
    phrases = (
        Wording("look at WHOSE hand", "LOOK_AT (WHOSE hand|the hand of PLAYERS)", Subject.TARGET),
        Wording("", "(show you OWN hand|(show|reveal) OWN hand to you)"),
    )
    targets = Target.SUBJECT
    guard = Protection.HAND
    event = events.KINDS.add(
        "saw_hand", "H17", "{player} looks at {other}'s hand of {amount:card}."
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        hand = state.players[context.seat].hand
        show_to(state, hand, context.actor)
        emit(state, context.event, context.actor, other=context.seat, amount=hand.size)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return benefit_worth(state, context.actor, CARD // 4)


class RevealHand(EffectKind):
    phrases = (Wording("reveal OWN hand", "reveal OWN hand|show OWN hand to everyone"),)
    targets = Target.SUBJECT
    guard = Protection.HAND
    event = events.KINDS.add("revealed_hand", "H36", "{player} reveals a hand of {amount:card}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        hand = state.players[context.seat].hand
        show(state, hand, EVERYONE)
        emit(state, context.event, context.seat, amount=hand.size)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return -CARD // 4 if context.seat == state.to_move else CARD // 4


class SwapHands(EffectKind):
    phrases = (
        Wording(
            "swap hands with PLAYERS",
            "(swap|exchange|trade) [your [whole|entire]] hand with OPPONENT",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    guard = Protection.HAND
    event = events.KINDS.add(
        "swapped_hands", "H36", "{player} swaps hands with {other}.", notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        mine, theirs = state.players[context.actor].hand, state.players[context.seat].hand
        received = theirs.size
        for _ in range(mine.size):
            put(state, theirs, take_at(state, mine, 0))
        for _ in range(received):
            put(state, mine, take_at(state, theirs, 0))
        emit(state, context.event, context.actor, other=context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        more = state.players[context.seat].hand.size - state.players[context.actor].hand.size
        gained = benefit_worth(state, context.actor, more * CARD)
        return gained + benefit_worth(state, context.seat, -more * CARD)
