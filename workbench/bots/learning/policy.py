"""The policy: how much a learned bot likes each move, from what its seat has seen.

The position's features are summed into a hidden layer: the mover's, their partners' and the table's
as they are, and the rivals' by the greatest in each lane. A move that names a seat adds that seat's
features once more. A move's logit is the product of that layer with the sum of the move's own
features, plus a fixed liking for what `greedy` likes. So an untrained bot plays as `greedy` does.
"""

from typing import Annotated, Any

from workbench.bots.learning.features import (
    Census,
    Features,
    Groups,
    Measurer,
    add,
    add_move,
    add_traits,
    add_view,
    aimed_key,
    take_census,
)
from workbench.bots.learning.plan import FeaturePlan
from workbench.bots.learning.weights import (
    NO_ROW,
    Gradient,
    Layer,
    Weights,
    activation,
    activation_slope,
    add_to_rows,
    exponential,
    row_number,
    summed,
)
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import local_record
from workbench.engine.backend.vectors import (
    StoredVector,
    Vector,
    at_least,
    filled,
    load,
    maximum,
    store,
    total,
)
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record, at_address
from workbench.engine.model.state import MAX_SEATS, UNLIMITED, BaseState

NO_TARGET = MAX_SEATS

_TEMPERATURE = 0.3  # in play: some chance keeps sealed moves apart, and games from looping
_BEST_BONUS, _WORST_PENALTY = 2.0, 1.0  # for the moves that `greedy` likes most, and least
_BIAS, _LOWEST = 0.3, -1e9


class Network(Record):
    """Weights, and how to apply them in one set-up."""

    weights: int  # their address
    plan: FeaturePlan


class HiddenLayer(Record):
    """The layer's `inputs` for each target are worked out when they are first needed."""

    seats: Annotated[list[StoredVector], MAX_SEATS]
    rivals: StoredVector
    inputs: Annotated[list[StoredVector], MAX_SEATS + 1]
    changes: Annotated[list[StoredVector], MAX_SEATS + 1]  # the gradient of each one's outputs
    targets: int  # those that are worked out, as a bit mask


class Situation(Record):
    """What the moves of one decision have in common."""

    hidden: HiddenLayer
    census: Census
    worst: float  # of `Moves.scores`
    best: float


@rule
def weights_of(network: Network) -> Weights:
    return at_address(Weights, network.weights)


@rule
def _group(weights: Weights, layer: int, features: Any, groups: Groups, owner: int) -> Vector:
    return summed(weights, layer, features, groups.starts[owner], groups.starts[owner + 1])


@rule
def fill_hidden(hidden: HiddenLayer, network: Network, features: Any, groups: Groups) -> None:
    weights, own, rivals = weights_of(network), filled(_BIAS), filled(_LOWEST)
    for owner in range(groups.seats + 1):
        group = _group(weights, Layer.POSITION, features, groups, owner)
        if groups.rivals >> owner & 1:
            store(hidden.seats[owner], group)
            rivals = maximum(rivals, group)
        else:
            own += group
    store(hidden.rivals, rivals)
    store(hidden.inputs[NO_TARGET], own + rivals if groups.rivals else own)
    hidden.targets = 1 << NO_TARGET


@rule
def outputs_for(
    hidden: HiddenLayer, weights: Weights, features: Any, groups: Groups, target: int
) -> Vector:
    if not hidden.targets >> target & 1:
        aimed = _group(weights, Layer.TARGET, features, groups, target)
        store(hidden.inputs[target], load(hidden.inputs[NO_TARGET]) + aimed)
        hidden.targets |= 1 << target
    return activation(load(hidden.inputs[target]))


@rule
def _score_range(moves: Moves) -> tuple[float, float]:
    """The lowest and the highest of `moves.scores`."""
    worst = best = moves.scores[0]
    for index in range(1, moves.count):
        worst, best = min(worst, moves.scores[index]), max(best, moves.scores[index])
    return worst, best


@rule
def _whole(score: float) -> int:
    return int(max(-UNLIMITED, min(score, UNLIMITED)))


@rule
def look(
    situation: Situation,
    features: Any,
    groups: Groups,
    state: BaseState,
    moves: Moves,
    network: Network,
    measure: Measurer,
) -> None:
    """Add the features of the mover's view, and fill in `situation`."""
    add_view(features, groups, state, network.plan, measure)
    fill_hidden(situation.hidden, network, features, groups)
    take_census(situation.census, state, network.plan)
    situation.worst, situation.best = _score_range(moves)


