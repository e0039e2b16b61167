"""Every kind of effect. A new module must be imported here."""

from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.effects.kinds import (  # noqa: F401
    custom,
    discards,
    goals,
    hands,
    permanents,
    tokens,
)

EFFECT_KINDS = EffectKind.collect()
