"""Effects that change what is about to happen (H32)."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.kinds.permanents import removal_worth
from workbench.games.hoarders.effects.worth import CARD, NEEDED_TOKEN, harm_worth, tokens_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.chain import Happening, Task
from workbench.games.hoarders.model.enums import COLOURS, CardKind, Moment, Subject, Target
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import fizzle
from workbench.kit import NONE, Move, emit, face_of, rule

_WIN = 100 * NEEDED_TOKEN
_MOMENTS = {
    Moment.GAIN: "gain",
    Moment.PLAY: "play",
    Moment.USE: "ability",
    Moment.THEFT: "theft",
    Moment.LOSS: "loss",
    Moment.REMOVAL: "removal",
    Moment.WIN: "win",
}
INTERRUPTIBLE = tuple(_MOMENTS)
_WORDS = tuple(_MOMENTS.get(moment, "") for moment in Moment)


class Cancel(EffectKind):
    phrases = (
        Wording(
            "cancel it",
            "(cancel|counter|prevent|negate|block|stop) ANSWERED [[from] happening]|"
            "ANSWERED (is (cancelled|canceled|prevented|countered|negated|blocked)|have no effect|"
            "do nothing|fail) [and (is discarded|(is put|go) (on|to|in) DISCARDS)]|"
            "STAYS (stay in play [instead]|(is not|isn't) DESTROYED)|"
            "(discard PLAYED|PLAYED is discarded) [without effect|with no effect]|"
            "TAKER ((get|gain|take) nothing|don't (get|gain|take) (any|anything)) [instead]|"
            "SPARED is (stolen|taken)|"
            "KEEPER (keep (your|the|those) token|keep them|(don't|do not) lose (them|any [token])|"
            "lose (none|nothing))",
            Subject.YOU,
        ),
    )
    targets = Target.SUBJECT
    answers = True
    event = events.KINDS.add(
        "cancelled", "H32", "{player}'s {card} cancels the {word}.", words=_WORDS, notable=True
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        depth = _interrupted(state)
        if depth == NONE:
            fizzle(state, context.actor)
            return
        frame = state.chain.frames[depth]
        # An ability that waits for some colours leaves the tokens of the others alone.
        own = top_frame(state).cause
        for colour in range(COLOURS):
            frame.cause.tokens[colour] -= min(own.tokens[colour], frame.cause.tokens[colour])
        frame.cause.amount -= min(own.amount, frame.cause.amount)
        frame.cancelled = frame.cause.amount == 0
        emit(state, context.event, context.actor, context.source, word=frame.cause.moment)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return -_happening_worth(state, top_frame(state).cause) if state.chain.depth else 0


class Redirect(EffectKind):
    phrases = (
        Wording(
            "redirect it to RECEIVER",
            "(redirect|attach|send) ANSWERED to RECEIVER [instead]",
            Subject.YOU,
        ),
        Wording("", "(GAIN|take) DIVERTED instead", Subject.YOU),
    )
    targets = Target.SUBJECT
    answers = True
    event = events.KINDS.add(
        "redirected", "H32", "{player}'s {card} turns the {word} to {other}.", words=_WORDS
    )

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        depth, seat = _interrupted(state), context.receiver
        cause = state.chain.frames[max(depth, 0)].cause
        if depth == NONE or seat < 0 or (cause.moment != Moment.GAIN and cause.on == NONE):
            fizzle(state, context.actor)
            return
        if cause.moment == Moment.GAIN:
            cause.by = seat
        else:
            cause.on = seat
        cause.redirected = True
        emit(state, context.event, context.actor, context.source, seat, word=cause.moment)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        if not state.chain.depth:
            return 0
        cause = top_frame(state).cause
        if cause.moment == Moment.GAIN and context.receiver >= 0:
            return _tokens_worth(state, cause, context.receiver, 1) - _happening_worth(state, cause)
        return -_happening_worth(state, cause) * 3 // 2


@rule
def _interrupted(state: State) -> int:
    """The depth of the happening that the ability at hand answers, or NONE if it is too late."""
    depth = state.chain.depth - 2
    if depth < 0:
        return NONE
    frame = state.chain.frames[depth]
    is_open = frame.task >= Task.TRIGGERS and frame.cause.before and not frame.cancelled
    return depth if is_open else NONE


@rule
def _tokens_worth(state: State, cause: Happening, seat: int, sign: int) -> int:
    total = 0
    for colour in range(COLOURS):
        total += tokens_worth(state, seat, colour, sign * cause.tokens[colour])
    return total


@rule
def _happening_worth(state: State, cause: Happening) -> int:
    """What it is worth to the mover that this goes ahead."""
    if cause.moment == Moment.GAIN:
        return _tokens_worth(state, cause, cause.by, 1)
    if cause.moment == Moment.LOSS:
        return _tokens_worth(state, cause, cause.on, -1)
    if cause.moment == Moment.THEFT:
        return _tokens_worth(state, cause, cause.on, -1) + _tokens_worth(state, cause, cause.by, 1)
    if cause.moment == Moment.REMOVAL:
        return removal_worth(state, cause.on, face_of(state, cause.card))
    if cause.moment == Moment.WIN:
        return _WIN if cause.by == state.to_move else -_WIN
    if cause.on == state.to_move and cause.by != state.to_move:
        return -(6 if cause.kind == CardKind.RESTRICTION else 2) * NEEDED_TOKEN
    return -harm_worth(state, cause.by, CARD if cause.on == NONE else 0)
