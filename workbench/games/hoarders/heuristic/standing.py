"""What a standing effect is worth to the mover."""

from workbench.games.hoarders.effects.worth import (
    CARD,
    NEEDED_TOKEN,
    benefit_worth,
    denial_worth,
    harm_worth,
    has_needed,
)
from workbench.games.hoarders.model.card_tables import StandingEffect
from workbench.games.hoarders.model.enums import ALL_COLOURS, Modifier
from workbench.games.hoarders.model.state import State
from workbench.kit import rule


@rule
def _helps(state: State, effect: StandingEffect) -> bool:
    modifier = effect.modifier
    if modifier == Modifier.HAND_LIMIT:
        return effect.number > state.rules.hand_limit
    if modifier == Modifier.COST_CHANGE:
        return effect.number < 0
    if modifier == Modifier.GAIN_FACTOR:
        return effect.number > 1
    return effect.number > 0 and modifier in (
        Modifier.PROTECTION,
        Modifier.HAND_LIMIT_CHANGE,
        Modifier.GAIN_CHANGE,
        Modifier.DRAW_CHANGE,
        Modifier.HOARDER_PLAYS_CHANGE,
    )


@rule
def standing_worth(state: State, effect: StandingEffect, mask: int, seat: int) -> int:
    """The worth of its holding for `seat`, for the colours or kinds in `mask`."""
    if not _helps(state, effect):
        if (
            effect.modifier == Modifier.BAN
            and seat != state.to_move
            and not effect.number & ~ALL_COLOURS
        ):
            return denial_worth(state, seat, effect.number)
        return harm_worth(state, seat, 3 * CARD)
    adds_tokens = effect.modifier == Modifier.GAIN_CHANGE or effect.modifier == Modifier.GAIN_FACTOR
    is_needed = adds_tokens and has_needed(state, mask)
    return benefit_worth(state, seat, 3 * NEEDED_TOKEN if is_needed else 2 * CARD)