@rule
def move_logit(
    network: Network,
    situation: Situation,
    features: Any,
    groups: Groups,
    moves: Moves,
    index: int,
) -> tuple[float, int]:
    """Add the features of one of `moves`, and return its logit and its target."""
    weights, move, score = weights_of(network), moves.items[index], moves.scores[index]
    start, target, worst, best = features.count, NO_TARGET, situation.worst, situation.best
    end = add_move(features, start, network.plan, move, _whole(score), _whole(best - score))
    end = add_traits(features, end, network.plan, situation.census, move)
    # A move that names no seat has seat 0 too, so only experience can tell the two apart.
    aimed = aimed_key(network.plan, move)
    is_aimed = move.seat != 0 or row_number(weights, Layer.MOVE, aimed) != NO_ROW
    if is_aimed and 0 <= move.seat < groups.seats:
        end, target = add(features, end, aimed), int(move.seat)
    features.count = end
    outputs = outputs_for(situation.hidden, weights, features, groups, target)
    learned = total(summed(weights, Layer.MOVE, features, start, end) * outputs)
    if score == best:
        return learned + _BEST_BONUS, target
    return learned - _WORST_PENALTY * (best - score) / (best - worst), target


@rule
def write_logits(state: BaseState, moves: Moves, network: Network, measure: Measurer) -> None:
    """Replace `moves.scores`, which are those of `score_move`, by the logits."""
    features, groups = local_record(Features), local_record(Groups)
    situation, features.count = local_record(Situation), 0
    look(situation, features, groups, state, moves, network, measure)
    for index in range(moves.count):
        features.count = groups.starts[groups.seats + 1]
        moves.scores[index] = move_logit(network, situation, features, groups, moves, index)[0]


@rule
def softmax(moves: Moves, temperature: float) -> float:
    """Replace the logits in `moves.scores` by weights, and return the sum of those."""
    best, whole, sharpness = _score_range(moves)[1], 0.0, 1 / temperature
    for index in range(moves.count):
        moves.scores[index] = exponential(max(-30.0, (moves.scores[index] - best) * sharpness))
        whole += moves.scores[index]
    return whole


@rule
def draw(moves: Moves, whole: float, random_bits: int) -> int:
    """The index of a move, drawn by the weights in `moves.scores`, whose sum is `whole`."""
    left = whole * (random_bits >> 32) / 2**31
    for index in range(moves.count - 1):
        left -= moves.scores[index]
        if left < 0:
            return index
    return moves.count - 1


@rule
def choose_with(
    state: BaseState, moves: Moves, random_bits: int, network: Network, measure: Measurer
) -> int:
    """The index of the bot's move. `moves.scores` must hold those of `score_move`."""
    write_logits(state, moves, network, measure)
    return draw(moves, softmax(moves, _TEMPERATURE), random_bits)


@rule
def choose(state: BaseState, moves: Moves, random_bits: int) -> int:
    """The bot's hook, for a seat whose parameters are a `Network`."""
    calls.choose_greedily(state, moves, random_bits)
    network = calls.parameters_of(state, state.to_move, Network)
    return choose_with(state, moves, random_bits, network, calls.measure)


@rule
def _add_to_group(
    gradient: Gradient,
    weights: Weights,
    layer: int,
    features: Any,
    groups: Groups,
    owner: int,
    change: Vector,
) -> None:
    start, end = groups.starts[owner], groups.starts[owner + 1]
    add_to_rows(gradient, weights, layer, features, start, end, change)


@rule
def backpropagate_hidden(
    gradient: Gradient, weights: Weights, hidden: HiddenLayer, features: Any, groups: Groups
) -> None:
    """Pass `hidden.changes` back to the rows of the position's features."""
    whole = filled(0.0)
    for target in range(NO_TARGET + 1):
        if hidden.targets >> target & 1:
            change = load(hidden.changes[target]) * activation_slope(load(hidden.inputs[target]))
            whole += change
            if target != NO_TARGET:
                _add_to_group(gradient, weights, Layer.TARGET, features, groups, target, change)
    for owner in range(groups.seats + 1):
        change = whole
        if groups.rivals >> owner & 1:
            change = whole * at_least(load(hidden.seats[owner]), load(hidden.rivals))
        _add_to_group(gradient, weights, Layer.POSITION, features, groups, owner, change)
