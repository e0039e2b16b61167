"""Telling when a position is unlike any that the bots reached in the games learned from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.bots.observation import feature_names
from workbench.engine.model.setup import Setup
from workbench.inference.features import FeatureLayout
from workbench.inference.self_play import Examples

_LAST_ROUND = 30  # later ones count as this one


@dataclass(frozen=True)
class Ranges:
    """The least and the most that each observed number had been, with a row for each round."""

    lows: NDArray[np.int16]
    highs: NDArray[np.int16]

    @classmethod
    def of(cls, examples: Examples, features: FeatureLayout) -> "Ranges":
        rounds = examples.rounds.clip(0, _LAST_ROUND)
        lows = np.full((_LAST_ROUND + 1, features.width), np.iinfo(np.int16).max, np.int16)
        highs = -lows
        for number in np.unique(rounds):
            rows = examples.features[rounds == number]
            lows[number], highs[number] = rows.min(axis=0).toarray(), rows.max(axis=0).toarray()
        lows, highs = np.minimum.accumulate(lows), np.maximum.accumulate(highs)
        return cls(lows[:, features.starts], highs[:, features.starts])

    def oddity(
        self, setup: Setup, features: FeatureLayout, observation: NDArray[np.int16], round_: int
    ) -> str:
        """A clause on the number that lies furthest outside its range, or "" if none does."""
        # One round on, and with some room, since a sample seldom holds the very extremes.
        row = min(max(round_ + 1, 0), _LAST_ROUND)
        lows, highs = self.lows[row].astype(int), self.highs[row].astype(int)
        room = np.maximum(2, (highs - lows) / 2)
        excess = np.maximum(lows - observation, observation - highs) / room * features.is_number
        worst = int(excess.argmax())
        if excess[worst] <= 1:
            return ""
        name, value = feature_names(setup)[worst], observation[worst]
        when = f" by round {row}" if row < _LAST_ROUND else ""
        bound = f"above {highs[worst]}" if value > highs[worst] else f"below {lows[worst]}"
        return f'"{name}" is {value}, and in those games it was never {bound}{when}'
