"""The decision that best shows why a strong bot does not play as `greedy` does."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from workbench.bots import GreedyBot
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.history.tree import Node
from workbench.lab.results.replays import ExampleGame, escape_markdown
from workbench.sim.card_uses import card_uses, number_uses
from workbench.sim.interventions import Intervention, defers
from workbench.sim.runner import Batch
from workbench.sim.simulation import Origin, PlayedGames, Simulation
from workbench.table import Table

_MOST_DECISIONS, _PLAYOUTS = 12, 100


class _Disagreement(NamedTuple):
    """The codes of the two bots' moves after `node`."""

    node: Node
    own: bytes
    greedy: bytes


@dataclass(frozen=True)
class DisagreementGame(ExampleGame):
    """A strong bot's game. In the `other`, one seat defers to `greedy` on one topic.

    It opens before the decision on that topic at which the choice of move matters most.
    """

    def _stop(self, table: Table, played: PlayedGames, nodes: list[Node]) -> tuple[Node, str]:
        assert self.other
        seat = int(played["subject"][0])
        deferral = replace(self.other.simulation.intervention, seat=seat)
        found = self._disagreements(deferral, played, nodes)
        node, *codes = self._costliest(found, deferral) if self.simulation.is_quick else found[0]
        own, greedy = (escape_markdown(node.position.spell(code)) for code in codes)
        bot = escape_markdown(self.simulation.lineup.names[seat])
        return node, f"Here {bot} chooses **{own}**, where greedy would choose **{greedy}**."

    def _disagreements(
        self, deferral: Intervention, played: PlayedGames, nodes: list[Node]
    ) -> list[_Disagreement]:
        setup = self.simulation.setup
        record, use_numbers = deferral.record(setup), number_uses(card_uses(setup))
        found = []
        for node, move in zip(nodes, played.script, strict=False):
            position = node.position
            if position.to_move == deferral.seat:
                codes = move.tobytes(), position.bot_codes()[GreedyBot().choose(position)]
                own, greedy = (from_bytes(Move, code) for code in codes)
                is_on_topic = defers(record, position.state.phase, own, greedy, use_numbers)
                if is_on_topic and codes[0] != codes[1]:
                    found.append(_Disagreement(node, *codes))
        return found

    def _costliest(self, found: list[_Disagreement], deferral: Intervention) -> _Disagreement:
        """By playouts, since many disagreements are only about the order of two moves."""
        some = found[:: -(-len(found) // _MOST_DECISIONS)]
        if len(some) == 1:
            return some[0]
        with Batch("Finding the decision that matters most", 2 * _PLAYOUTS * len(some)) as batch:

            def wins(node: Node, code: bytes) -> int:
                origin = Origin(self.simulation.setup, node.position)
                playouts = Simulation(
                    origin, self.simulation.lineup, first_moves=(code,), intervention=deferral
                )
                chunks = batch.play(playouts, range(_PLAYOUTS))
                return sum(int(np.sum(chunk.won(deferral.seat))) for chunk in chunks)

            return max(some, key=lambda d: wins(d.node, d.own) - wins(d.node, d.greedy))
