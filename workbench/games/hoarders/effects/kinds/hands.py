"""Effects on hands."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import CARD, lead_of
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Ban, Subject, Target
from workbench.games.hoarders.model.queries import bans_on
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import draw, lose_at_random
from workbench.kit import NONE, Move, emit, rule, show_to

_RANDOM_CARDS = "(take|steal) N ([card] at random|[random] card)"


class Draw(EffectKind):
    phrases = (Wording("Draw N", "(draw|draws) N [card] [from the (draw pile|deck)]", Subject.ANY),)
    targets = Target.SUBJECT
    countable = True
    event = events.DREW_EXTRA

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        draw(state, context.seat, context.amount, True)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        if bans_on(state, context.seat) & Ban.EXTRA_DRAWING:
            return 0
        drawn = min(context.amount, state.draw.size + state.discard.size)
        return drawn * CARD if context.seat == context.actor else -drawn * CARD // 4


class DiscardAtRandom(EffectKind):
    phrases = (
        Wording(
            "Discard N at random",
            "(discard|discards) N (random card|[card] at random)",
            Subject.ANY,
        ),
    )
    targets = Target.SUBJECT
    countable = True
    event = events.LOST_CARD

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        lose_at_random(state, context.seat, context.amount, NONE)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        lost = min(context.amount, state.players[context.seat].hand.size)
        return lost * _lost_card_worth(state, context.seat)


class TakeFromHand(EffectKind):
    phrases = (
        Wording(
            "Take N at random from a player's hand",
            f"{_RANDOM_CARDS} from PLAYER [hand] [at random]",
            Subject.TARGET,
        ),
        Wording(
            "Take N at random from each other player's hand",
            f"{_RANDOM_CARDS} from OTHERS [hand] [at random]",
            Subject.OTHERS,
        ),
    )
    targets = Target.SUBJECT
    countable = True
    event = events.TOOK_CARD

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        lose_at_random(state, context.seat, context.amount, context.actor)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        lost = min(context.amount, state.players[context.seat].hand.size)
        return lost * (CARD + _lost_card_worth(state, context.seat))


class LookAtHand(EffectKind):
    phrases = (
        Wording("Look at a player's hand", "look at PLAYER hand", Subject.TARGET),
        Wording("Look at each other player's hand", "look at OTHERS hand", Subject.OTHERS),
    )
    targets = Target.SUBJECT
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
        return CARD // 4


@rule
def _lost_card_worth(state: State, seat: int) -> int:
    """The worth of `seat`'s losing a card at random."""
    return -CARD if seat == state.to_move else CARD // 2 + 2 * lead_of(state, seat)
