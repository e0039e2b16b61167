"""What happened in a stretch of one game, and the gradient that follows from it.

It is an actor-critic method with generalised advantage estimation (Schulman and others, 2016).
"""

from typing import Annotated

from workbench.bots.learning import critic
from workbench.bots.learning.features import (
    MAX_MOVE_FEATURES,
    MAX_POSITION_FEATURES,
    Feature,
    Groups,
)
from workbench.bots.learning.hyperparameters import Hyperparameters
from workbench.bots.learning.policy import (
    NO_TARGET,
    HiddenLayer,
    Network,
    Situation,
    backpropagate_hidden,
    draw,
    fill_hidden,
    look,
    move_logit,
    outputs_for,
    softmax,
    weights_of,
)
from workbench.bots.learning.weights import Gradient, Layer, add_to_rows, summed
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import local_record
from workbench.engine.backend.vectors import filled, load, store
from workbench.engine.model.moves import MAX_MOVES, Moves
from workbench.engine.model.records import Medium, Record
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState
from workbench.engine.ops.chance import bot_bits

_MAX_DECISIONS, _MAX_OPTIONS, _MAX_FEATURES = 512, 2 * MAX_MOVES, 2**20
_NEGLIGIBLE = 0.002  # a move whose logit would change by less is passed over


class RecordedMove(Record):
    """A legal move, with where its features lie."""

    start: Medium
    end: Medium
    target: int
    logit: float
    probability: float


class RecordedDecision(Record):
    world: Groups
    chances: Annotated[list[float], MAX_SEATS]
    seen: Groups
    first: int  # of its options
    end: int
    chosen: int  # among all options, or NONE if the policy did not choose


class Experience(Record):
    count: int  # of the features
    items: Annotated[list[Feature], _MAX_FEATURES]
    option_count: int
    options: Annotated[list[RecordedMove], _MAX_OPTIONS]
    decision_count: int
    decisions: Annotated[list[RecordedDecision], _MAX_DECISIONS]
    policy_returns: Annotated[list[float], MAX_SEATS]
    critic_returns: Annotated[list[float], MAX_SEATS]
    advantage_scale: float  # it makes an advantage about 1 in size, in any game
    advantage_squares: float
    advantage_count: int


@rule
def has_room(experience: Experience, moves: Moves) -> bool:
    """Whether a decision among `moves` fits, and after it a last look at the world."""
    features = 3 * MAX_POSITION_FEATURES + moves.count * MAX_MOVE_FEATURES
    return (
        experience.count + features <= _MAX_FEATURES
        and experience.option_count + moves.count <= _MAX_OPTIONS
        and experience.decision_count + 2 <= _MAX_DECISIONS
    )


@rule
def record_world(
    experience: Experience, state: BaseState, network: Network, greedy_seats: int
) -> RecordedDecision:
    """Begin a decision with the critic's opinion."""
    decision = experience.decisions[experience.decision_count]
    experience.decision_count += 1
    decision.chosen = NONE
    critic.add_world(experience, decision.world, state, network.plan, greedy_seats)
    critic.write_chances(decision.chances, state, weights_of(network), experience, decision.world)
    return decision


@rule
def record_choice(
    experience: Experience,
    decision: RecordedDecision,
    state: BaseState,
    moves: Moves,
    network: Network,
) -> int:
    """Let the policy draw a move, and return its index."""
    situation, first = local_record(Situation), experience.option_count
    calls.choose_greedily(state, moves, 0)
    look(situation, experience, decision.seen, state, moves, network, calls.measure)
    for index in range(moves.count):
        option = experience.options[first + index]
        option.start = experience.count
        option.logit, option.target = move_logit(
            network, situation, experience, decision.seen, moves, index
        )
        option.end, moves.scores[index] = experience.count, option.logit
    whole = softmax(moves, 1.0)
    for index in range(moves.count):
        experience.options[first + index].probability = moves.scores[index] / whole
    chosen = draw(moves, whole, bot_bits(state))
    decision.first, decision.end, decision.chosen = first, first + moves.count, first + chosen
    experience.option_count = decision.end
    return chosen


@rule
def _reinforce(
    gradient: Gradient,
    experience: Experience,
    decision: RecordedDecision,
    network: Network,
    advantage: float,
    entropy: float,
) -> None:
    """Add the gradient that makes the chosen move likelier by its advantage, and all more even."""
    weights, hidden, view = weights_of(network), local_record(HiddenLayer), decision.seen
    fill_hidden(hidden, network, experience, view)
    for target in range(NO_TARGET + 1):
        store(hidden.changes[target], filled(0.0))
    mean = 0.0
    for index in range(decision.first, decision.end):
        mean += experience.options[index].probability * experience.options[index].logit
    for index in range(decision.first, decision.end):
        option = experience.options[index]
        change = advantage * ((index == decision.chosen) - option.probability)
        change -= entropy * option.probability * (option.logit - mean)
        if abs(change) > _NEGLIGIBLE:
            start, end, changes = option.start, option.end, hidden.changes[option.target]
            outputs = outputs_for(hidden, weights, experience, view, option.target)
            add_to_rows(gradient, weights, Layer.MOVE, experience, start, end, outputs * change)
            move = summed(weights, Layer.MOVE, experience, start, end)
            store(changes, load(changes) + move * change)
    backpropagate_hidden(gradient, weights, hidden, experience, view)


@rule
def learn_from(
    experience: Experience,
    last: list[float],
    network: Network,
    settings: Hyperparameters,
    gradient: Gradient,
) -> None:
    """Add the gradient of all decisions, after which the chances were `last`, and forget them."""
    ahead, returns = experience.policy_returns, experience.critic_returns
    for seat in range(MAX_SEATS):
        ahead[seat] = returns[seat] = last[seat]
    for index in range(experience.decision_count - 1, -1, -1):
        decision = experience.decisions[index]
        chances = decision.chances
        if decision.chosen != NONE:
            advantage = ahead[decision.seen.viewer] - chances[decision.seen.viewer]
            experience.advantage_squares += advantage * advantage
            experience.advantage_count += 1
            if experience.options[decision.chosen].probability < 1 - _NEGLIGIBLE:
                advantage *= experience.advantage_scale
                _reinforce(gradient, experience, decision, network, advantage, settings.entropy)
        if index % settings.critic_stride == experience.option_count % settings.critic_stride:
            weights = weights_of(network)
            critic.backpropagate(gradient, weights, experience, decision.world, chances, returns)
        for seat in range(decision.world.seats):
            ahead[seat] = chances[seat] + settings.policy_lambda * (ahead[seat] - chances[seat])
            returns[seat] = chances[seat] + settings.critic_lambda * (returns[seat] - chances[seat])
    experience.count = experience.option_count = experience.decision_count = 0
