"""Skipping a part of a turn, and extra turns (H35)."""

from workbench.games.hoarders.effects.declaring import Context, EffectKind, Wording
from workbench.games.hoarders.effects.worth import CARD, NEEDED_TOKEN, benefit_worth, harm_worth
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Skip, Target
from workbench.games.hoarders.model.state import State
from workbench.kit import Move, emit, rule

MAX_DUE = 99
_WILL_SKIP = events.KINDS.add(
    "will_skip", "H35", "{player} will skip their next {word}.", words=events.SKIP_NAMES
)


@rule
def _skip(state: State, context: Context, skip: int) -> None:
    skips = state.players[context.seat].skips
    skips[skip] = min(skips[skip] + context.amount, MAX_DUE)
    emit(state, context.event, context.seat, word=skip)


@rule
def _hoard_phase_worth(state: State, seat: int) -> int:
    return state.players[seat].hoarders.size * NEEDED_TOKEN


class SkipDraw(EffectKind):
    phrases = (Wording("skip OWN next draw phase", "skip OWN next (draw|drawing) [phase|step]"),)
    targets = Target.SUBJECT
    event = _WILL_SKIP

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _skip(state, context, Skip.DRAW)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return harm_worth(state, context.seat, CARD)


class SkipHoarding(EffectKind):
    phrases = (
        Wording("skip OWN next hoarding phase", "skip OWN next (hoard|hoarding) (phase|step)"),
    )
    targets = Target.SUBJECT
    event = _WILL_SKIP

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _skip(state, context, Skip.HOARDING)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return harm_worth(state, context.seat, _hoard_phase_worth(state, context.seat))


class SkipPlaying(EffectKind):
    phrases = (Wording("skip OWN next play phase", "skip OWN next (play|playing) (phase|step)"),)
    targets = Target.SUBJECT
    event = _WILL_SKIP

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _skip(state, context, Skip.PLAYING)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return harm_worth(state, context.seat, 3 * CARD)


class SkipTurn(EffectKind):
    phrases = (Wording("skip OWN next turn", "(skip|miss|misses|lose) (OWN next|a) turn"),)
    targets = Target.SUBJECT
    event = _WILL_SKIP

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        _skip(state, context, Skip.TURN)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return harm_worth(state, context.seat, 4 * CARD + _hoard_phase_worth(state, context.seat))


class ExtraTurn(EffectKind):
    phrases = (
        Wording(
            "take an extra turn", "(take|get) (a (extra|additional)|another) turn [after this one]"
        ),
    )
    targets = Target.SUBJECT
    event = events.KINDS.add("will_repeat", "H35", "{player} will take an extra turn.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        player = state.players[context.seat]
        player.extra_turns = min(player.extra_turns + context.amount, MAX_DUE)
        emit(state, context.event, context.seat)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return benefit_worth(
            state, context.seat, 2 * CARD + _hoard_phase_worth(state, context.seat)
        )


TIME_EFFECTS = (SkipDraw, SkipHoarding, SkipPlaying, SkipTurn, ExtraTurn)
