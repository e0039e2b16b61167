"""Effects on tokens."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import own_tokens_worth, rival_token_worth, tokens_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import COLOURS, Flow, Subject, Target
from workbench.games.hoarders.model.moves import colour_given, given, taken
from workbench.games.hoarders.model.queries import may_receive
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.tokens import gain, lose, return_to_pool, steal, transfer
from workbench.kit import NONE, Move, emit, rule


class Gain(EffectKind):
    phrases = (
        Wording("Gain N COLOUR", "(gain|gains|get|gets) TOKENS", Subject.ANY),
        Wording("Gain N of one colour", "(gain|get) N ONE_COLOUR", Subject.YOU),
    )
    targets = Target.SUBJECT
    flow = Flow.GAIN
    countable = True
    event = events.GAINED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        gain(state, context.seat, context.colour, context.amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        seat, colour = context.seat, context.colour
        if not may_receive(state, seat, colour):
            return 0
        return tokens_worth(state, seat, colour, min(context.amount, state.pool[colour]))


class Lose(EffectKind):
    phrases = (
        Wording("Lose N COLOUR", "(lose|loses) TOKENS", Subject.ANY),
        Wording("Lose N of one colour", "(lose|loses) N ONE_COLOUR", Subject.ANY),
    )
    targets = Target.SUBJECT
    flow = Flow.LOSS
    countable = True
    event = events.LOST

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        lose(state, context.seat, context.colour, context.amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        seat, colour = context.seat, context.colour
        lost = min(context.amount, state.players[seat].tokens[colour])
        return tokens_worth(state, seat, colour, -lost)


class Steal(EffectKind):
    phrases = (
        Wording("Steal N COLOUR", "steal TOKENS [from PLAYER]", Subject.TARGET),
        Wording("Steal N of one colour", "steal N ONE_COLOUR [from PLAYER]", Subject.TARGET),
        Wording("Steal N COLOUR", "take TOKENS from PLAYER", Subject.TARGET),
        Wording("Steal N of one colour", "take N ONE_COLOUR from PLAYER", Subject.TARGET),
        Wording(
            "Steal N COLOUR from each other player",
            "(steal|take) TOKENS from OTHERS",
            Subject.OTHERS,
        ),
        Wording(
            "Steal N of one colour from each other player",
            "(steal|take) N ONE_COLOUR from OTHERS",
            Subject.OTHERS,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.THEFT
    countable = True
    event = events.STOLE

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        steal(state, context.actor, context.seat, context.colour, context.amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        seat, colour = context.seat, context.colour
        stolen = min(context.amount, state.players[seat].tokens[colour])
        return stolen * rival_token_worth(state, seat, colour) + own_tokens_worth(
            state, colour, stolen
        )


class Convert(EffectKind):
    phrases = (
        Wording(
            "Convert up to N of one colour to another",
            "convert up to N ONE_COLOUR (to|into) another [colour]",
            Subject.YOU,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.CONVERSION
    event = events.about_tokens("converted", "H3", "{player} returns {amount} {word} to convert.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        seat, old, new = context.actor, colour_given(move), context.colour
        amount = min(given(move, old), state.players[seat].tokens[old], state.pool[new])
        if amount == 0:
            emit(state, events.FIZZLED, seat)
            return
        return_to_pool(state, seat, old, amount, context.event)
        gain(state, seat, new, amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _trade_worth(state, move, NONE)


_TOOK = events.about_tokens("took", "H19", "{player} takes {amount} {word} from {other}.")


class Exchange(EffectKind):
    """H19: all or nothing. Only an earlier effect of the same card can make it nothing."""

    phrases = (
        Wording(
            "Exchange N of one colour for N of another player's",
            "(exchange|trade) N ONE_COLOUR [YOU_HAVE] (for|with) M [token] (of any "
            "(colour|colours) (from PLAYER|PLAYER (has|controls))|(of|from) PLAYER [token])",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.EXCHANGE
    event = events.about_tokens("gave", "H19", "{player} gives {amount} {word} to {other}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        actor, other = context.actor, context.seat
        mine, theirs = state.players[actor].tokens, state.players[other].tokens
        for colour in range(COLOURS):
            if mine[colour] < given(move, colour) or theirs[colour] < taken(move, colour):
                emit(state, events.FIZZLED, actor)
                return
        colour = colour_given(move)
        transfer(state, actor, other, colour, given(move, colour))
        emit(state, context.event, actor, other=other, amount=given(move, colour), word=colour)
        for colour in range(COLOURS):
            if taken(move, colour):
                transfer(state, other, actor, colour, taken(move, colour))
                emit(state, _TOOK, actor, other=other, amount=taken(move, colour), word=colour)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _trade_worth(state, move, context.seat)


@rule
def _trade_worth(state: State, move: Move, partner: int) -> int:
    """The worth of the tokens that `move` gives and takes. A `partner` of NONE is the pool."""
    total = 0
    for colour in range(COLOURS):
        change = taken(move, colour) - given(move, colour)
        if change:
            total += own_tokens_worth(state, colour, change)
            if partner != NONE:
                total += change * rival_token_worth(state, partner, colour)
    return total
