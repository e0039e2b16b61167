"""Effects on tokens."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import own_tokens_worth, rival_token_worth, tokens_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import (
    AGAINST_THEFT,
    COLOURS,
    Colours,
    Count,
    Flow,
    Protection,
    Subject,
    Target,
)
from workbench.games.hoarders.model.moves import colour_given, given, taken
from workbench.games.hoarders.model.standing import changed_gain, may_receive, room_for
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle
from workbench.games.hoarders.ops.happenings import count_moved
from workbench.games.hoarders.ops.tokens import (
    gain,
    hand_over,
    lose,
    return_to_pool,
    steal,
    transfer,
)
from workbench.games.hoarders.script import Amount
from workbench.kit import NONE, Move, emit, rule


class Gain(EffectKind):
    phrases = (
        Wording(
            "gain TOKENS",
            "(GAIN|take|earn|grab|produce|help yourself to) TOKENS FROM_POOL|"
            "add TOKENS FROM_POOL to OWN (pile|supply|stash|hoard)",
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.GAIN
    countable = True
    counts_moved = True
    event = events.GAINED

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        gain(state, context.seat, context.colour, context.amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        seat, colour = context.seat, context.colour
        if not may_receive(state, seat, colour):
            return 0
        amount = context.amount
        if state.tables.modifiers:
            amount = changed_gain(state, seat, colour, amount)
        return tokens_worth(state, seat, colour, min(amount, state.pool[colour]))


class Lose(EffectKind):
    phrases = (
        Wording(
            "lose TOKENS",
            "(lose|DISCARD|sacrifice|pay) OWN_TOKENS [TO_POOL]|(put|return) OWN_TOKENS TO_POOL",
        ),
        Wording(
            "",
            "(remove|destroy) (TOKENS from PLAYERS|(QUANTITY of|SHARE) WHOSE HUE)",
            Subject.TARGET,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.LOSS
    countable = True
    guard = Protection.LOSS
    counts_moved = True
    event = events.LOST

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        lose(state, context.actor, context.seat, context.colour, context.amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        seat, colour = context.seat, context.colour
        lost = min(context.amount, state.players[seat].tokens[colour])
        return tokens_worth(state, seat, colour, -lost)


class Steal(EffectKind):
    phrases = (
        Wording("steal TOKENS", "steal (TOKENS|SHARE HUE)", Subject.TARGET),
        Wording(
            "steal TOKENS from PLAYERS",
            "(steal|take|pinch|grab) (TOKENS|SHARE HUE) from PLAYERS",
            Subject.TARGET,
        ),
        Wording("", "(steal|take|pinch) (QUANTITY of|SHARE) WHOSE HUE", Subject.TARGET),
    )
    targets = Target.SUBJECT
    flow = Flow.THEFT
    countable = True
    guard = AGAINST_THEFT
    counts_moved = True
    event = events.STOLE

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        if context.seat == context.actor:
            fizzle(state, context.actor)
        else:
            steal(state, context.actor, context.seat, context.colour, context.amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _transfer_worth(state, context, context.actor)


class Give(EffectKind):
    """Tokens that another player's card makes you give count as stolen (H34)."""

    phrases = (
        Wording(
            "give TOKENS to RECEIVER",
            "(give|pay|pass) (OWN_TOKENS to RECEIVER|RECEIVER OWN_TOKENS)",
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.GIFT
    countable = True
    guard = AGAINST_THEFT
    counts_moved = True
    event = events.about_tokens("handed", "H28", "{player} gives {amount} {word} to {other}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        giver, taker, colour = context.seat, context.receiver, context.colour
        if taker < 0 or taker == giver:
            fizzle(state, context.actor)
        elif giver != context.actor:
            steal(state, taker, giver, colour, context.amount)
        else:
            count_moved(state, 0)
            moved = hand_over(state, giver, taker, colour, context.amount)
            if moved:
                emit(state, context.event, giver, other=taker, amount=moved, word=colour)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _transfer_worth(state, context, context.receiver)


@rule
def _transfer_worth(state: State, context: Context, taker: int) -> int:
    """The worth of the subject's tokens going to `taker`, who may be yet to be chosen."""
    seat, colour = context.seat, context.colour
    moved = min(context.amount, state.players[seat].tokens[colour])
    if taker == seat:
        return 0
    received = tokens_worth(state, taker, colour, moved) if taker >= 0 else 0
    return tokens_worth(state, seat, colour, -moved) + received


class Convert(EffectKind):
    phrases = (
        Wording(
            "convert up to N of one colour to another",
            "(convert|change|turn) up to N ONE_COLOUR (to|into) (another|any other) [colour]",
            Subject.YOU,
            colour=Colours.ONE,
            amount=Amount(up_to=True),
        ),
        Wording(
            "convert all of one colour to another",
            "(convert|change|turn) all [of] [your] ONE_COLOUR (to|into) (another|any other) "
            "[colour]",
            Subject.YOU,
            colour=Colours.ONE,
            amount=Amount(per=Count.HELD),
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.CONVERSION
    counts_moved = True
    event = events.about_tokens("converted", "H3", "{player} returns {amount} {word} to convert.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        seat, old, new = context.seat, colour_given(move), context.colour
        amount = min(given(move, old), state.players[seat].tokens[old], state.pool[new])
        if amount == 0:
            fizzle(state, seat)
            return
        return_to_pool(state, seat, old, amount, context.event)
        gain(state, seat, new, amount)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return _trade_worth(state, context, move, NONE)


_TOOK = events.about_tokens("took", "H19", "{player} takes {amount} {word} from {other}.")


class Exchange(EffectKind):
    """H19: all or nothing. Only an earlier effect of the same card can make it nothing."""

    phrases = (
        Wording(
            "exchange N of one colour for N of another player's",
            "(exchange|trade|swap) N ONE_COLOUR [you HAVE [in play]] (for|with) N2 [token] of "
            "another player [token]",
            Subject.TARGET,
            colour=Colours.ONE,
        ),
        Wording(
            "exchange N of one colour for N from PLAYERS",
            "(exchange|trade|swap) N ONE_COLOUR [you HAVE [in play]] (for|with) N2 [token] (of "
            "any (colour|colours) (from OPPONENT|OPPONENT HAVE)|(of|from) OPPONENT [token])",
            Subject.TARGET,
            colour=Colours.ONE,
        ),
        Wording(
            "",
            "(exchange|trade|swap) (a|1) [of your] token (with OPPONENT|(for|with) (a|1) "
            "(token (of|from) OPPONENT|of OPPONENT token))",
            Subject.TARGET,
            colour=Colours.ONE,
        ),
        Wording(
            "",
            "give OPPONENT N ONE_COLOUR and take [any] N2 of (theirs|their token) [in "
            "(return|exchange)]",
            Subject.TARGET,
            colour=Colours.ONE,
        ),
    )
    targets = Target.SUBJECT
    flow = Flow.EXCHANGE
    guard = AGAINST_THEFT
    event = events.about_tokens("gave", "H19", "{player} gives {amount} {word} to {other}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        actor, other = context.actor, context.seat
        for colour in range(COLOURS):
            gives = _can_move(state, actor, other, colour, given(move, colour))
            if not (gives and _can_move(state, other, actor, colour, taken(move, colour))):
                fizzle(state, actor)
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
        return _trade_worth(state, context, move, context.seat)


@rule
def _can_move(state: State, giver: int, taker: int, colour: int, amount: int) -> bool:
    if amount == 0:
        return True
    has_room = may_receive(state, taker, colour) and amount <= room_for(state, taker, colour)
    return has_room and giver != taker and amount <= state.players[giver].tokens[colour]


@rule
def _best_trade_worth(state: State, context: Context, partner: int) -> int:
    """Before the tokens are chosen: the worth of the best trade for the context's colour."""
    new, best = context.colour, 0
    supply = state.pool[new] if partner == NONE else state.players[partner].tokens[new]
    for old in range(COLOURS if may_receive(state, state.to_move, new) else 0):
        amount = min(context.amount, supply, state.players[state.to_move].tokens[old])
        if old != new:
            change = own_tokens_worth(state, new, amount) + own_tokens_worth(state, old, -amount)
            best = max(best, change)
    return best


@rule
def _trade_worth(state: State, context: Context, move: Move, partner: int) -> int:
    """The worth of the tokens that `move` gives and takes. A `partner` of NONE is the pool."""
    if (context.seat if partner == NONE else context.actor) != state.to_move:
        return 0
    if not given(move, colour_given(move)):
        return _best_trade_worth(state, context, partner)
    total = 0
    for colour in range(COLOURS):
        change = taken(move, colour) - given(move, colour)
        if change:
            total += own_tokens_worth(state, colour, change)
            if partner != NONE:
                total += change * rival_token_worth(state, partner, colour)
    return total
