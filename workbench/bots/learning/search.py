"""`search` with a learned policy as its prior, and the critic as its value."""

from typing import Any

from workbench.bots.base import Bot
from workbench.bots.learning import critic, policy
from workbench.bots.learning.bot import LearnedBot
from workbench.bots.learning.features import Features, Groups
from workbench.bots.learning.policy import Network
from workbench.bots.search import Search, SearchBot
from workbench.bots.search.evaluation import final_value
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import local_record
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import bot_bits
from workbench.engine.ops.results import is_over

DEFAULT_BUDGET = 120

_SIMULATIONS_PER_CANDIDATE = 30
_CERTAINTY = 0.97


@rule
def learned_prior(
    world: BaseState, moves: Moves, random_bits: int, probabilities: list[float]
) -> None:
    calls.choose_greedily(world, moves, random_bits)
    network = calls.parameters_of(world, world.to_move, Network)
    policy.write_logits(world, moves, network, calls.measure)
    whole = policy.softmax(moves, 1.0)
    for index in range(moves.count):
        probabilities[index] = moves.scores[index] / whole


@rule
def learned_value(world: BaseState, moves: Moves, values: list[float]) -> None:
    """Let the policy make a few decisions, which evens out the critic's errors, and then ask it."""
    network = calls.parameters_of(world, world.to_move, Network)
    left = network.rollout
    while not is_over(world) and (calls.list_moves(world, moves) == 1 or left):
        index = 0
        if moves.count > 1:
            index, left = policy.choose(world, moves, bot_bits(world)), left - 1
        calls.make_move(world, moves.items[index])
    if is_over(world):
        final_value(world, values)
        return
    features, groups = local_record(Features), local_record(Groups)
    features.count = 0
    critic.add_world(features, groups, world, network.plan, 0)
    critic.write_chances(values, world, policy.weights_of(network), features, groups)
    for seat in range(world.seats):
        values[seat] = 0.25 + values[seat] / 2  # what `final_value` gives for a close game


class LearnedSearch(SearchBot):
    """A search that `guide` steers. That is a learned bot, or one that has yet to be trained."""

    def __init__(self, guide: Bot, budget: int | str = DEFAULT_BUDGET) -> None:
        options = Search(
            budget,
            prior=learned_prior,
            value=learned_value,
            simulations_per_candidate=_SIMULATIONS_PER_CANDIDATE,
            certainty=_CERTAINTY,
        )
        super().__init__(options)
        self.guide = guide
        self.name = f"{guide.name}+search" + f":{self.budget}" * (self.budget != DEFAULT_BUDGET)

    def is_trained(self, setup: Setup) -> bool:
        return self.guide.is_trained(setup)

    def trained(self, setup: Setup, threads: int | None = None) -> "LearnedSearch":
        guide = self.guide.trained(setup, threads)
        return self if guide is self.guide else LearnedSearch(guide, self.budget)

    def check_game(self, setup: Setup) -> None:
        self.guide.check_game(setup)

    def remarks(self, setup: Setup) -> list[str]:
        return self.guide.remarks(setup)

    def shared_parameters(self, setup: Setup) -> Record:
        assert isinstance(self.guide, LearnedBot), "a line-up trains its bots before they play"
        return self.guide.network(setup)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnedSearch) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def __reduce__(self) -> tuple[Any, ...]:
        return LearnedSearch, (self.guide, self.budget)

    def __repr__(self) -> str:
        return f"<{self.name}>"
