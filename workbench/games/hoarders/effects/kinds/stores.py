"""Tokens that are kept on a card (H36). They are nobody's until they are collected."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import tokens_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_counters import MAX_ON_CARD, on_card, set_on_card
from workbench.games.hoarders.model.enums import COLOURS, Flow, Subject, Target
from workbench.games.hoarders.model.queries import holder_of, top_frame
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle
from workbench.games.hoarders.ops.happenings import count_moved
from workbench.games.hoarders.ops.tokens import gain
from workbench.kit import NONE, Move, emit, rule

_STORED = events.about_tokens("stored", "H36", "{player} puts {amount} {word} on {card}.")


class Store(EffectKind):
    phrases = (
        Wording(
            "put TOKENS on this card",
            "(put|place|add|store) TOKENS FROM_POOL (on|onto|to) THIS",
            Subject.YOU,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.GAIN
    countable = True
    needs_place = True
    counts_moved = True
    event = _STORED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        state.pool[context.colour] -= _store(state, context, state.pool[context.colour])

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        # Only what would still be needed once the card's tokens were collected counts in full.
        seat, colour = context.actor, context.colour
        there, added = (
            on_card(state, context.source, colour),
            min(context.amount, state.pool[colour]),
        )
        more = tokens_worth(state, seat, colour, there + added)
        return (more - tokens_worth(state, seat, colour, there)) * 3 // 4


class StoreOwn(EffectKind):
    phrases = (
        Wording(
            "move TOKENS to this card",
            "move OWN_TOKENS (to|onto) THIS|(put|place|store) (QUANTITY of|SHARE) your HUE "
            "(on|onto) THIS",
            Subject.YOU,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.LOSS
    countable = True
    needs_place = True
    counts_moved = True
    event = _STORED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        tokens = state.players[context.seat].tokens
        tokens[context.colour] -= _store(state, context, tokens[context.colour])

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        stored = min(context.amount, state.players[context.seat].tokens[context.colour])
        return tokens_worth(state, context.seat, context.colour, -stored) // 4


@rule
def _store(state: State, context: Context, supply: int) -> int:
    """Put tokens on the card, and return how many."""
    card, colour = context.source, context.colour
    there = on_card(state, card, colour)
    stored = min(context.amount, supply, MAX_ON_CARD - there)
    if stored == 0 or holder_of(state, card) == NONE:
        fizzle(state, context.actor)
        return 0
    set_on_card(state, card, colour, there + stored)
    emit(state, context.event, context.seat, card, amount=stored, word=colour)
    count_moved(state, stored)
    return stored


class Collect(EffectKind):
    """The tokens go by way of the pool, so this is a gain like any other."""

    phrases = (
        Wording(
            "take all tokens on this card",
            "(take|GAIN) (all [of] [the]|the) token (on|from) (THIS|it)",
            Subject.YOU,
        ),
    )
    targets = Target.SUBJECT
    needs_place = True
    counts_moved = True
    event = events.GAINED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        kept, card = top_frame(state).kept, context.source
        count_moved(state, 0)
        for colour in range(COLOURS):
            there = on_card(state, card, colour)
            amount, kept[colour] = there + kept[colour], 0
            if there:
                set_on_card(state, card, colour, 0)
                state.pool[colour] += there
                emit(state, events.RELEASED, NONE, card, amount=there, word=colour)
            if amount:
                gain(state, context.seat, colour, amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        total = 0
        for colour in range(COLOURS):
            there = on_card(state, context.source, colour)
            total += tokens_worth(state, context.seat, colour, there)
        return total
