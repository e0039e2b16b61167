"""What a designer has settled for a playtest. The page imports this too, so it is kept light."""

import secrets
from dataclasses import dataclass

from workbench.bots import BotSpec
from workbench.engine.ops.chance import MAX_SEED
from workbench.engine.play.position import Position
from workbench.history.loading import Scenario
from workbench.history.tree import Node
from workbench.seat import Playtest


@dataclass(frozen=True)
class PlaytestPlan:
    """Games begin at `start`, or with `deals_anew` at a random deal of its set-up.

    `humans` holds seats, `bots` has a bot for every seat, and `stamp` is the version of the rules.
    """

    start: Position
    deals_anew: bool
    humans: tuple[int, ...]
    bots: tuple[BotSpec, ...]
    stamp: str

    def new_game(self, where: str) -> Playtest:
        start = self.start
        if self.deals_anew:
            start = Position.dealt(start.setup, secrets.randbelow(MAX_SEED))
        scenario = Scenario(Node(start))
        return Playtest.start(
            scenario, humans=self.humans, bots=self.bots, where=where, stamp=self.stamp
        )
