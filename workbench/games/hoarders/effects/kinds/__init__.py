"""Every kind of effect. A new module must be imported here."""

from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.effects.kinds import (  # noqa: F401
    borrowing,
    costs,
    custom,
    discards,
    goals,
    hands,
    permanents,
    responses,
    stores,
    tokens,
    turns,
)

EFFECT_KINDS = EffectKind.collect()
